#include "search/solver.h"

#include <algorithm>
#include <set>

#include "game/cpu_timer.h"
#include "game/error.h"
#include "search/graph.h"
#include "search/prover.h"

namespace gamec::search {
namespace {

// In moves tried. The graph goes first and gets more, since it alone values every opening and proves draws
// by endless play. Turns then double.
constexpr std::uint64_t first_turn = 1'000'000;
constexpr std::uint64_t graph_weight = 4;
constexpr std::uint64_t moves_between_reports = 4096;
constexpr std::size_t longest_drawn_line = 200;
constexpr std::size_t table_share = 8;  // of the memory, while the graph has the rest

class Solver {
 public:
  Solver(Walker start, const SolverLimits& limits)
      : start_(std::move(start)),
        limits_(limits),
        prover_(start_.description(), [this] { return may_go_on() && prover_.moves_tried() < pause_at_; }),
        safe_for_(start_.description().players.size()) {}

  Solution run() {
    if (const Standing standing = start_.standing(); standing.over) {
      solution_.value = Value{first_of(standing.winners)};
      return solution_;
    }
    for (game::Move& move : sorted_moves(start_)) solution_.openings.push_back({std::move(move)});
    if (start_.description().history_entry_words == 0 && limits_.depth == 0) {
      graph_.emplace(start_, limits_.bytes - (limits_.bytes / table_share));
    }
    for (std::uint64_t turn = first_turn; !solution_.value && solution_.stopped_by == Solution::Limit::none;
         turn *= 2) {
      if (graph_) grow_graph(graph_weight * turn);
      if (!solution_.value) deepen(graph_ ? turn : endless);
      if (!solution_.value && timer_.expired()) solution_.stopped_by = Solution::Limit::time;
    }
    if (solution_.value) explain();
    may_go_on();
    return solution_;
  }

 private:
  static constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

  [[nodiscard]] int players() const { return static_cast<int>(safe_for_.size()); }

  [[nodiscard]] std::optional<int> first_of(Winners winners) const {
    for (int player = 0; player < players(); ++player) {
      if (includes(winners, player)) return player;
    }
    return std::nullopt;
  }

  static std::vector<game::Move> sorted_moves(const Walker& walker) {
    MoveList listed;
    walker.list(listed);
    std::vector<game::Move> moves;
    for (std::size_t i = 0; i < listed.size(); ++i) moves.emplace_back(listed[i].begin(), listed[i].end());
    std::ranges::sort(moves, game::listed_before);
    return moves;
  }

  bool may_go_on() {
    solution_.moves_tried = graph_moves_ + prover_.moves_tried();
    if (limits_.report && solution_.moves_tried >= next_report_) {
      next_report_ = solution_.moves_tried + moves_between_reports;
      solution_.seconds = timer_.elapsed();
      limits_.report(solution_);
    }
    return !timer_.expired();
  }

  void grow_graph(std::uint64_t moves) {
    auto growth = Graph::Growth::unfinished;
    while (growth == Graph::Growth::unfinished && graph_moves_ < moves && may_go_on()) {
      growth = graph_->grow(graph_moves_ + moves_between_reports);
      graph_moves_ = graph_->moves_tried();
    }
    if (growth == Graph::Growth::complete) {
      graph_->work_back();
      solution_.positions = graph_->size();
      solution_.value = graph_->value(start_.state());
    } else if (growth == Graph::Growth::too_large) {
      solution_.outgrew_memory = true;
      graph_.reset();
    }
  }

  // Looks one move further each time, so the first win found is the quickest.
  void deepen(std::uint64_t pause_at) {
    pause_at_ = pause_at;
    prover_.allow(graph_ ? limits_.bytes / table_share : limits_.bytes);
    const std::uint32_t deepest = limits_.depth == 0 ? deepest_proof : limits_.depth;
    try {
      while (!solution_.value) {
        const auto least = std::ranges::min_element(safe_for_);
        if (*least == forever) {
          solution_.value = Value{};
          return;
        }
        solution_.no_win_within = *least;
        if (*least >= deepest) {
          if (!graph_) solution_.stopped_by = Solution::Limit::depth;
          return;
        }
        const int player = static_cast<int>(least - safe_for_.begin());
        horizon_ = std::max(horizon_, *least + 1);
        const Prover::Answer answer = prover_.ask(start_, player, *least + 1);
        if (answer.wins) solution_.value = Value{player, answer.moves};
        *least = answer.moves;
      }
    } catch (const Paused&) {
      return;  // the next turn takes up the same question
    }
  }

  // What is known of a position one move on from a position of the given value.
  std::optional<Value> value_after(const Value& before, const Walker& walker) {
    if (solution_.positions) return graph_->value(walker.state());
    const std::uint32_t deepest = before.winner ? before.distance - 1 : horizon_;
    bool drawn = !before.winner;
    for (int player = 0; player < players(); ++player) {
      if (before.winner && player != *before.winner) continue;
      Prover::Answer answer = prover_.ask(walker, player, deepest);
      if (!answer.wins) {
        drawn = drawn && answer.moves == forever;
        continue;
      }
      std::uint32_t distance = answer.moves;
      while (distance > 0 && (answer = prover_.ask(walker, player, distance - 1)).wins)
        distance = answer.moves;
      return Value{player, distance};
    }
    return drawn ? std::optional(Value{}) : std::nullopt;
  }

  // Plays a move that keeps the value, if there is one.
  bool extend_line(Walker& walker, Value& value) {
    const Value wanted{value.winner, value.winner ? value.distance - 1 : 0};
    for (game::Move& move : sorted_moves(walker)) {
      Walker next = walker;
      next.play(move);
      if (value_after(value, next) != wanted) continue;
      solution_.line.push_back(std::move(move));
      walker = std::move(next);
      value = wanted;
      return true;
    }
    return false;
  }

  // The value is proved, so running out of time now only cuts the line or the openings short.
  void explain() {
    pause_at_ = endless;
    try {
      Walker walker = start_;
      Value value = *solution_.value;
      std::set<game::State> seen{walker.state()};
      while (!solution_.line_repeats && (value.winner || solution_.line.size() < longest_drawn_line) &&
             extend_line(walker, value)) {
        solution_.line_repeats = !seen.insert(walker.state()).second;
      }
      for (Solution::Opening& opening : solution_.openings) {
        walker = start_;
        walker.play(opening.move);
        opening.value = value_after(*solution_.value, walker);
        if (opening.value && opening.value->winner) ++opening.value->distance;
      }
    } catch (const Paused&) {
      solution_.stopped_by = Solution::Limit::time;
    }
  }

  Walker start_;
  const SolverLimits& limits_;
  game::CpuTimer timer_{limits_.seconds};
  std::optional<Graph> graph_;
  std::uint64_t graph_moves_ = 0;
  Prover prover_;
  std::uint64_t pause_at_ = 0;
  std::uint64_t next_report_ = 0;
  std::vector<std::uint32_t> safe_for_;  // for each player, the moves within which there is no forced win
  std::uint32_t horizon_ = 0;            // the deepest question so far
  Solution solution_;
};

}  // namespace

Solution solve(const abi::Description& description, const gamec_engine& engine, const game::State& position,
               const SolverLimits& limits) {
  if (description.has_secrets) {
    throw game::Error(description.about.id +
                      " has hidden information, so best play is not a line of moves, "
                      "and it cannot be solved");
  }
  Walker start(description, engine, position);
  start.ignore_move_limit();
  const game::CpuTimer timer(limits.seconds);
  Solution solution = Solver(std::move(start), limits).run();
  solution.seconds = timer.elapsed();
  return solution;
}

}  // namespace gamec::search
