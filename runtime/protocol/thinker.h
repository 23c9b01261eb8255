// The computer under a clock. It studies the game while it has nothing else to do, and plays by what it has
// so far.
#pragma once

#include <limits>
#include <thread>

#include "search/opponent.h"
#include "session/rules.h"

namespace gamec::protocol {

inline constexpr double no_clock = std::numeric_limits<double>::infinity();

// Writes a line. A search calls it from its own thread.
using Print = std::function<void(const std::string&)>;

struct Settings {
  std::optional<search::Strength>
      strength;  // without one, the usual; or under a clock, all that the time allows
  std::uint64_t seed = 0;
  int threads = 1;
  std::size_t bytes = search::Resources().bytes;
  std::string version;
};

// Throws game::Error unless two players take turns with nothing hidden and nothing left to chance.
void require_fit(const abi::Description& description, const std::string& protocol);

// The seconds for one move, with a margin for whatever lies between the engine and the clock.
double share_of_clock(double seconds_left, double increment, std::int64_t moves_to_go);

search::Strength strength_for(const Settings& settings, bool is_limited_otherwise);

class Thinker {
 public:
  explicit Thinker(session::Rules compiled);
  Thinker(const Thinker&) = delete;
  Thinker& operator=(const Thinker&) = delete;
  ~Thinker() { pause(); }

  const session::Rules rules;

  // Compiles, and makes a short study, so that a first move under a clock is on time.
  void get_ready(const search::Strength& strength);
  void study_meanwhile(const search::Strength& strength);

  // Unless it `hurries`, it finishes the strength's study first, so that a seed repeats the move. The game
  // must not be over.
  search::Choice think(const game::Match& match, search::Strength strength, const Settings& settings,
                       bool hurries, const std::atomic<bool>& stop);

 private:
  void pause();

  std::unique_ptr<search::Studies> studies_;
  std::atomic<bool> pauses_ = false;
  std::thread student_;
};

}  // namespace gamec::protocol
