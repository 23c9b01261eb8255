// One `go` of the Universal Chess Interface, on a thread of its own so that `stop` can be heard.
#pragma once

#include <span>

#include "protocol/alarm.h"
#include "protocol/thinker.h"

namespace gamec::protocol {

struct Go {
  std::optional<std::int64_t> depth;
  std::optional<std::int64_t> nodes;
  double seconds = no_clock;
  bool is_endless = false;
  bool ponders = false;
  std::vector<std::string> only;  // `searchmoves`
};

// The words after `go`, for the first or the second seat. It passes over those that it does not know. Throws
// game::Error.
Go read_go(std::span<const std::string> words, int seat);

class UciSearch {
 public:
  // It prints `info` and `bestmove`. `moves` are those that it may choose, or none for all. The thinker must
  // outlive it.
  UciSearch(Thinker& thinker, game::Match match, std::vector<game::Move> moves, const Go& go,
            Settings settings, int first_row, Print print);
  UciSearch(const UciSearch&) = delete;
  UciSearch& operator=(const UciSearch&) = delete;
  // Waits for the answer, and stops a search that would never give one.
  ~UciSearch();

  void stop();
  void ponder_hit();

 private:
  void run();
  [[nodiscard]] search::Choice best_of_moves(search::Strength strength);
  [[nodiscard]] std::string info(const search::Choice& choice) const;
  void release();

  Thinker& thinker_;
  game::Match match_;
  std::vector<game::Move> moves_;
  Go go_;
  Settings settings_;
  int first_row_;
  Print print_;
  std::chrono::steady_clock::time_point began_ = std::chrono::steady_clock::now();
  Alarm alarm_;
  std::atomic<bool> may_answer_;
  std::thread thread_;
};

}  // namespace gamec::protocol
