#include "solver/solver.h"

#include <algorithm>
#include <new>
#include <set>

#include "game/chance.h"
#include "game/cpu_timer.h"
#include "game/error.h"
#include "search/fault.h"
#include "search/stakes.h"
#include "solver/graph.h"
#include "solver/prover.h"
#include "solver/sounding.h"

namespace gamec::solver {
namespace {

// In moves tried. The graph goes first and gets more, since it alone values every opening and proves draws
// by endless play. Turns then double.
constexpr std::uint64_t first_turn = 500'000;
constexpr std::uint64_t graph_weight = 4;
// A game that always ends soon is searched straight to its ends, with a little deepening for quick wins. If
// that shows it to be small, the graph adds the details.
constexpr std::uint64_t deepening_share = 32;
constexpr std::uint64_t small_proof = 500'000;
constexpr std::uint64_t moves_for_a_small_graph = 12'000'000;
constexpr std::uint64_t least_for_details = 1'000'000;
constexpr std::uint64_t details_share = 16;
constexpr std::uint64_t first_try_at_a_move = 8192;
constexpr std::uint64_t moves_between_reports = 4096;
constexpr std::uint64_t longest_drawn_line = 200;
constexpr std::size_t table_share = 8;  // of the memory, while the graph has the rest

using Limit = Solution::Limit;

// 0 if there is none.
std::uint64_t move_limit_of(const abi::Description& description) {
  if (description.schema.move_count == abi::absent) return 0;
  return std::stoull(std::ranges::find(description.options, "move_limit", &abi::Option::name)->value);
}

// All that the maps make together, less the identity.
std::vector<search::CellMap> group_of(std::vector<search::CellMap> maps) {
  for (std::size_t one = 0; one < maps.size(); ++one) {
    for (std::size_t other = 0; other < maps.size(); ++other) {
      search::CellMap both = maps[one];
      for (int& bit : both) bit = maps[other][bit];
      if (std::ranges::count(maps, both) == 0) maps.push_back(std::move(both));
    }
  }
  std::erase_if(maps, [](const search::CellMap& map) { return std::ranges::is_sorted(map); });
  return maps;
}

game::Cursor as_solved(game::Cursor start, const SolverLimits& limits) {
  if (start.description().limit_draws && !limits.counts_drawing_limit) start.ignore_move_limit();
  return start;
}

class Solver {
 public:
  Solver(const game::Cursor& start, const SolverLimits& limits)
      : start_(as_solved(start, limits)),
        limits_(limits),
        move_limit_(move_limit_of(start_.description())),
        counts_limit_(limits.counts_drawing_limit || !start_.description().limit_draws),
        packing_{.move_limit = counts_limit_ ? move_limit_ : 0, .symmetries = group_of(limits.symmetries)},
        may_list_(start_.description().history_entry_words == 0 && limits.depth == 0),
        wants_odds_(may_list_ &&
                    (game::has_chance(start_.description()) || search::has_stakes(start_.description()))),
        sounding_(may_list_ && !wants_odds_ ? take_sounding(start_) : Sounding()),
        prover_(start_,
                {.packing = packing_,
                 .ordering = {.is_fixed = limits.depth != 0, .by_replies = sounding_.replies_vary},
                 .bytes = limits.bytes,
                 .threads = limits.threads},
                [this] { return may_go_on() && prover_.moves_tried() < pause_at_; }),
        goals_(basic_goals(start_.description())),
        safe_for_(goals_.size()) {
    solution_.symmetries = packing_.symmetries.size();
    if (move_limit_ == 0 || counts_limit_) return;
    moves_left_ = move_limit_ - std::min(move_limit_, start.state()[start_.description().schema.move_count]);
  }

  Solution run() {
    if (const game::Status status = start_.status(); status.over()) {
      solution_.value = Value{status.outcome()};
      solution_.line_outcome = status.outcome();
      return solution_;
    }
    for (game::Move& move : sorted_moves(start_)) solution_.openings.push_back({std::move(move)});
    game::Cursor(start_).play(
        solution_.openings[0].move);  // this may compile, which cannot survive a lack of memory
    if (may_list_ && !sounding_.seems_finite) begin_graph();
    for (std::uint64_t turn = first_turn; !is_done() && solution_.stopped_by == Limit::none; turn *= 2)
      take_turn(turn);
    if (!solution_.value) solution_.value = found_ ? found_ : sure_;
    if (solution_.value && solution_.value->is_quickest) explain();
    may_go_on();
    return solution_;
  }

 private:
  static constexpr std::uint64_t endless = std::numeric_limits<std::uint64_t>::max();

