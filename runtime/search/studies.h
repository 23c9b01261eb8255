// The studies of one game. Each strength has its own, which is made when it is first needed.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <string>
#include <vector>

#include "game/cursor.h"
#include "search/strength.h"

namespace gamec::search {

struct Study;

// A study ends at the first limit that it meets. Unless that is the time, the seed repeats it exactly.
struct Course {
  std::uint64_t effort = Strength::unlimited;
  double seconds = std::numeric_limits<double>::infinity();  // of CPU time
  std::uint64_t seed = 0;
};

// Keeps texts by name between runs, for one set of rules. Neither function throws: a text that cannot be read
// is empty, and `write` says whether it could.
struct Shelf {
  std::function<std::string(const std::string& name)> read;
  std::function<bool(const std::string& name, const std::string& text)> write;
};

class Studies {
 public:
  // Searches run on this engine, which may be faster than a match's own. The game must outlive the studies.
  Studies(const abi::Description& description, const gamec_engine& engine, Shelf shelf = {});
  Studies(const Studies&) = delete;
  Studies& operator=(const Studies&) = delete;
  ~Studies();

  // Studies for about so long, and is true once the strength has all that it wants. Another call goes on from
  // there.
  bool prepare(const Strength& strength, const std::atomic<bool>* interrupt = nullptr,
               double seconds = std::numeric_limits<double>::infinity());

  // Null if the strength does not study, or is not prepared. Threads may share it.
  [[nodiscard]] const Study* of(const Strength& strength) const;

  struct Chosen {
    const Study* study = nullptr;
    bool is_kept = false;
  };

  // A study of one's own choosing, which an interrupt ends early. It is put on the shelf unless a longer one
  // is there, and then stands in for the shorter ones of `normal` and above.
  Chosen take(const Course& course, const std::atomic<bool>* interrupt,
              const std::function<void(double done)>& report);

  [[nodiscard]] const gamec_engine& engine() const { return engine_; }

 private:
  struct Work;

  [[nodiscard]] std::unique_ptr<Work> begin(double seconds) const;

  const abi::Description& description_;
  gamec_engine engine_;
  Shelf shelf_;
  std::map<std::uint64_t, std::unique_ptr<Work>> works_;  // by effort
};

}  // namespace gamec::search