  [[nodiscard]] std::uint32_t deepest() const { return limits_.depth == 0 ? deepest_proof : limits_.depth; }

  [[nodiscard]] bool is_done() const {
    return solution_.value && !(wants_odds_ && graph_ && !solution_.positions);
  }
  [[nodiscard]] std::uint32_t plunge_depth() const {
    return std::min(deepest_proof, (2 * sounding_.longest) + 20);
  }
  void pause_after(std::uint64_t moves) { pause_at_ = prover_.moves_tried() + std::min(moves, endless / 2); }

  static std::vector<game::Move> sorted_moves(const game::Cursor& cursor) {
    game::MoveList listed;
    cursor.list(listed);
    return listed.sorted();
  }

  bool may_go_on() {
    solution_.moves_tried = graph_moves_ + prover_.moves_tried();
    if (limits_.report && solution_.moves_tried >= next_report_) {
      next_report_ = solution_.moves_tried + moves_between_reports;
      solution_.seconds = timer_.elapsed();
      limits_.report(solution_);
    }
    return limit_reached() == Limit::none;
  }

  Limit limit_reached() {
    if (limits_.interrupt != nullptr && *limits_.interrupt) return Limit::interrupt;
    return solution_.moves_tried >= limits_.moves || timer_.expired() ? Limit::time : Limit::none;
  }

  void begin_graph() {
    Packing::Settings settings = packing_;
    std::erase_if(settings.symmetries, [&](const search::CellMap& map) {
      return search::image_of(start_.description(), start_.state(), map) != start_.state();
    });
    prover_.allow(limits_.bytes / table_share);
    if (prover_.bytes() > limits_.bytes / 2) return give_up_graph();
    for (std::size_t bytes = limits_.bytes - std::max(prover_.bytes(), limits_.bytes / table_share);
         !graph_ && bytes > 0; bytes /= 2) {
      try {
        graph_.emplace(start_, Packing(start_.description(), settings), bytes);
      } catch (const std::bad_alloc&) {
        continue;  // a limit on the address space counts what is only reserved
      }
    }
  }

  void give_up_graph() {
    solution_.outgrew_memory = true;
    solution_.positions.reset();
    graph_.reset();
    prover_.allow(limits_.bytes);
  }

  void take_turn(std::uint64_t moves) {
    try {
      if (graph_) grow_graph(graph_weight * moves);
      if (!solution_.value)
        deepen(sounding_.seems_finite ? moves / deepening_share : graph_ ? moves : endless);
      if (sounding_.seems_finite) plunge(moves);
    } catch (const std::bad_alloc&) {
      if (!graph_) solution_.stopped_by = Limit::memory;
      give_up_graph();
    }
    if (!is_done() && solution_.stopped_by == Limit::none) solution_.stopped_by = limit_reached();
  }

  void grow_graph(std::uint64_t moves) {
    auto growth = Graph::Growth::unfinished;
    while (growth == Graph::Growth::unfinished && graph_moves_ < moves && may_go_on()) {
      growth = graph_->grow(graph_moves_ + moves_between_reports);
      graph_moves_ = graph_->moves_tried();
    }
    if (growth == Graph::Growth::complete) {
      if (wants_odds_) find_odds();
      graph_->work_back();
      solution_.positions = graph_->positions();
      solution_.value = graph_->value(start_.state());
    } else if (growth == Graph::Growth::too_large) {
      give_up_graph();
    }
  }

  void find_odds() {
    std::vector<game::State> states{start_.state()};
    for (const Solution::Opening& opening : solution_.openings) {
      game::Cursor next = start_;
      next.play(opening.move);
      states.push_back(next.state());
    }
    const auto found = graph_->expectations(states, [this] { return may_go_on(); });
    if (!found) {
      solution_.stopped_by = limit_reached();
      return;
    }
    solution_.expectation = found->front();
    for (std::size_t index = 1; index < found->size(); ++index)
      solution_.openings[index - 1].expectation = (*found)[index];
  }

  // Asks who can force a win at all. Only deepening can then tell how soon.
  void plunge(std::uint64_t moves) {
    if (!std::exchange(has_plunged_, true)) prover_.order_by(ranks_of_cells(start_));
    pause_after(moves);
    const std::uint64_t horizons = prover_.horizons();
    try {
      for (std::size_t index = 0; index < goals_.size() && !solution_.value && !sure_; ++index) {
        const Answer answer = prover_.ask(start_, goals_[index], plunge_depth());
        if (answer.wins) sure_ = Value{goals_[index], answer.moves, false};
        if (!answer.wins) safe_for_[index] = std::max(safe_for_[index], answer.moves);
      }
    } catch (const Paused&) {
      if (prover_.horizons() == horizons) return;  // the next turn takes up the same question
    }
    sounding_.seems_finite = false;
    if (sure_ && !has_shared_wins(start_.description())) {
      for (std::size_t index = 0; index < goals_.size(); ++index) {
        if (goals_[index] != sure_->outcome) safe_for_[index] = forever;
      }
    }
    if (std::ranges::min(safe_for_) == forever) {
      solution_.value = Value{};
      horizon_ = plunge_depth();
    }
    if (!solution_.value && !sure_) return begin_graph();
    if (prover_.moves_tried() > small_proof) return;
    begin_graph();
    if (graph_) grow_graph(moves_for_a_small_graph);
    if (solution_.positions) return;
    give_up_graph();
    solution_.outgrew_memory = false;
  }

  // Looks one move further each time, so the first win found is the quickest.
  void deepen(std::uint64_t moves) {
    pause_after(moves);
    try {
      while (!found_) {
        const auto least = std::ranges::min_element(safe_for_);
        if (*least == forever) {
          solution_.value = Value{};
          return;
        }
        solution_.no_win_within = *least;
        if (*least >= deepest()) break;
        const Goal goal = goals_[least - safe_for_.begin()];
        horizon_ = std::max(horizon_, *least + 1);
        const Answer answer = prover_.ask(start_, goal, *least + 1);
        if (answer.wins) found_ = Value{goal, answer.moves};
        *least = answer.moves;
      }
      if (found_ && add_fellow_winners(start_, *found_)) solution_.value = found_;
      if (!solution_.value && !graph_) solution_.stopped_by = Limit::depth;
    } catch (const Paused&) {
      return;  // the next turn takes up the same question
    }
  }

  // Others may be able to force a share of a win. False if that cannot be settled within the depth.
  bool add_fellow_winners(const game::Cursor& cursor, Value& value) {
    if (!has_shared_wins(cursor.description())) return true;
    bool is_settled = true;
    for (const Goal goal : goals_) {
      // Whoever can force a win alone can force it beside the known winners, and no later than they do.
      const Goal shared = value.outcome | goal;
      if (shared == value.outcome) continue;
      const std::optional<std::uint32_t> together = prover_.quickest(cursor, shared, value.distance);
      if (!together) continue;
      Answer alone = prover_.ask(cursor, goal, *together);
      while (!alone.wins && alone.moves < deepest()) alone = prover_.ask(cursor, goal, alone.moves + 1);
      if (alone.wins) value = {shared, *together};
      is_settled = is_settled && (alone.wins || alone.moves == forever);
    }
    return is_settled;
  }

  // What is known of a position that follows one of the given value.
  std::optional<Value> value_after(const Value& before, const game::Cursor& cursor) {
    if (graph_ && solution_.positions) return graph_->value(cursor.state());
    const std::uint32_t within = before.outcome != 0 ? horizon_ - 1 : horizon_;
    bool drawn = before.outcome == 0;
    for (const Goal goal : goals_) {
      if (before.outcome != 0 && !fulfils(before.outcome, goal)) continue;
      if (const std::optional<std::uint32_t> distance = prover_.quickest(cursor, goal, within)) {
        Value value{goal, *distance};
        if (add_fellow_winners(cursor, value)) return value;
        if (solution_.stopped_by == Limit::none) solution_.stopped_by = Limit::depth;
        return std::nullopt;
      }
      drawn = drawn && prover_.ask(cursor, goal, within).moves == forever;
    }
    return drawn ? std::optional(Value{}) : std::nullopt;
  }

  // After a move of this player's that is to keep a draw, only the others' goals are in doubt.
  bool has_value(const game::Cursor& cursor, const Value& value, int mover) {
    if (graph_ && solution_.positions) {
      return value.outcome == 0 ? graph_->value(cursor.state()) == value
                                : graph_->distance(cursor.state(), value.outcome) == value.distance;
    }
    if (value.outcome != 0) return value.distance == prover_.quickest(cursor, value.outcome, value.distance);
    return std::ranges::all_of(goals_, [&](Goal goal) {
      return game::wins(goal, mover) || prover_.ask(cursor, goal, horizon_).moves == forever;
    });
  }

  // Plays a move that keeps the value, if there is one. The proof has one, so none is followed far at first.
  bool extend_line(game::Cursor& cursor, Value& value, std::uint64_t give_up_at) {
    const Value wanted{value.outcome, value.outcome != 0 ? value.distance - 1 : 0};
    bool is_open = true;
    for (std::uint64_t moves = first_try_at_a_move; is_open && prover_.moves_tried() < give_up_at;
         moves *= 4) {
      is_open = false;
      for (game::Move& move : sorted_moves(cursor)) {
        game::Cursor next = cursor;
        next.play(move);
        bool keeps_value = false;
        is_open =
            !finishes(moves, [&] { keeps_value = has_value(next, wanted, cursor.decider()); }) || is_open;
        if (!keeps_value) continue;
        solution_.line.push_back(std::move(move));
        cursor = std::move(next);
        value = wanted;
        return true;
      }
    }
    return false;
  }

  // Whether the work is done within so many moves. A limit of the whole search still throws Paused.
  bool finishes(std::uint64_t moves, const std::function<void()>& work) {
    pause_after(moves);
    try {
      work();
      return true;
    } catch (const Paused&) {
      if (limit_reached() != Limit::none) throw;
      return false;
    }
  }

  void find_line(Value value, std::uint64_t for_details) {
    game::Cursor cursor = start_;
    const Packing packing(start_.description(), {.move_limit = packing_.move_limit});
    std::set<Images> seen;
    const auto repeats = [&] {
      return cursor.history().data() == nullptr && !seen.insert(packing.images_of(cursor.state())).second;
    };
    const std::uint64_t give_up_at = value.outcome != 0 ? endless : prover_.moves_tried() + for_details;
    const std::uint64_t longest =
        value.outcome != 0 ? value.distance : std::min(longest_drawn_line, moves_left_);
    solution_.line_passes_limit = longest > moves_left_;
    repeats();
    while (!solution_.line_repeats && solution_.line.size() < longest &&
           extend_line(cursor, value, give_up_at)) {
      solution_.line_repeats = repeats();
    }
    solution_.line_outcome = cursor.status().outcome();
  }

  // The value is proved, so being stopped now only cuts the line or the openings short.
  void explain() {
    const std::uint64_t for_details = std::max(least_for_details, prover_.moves_tried() / details_share);
    const Value value = solution_.value.value_or(Value{});
    try {
      find_line(value, for_details);
      for (Solution::Opening& opening : solution_.openings) {
        game::Cursor cursor = start_;
        cursor.play(opening.move);
        // Beside a win, only the wins that are as quick are looked for, which costs no more than the proof
        // did.
        const bool is_unlimited = limits_.values_every_opening || value.outcome != 0;
        if (!finishes(is_unlimited ? endless : for_details / solution_.openings.size(),
                      [&] { opening.value = value_after(value, cursor); }))
          solution_.skips_openings = true;
        if (value.outcome == 0 && !solution_.line.empty() && opening.move == solution_.line[0])
          opening.value = value;
        if (opening.value && opening.value->outcome != 0) ++opening.value->distance;
      }
    } catch (const Paused&) {
      solution_.stopped_by = limit_reached();
    } catch (const std::bad_alloc&) {
      solution_.stopped_by = Limit::memory;
    }
  }

  game::Cursor start_;
  const SolverLimits& limits_;
  std::uint64_t move_limit_;
  bool counts_limit_;
  std::uint64_t moves_left_ = endless;  // before a limit that is ignored
  Packing::Settings packing_;
  bool may_list_;
  bool wants_odds_;
  game::CpuTimer timer_{limits_.seconds};
  Sounding sounding_;
  std::optional<Graph> graph_;
  std::uint64_t graph_moves_ = 0;
  bool has_plunged_ = false;
  Prover prover_;
  std::uint64_t pause_at_ = 0;
  std::uint64_t next_report_ = 0;
  std::vector<Goal> goals_;
  std::vector<std::uint32_t> safe_for_;  // for each goal, the moves within which it cannot be forced
  std::optional<Value> found_;           // by deepening, perhaps without all of its winners yet
  std::optional<Value> sure_;            // by a plunge
  std::uint32_t horizon_ = 0;            // the deepest question so far
  Solution solution_;
};

}  // namespace

Solution solve(const abi::Description& description, const gamec_engine& engine,
               const game::Position& position, const SolverLimits& limits) {
  if (description.has_secrets) {
    throw game::Error(
        tr("{} has hidden information, so best play is not a line of moves, and it cannot be solved",
           description.about.id));
  }
  return search::locating_faults(description, [&] {
    const game::Cursor start(description, engine, position);
    const game::CpuTimer timer(limits.seconds);
    Solution solution = Solver(start, limits).run();
    solution.seconds = timer.elapsed();
    return solution;
  });
}

}  // namespace gamec::solver
