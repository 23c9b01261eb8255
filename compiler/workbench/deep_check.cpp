#include "workbench/deep_check.h"

#include <random>

#include "game/error.h"
#include "game/interrupt.h"
#include "game/text.h"
#include "i18n/tr.h"
#include "model/parts.h"

namespace gamec::workbench {
namespace {

using Moves = std::vector<std::string>;

constexpr std::size_t longest_game = 10'000;
constexpr int most_unfinished = 3;
constexpr std::size_t most_moves_shown = 60;
constexpr std::int64_t moves_for_shrinking = 50'000;

// The interpreter is slow, so it looks at positions only while it has credit. Each move earns some.
constexpr std::int64_t first_credit = 10'000'000;
constexpr std::int64_t credit_per_move = 500;

std::string shown(Moves moves) {
  if (moves.size() > most_moves_shown) {
    const std::string gap = tr("... {} more ...", moves.size() - most_moves_shown);
    moves.insert(moves.erase(moves.begin() + (most_moves_shown / 2), moves.end() - (most_moves_shown / 2)),
                 gap);
  }
  return game::join(moves, " ");
}

std::string occasion(const Moves& moves) {
  return moves.empty() ? tr("in the first position") : tr_as("some moves", "after {}", shown(moves));
}

class DeepCheck {
 public:
  DeepCheck(driver::Program& program, const Trial& trial, Coverage& coverage)
      : game_(program.game()),
        symbols_(program.symbols()),
        diagnostics_(program.diagnostics()),
        engine_(program.engine(trial.execution)),
        coverage_(coverage),
        random_(trial.seed) {
    for (const model::Move& move : game_.moves) {
      for (const model::Block& body : move.bodies) survey(body);
    }
    for (const model::Block& block : game_.before_turn) survey(block);
    for (const model::Block& block : game_.views) note_fault_places(block);
  }

  void run(int games) {
    for (; played_ < games && unfinished_ < most_unfinished && !game::interrupted(); ++played_) play_one();
    for (auto& [cause, moves] : faults_) report_fault(cause, shrunk(cause, moves));
    for (const auto& [rules, found] : clashes_)
      diagnostics_.add(clash_warning(game_, found.first, occasion(found.second)));
    if (unfinished_ > 0) report_unfinished();
    // Games that break off say little about what could have come later.
    if (faults_.empty() && !game::interrupted()) report_unseen();
  }

 private:
  void note_fault_places(const model::Block& block) {
    for_each_statement(block, [&](const model::Statement& statement) {
      if (statement.fault != abi::absent)
        fault_places_[game_.description.faults[statement.fault].shown()] = statement.span;
    });
  }

  // Finds the named rules that could refuse or change something.
  void survey(const model::Block& block) {
    note_fault_places(block);
    for_each_statement(block, [&](const model::Statement& statement) {
      const auto* require = as<model::Require>(statement);
      const bool acts =
          require != nullptr ? !require->condition->is_constant() : is<model::Effect>(statement);
      if (!acts || statement.rule == abi::absent) return;
      const model::NamedRule& rule = game_.rules[statement.rule];
      const resolve::Symbol* declared = symbols_.find(resolve::Space::rule, rule.name);
      if (declared != nullptr && !is<ast::Move>(*declared)) able_[rule.name] = rule.span;
    });
  }

  [[nodiscard]] bool has_unfired() const {
    return std::ranges::any_of(able_,
                               [&](const auto& rule) { return !coverage_.fired.contains(rule.first); });
  }

  void look_for_clash(const game::Match& match, const Moves& moves) {
    std::optional<Clash> clash;
    refusal_credit_ -= coverage_.note_refusals(game_, match, clash);
    if (!clash) return;
    auto& known = clashes_.try_emplace({clash->played, clash->hidden}, *clash, moves).first->second;
    if (moves.size() < known.second.size()) known = {*clash, moves};
  }

  void play_one() {
    Moves moves;
    try {
      game::Match match(game_.description, engine_);
      for (coverage_.note_position(match); !match.over(); coverage_.note_position(match)) {
        if (moves.size() == longest_game) return note_unfinished(match, moves);
        const game::Move move = match.moves()[random_() % match.moves().size()];
        if ((refusal_credit_ += credit_per_move) > 0 && (game_.moves.size() > 1 || has_unfired()))
          look_for_clash(match, moves);
        if ((effect_credit_ += credit_per_move) > 0 && has_unfired())
          effect_credit_ -= coverage_.note_effects(game_, match, move);
        moves.push_back(match.text(move));
        advance(match, move);
      }
    } catch (const game::Fault& fault) {
      Moves& shortest = faults_.try_emplace(fault.cause(), moves).first->second;
      if (moves.size() < shortest.size()) shortest = moves;
    }
  }

  void advance(game::Match& match, const game::Move& move) const {
    match.play(move);
    for (int player = 0; game_.description.has_secrets && player < game_.players(); ++player)
      std::ignore = match.cursor().view(player);
  }

  // The moves up to the fault, if they are legal and lead to it.
  std::optional<Moves> replayed(const std::string& cause, const Moves& moves, std::int64_t& allowance) const {
    Moves made;
    try {
      game::Match match(game_.description, engine_);
      for (const std::string& text : moves) {
        --allowance;
        const auto move =
            std::ranges::find(match.moves(), text, [&](const game::Move& one) { return match.text(one); });
        if (move == match.moves().end()) break;
        made.push_back(text);
        advance(match, game::Move(*move));
      }
    } catch (const game::Fault& fault) {
      if (fault.cause() == cause) return made;
    }
    return std::nullopt;
  }

  // Takes out runs of moves for as long as the same fault follows.
  [[nodiscard]] Moves shrunk(const std::string& cause, Moves moves) const {
    std::int64_t allowance = moves_for_shrinking;
    for (auto width = std::ssize(moves) / 2; width > 0; width = width > 8 ? width / 4 * 2 : width - 1) {
      for (std::ptrdiff_t at = 0; at + width <= std::ssize(moves) && allowance > 0;) {
        Moves fewer = moves;
        fewer.erase(fewer.begin() + at, fewer.begin() + at + width);
        std::optional<Moves> same = replayed(cause, fewer, allowance);
        if (same) moves = std::move(*same);
        if (!same) at += width > 8 ? width / 2 : 1;
      }
    }
    return moves;
  }

  void report_fault(const std::string& cause, const Moves& moves) {
    if (cause == game::failure_text(game_.description, GAMEC_NO_MOVE)) {
      return diagnostics_.error(
          "no-move", symbols_.title, tr_as("a fault, and when it happens", "{} {}", cause, occasion(moves)),
          tr("add a rule such as `end stuck: lose when blocked`, or an `otherwise move`"));
    }
    const auto place = fault_places_.find(cause);
    diagnostics_.error("fault-in-play", place == fault_places_.end() ? symbols_.title : place->second, cause,
                       tr("this happens {}", occasion(moves)));
  }

  void note_unfinished(const game::Match& match, const Moves& moves) {
    ++unfinished_;
    std::map<game::State, std::ptrdiff_t> seen;
    for (std::ptrdiff_t ply = 0; ply < std::ssize(moves) && (loop_.empty() || ply < loop_end_); ++ply) {
      const game::State& state = match.past()[ply].before;
      const auto [earlier, is_new] = seen.emplace(
          game::State(state.begin(), state.begin() + game_.description.schema.position_words), ply);
      if (is_new) continue;
      const auto start = moves.begin() + earlier->second;
      loop_ = tr("{}, the moves {} come back to the same position", occasion({moves.begin(), start}),
                 shown({start, moves.begin() + ply}));
      loop_end_ = ply;
    }
  }

  void report_unfinished() {
    const std::string advice = tr("add an end rule, or a limit such as `limit 500: draw`");
    diagnostics_.warning(
        "endless-game", symbols_.title,
        tr("{} of {} random games had not ended after {} moves", unfinished_, played_, longest_game),
        loop_.empty() ? advice : tr("{}; {}", loop_, advice));
  }

  void report_unseen() {
    const auto warn = [&](const Span& span, const std::string& message) {
      // A parent is judged in its own file, and a variant may mean to leave one of its rules idle.
      if (span.source != symbols_.title.source) return;
      diagnostics_.warning("never-seen", span, message,
                           tr("if that is merely rare, write a `test` that shows it"));
    };
    for (const model::Move& move : game_.moves) {
      const model::NamedRule& rule = game_.rules[move.rule];
      const bool is_hidden = std::ranges::any_of(
          clashes_, [&](const auto& clash) { return &game_.moves[clash.first.second] == &move; });
      if (!coverage_.legal.contains(rule.name) && !is_hidden && !is_switched_off(move))
        warn(rule.span, tr("`{}` was not seen to give a legal move in {} random games, or in a test",
                           rule.name, played_));
    }
    for (const auto& [name, span] : able_) {
      if (!coverage_.fired.contains(name))
        warn(span, tr("`{}` was not seen to refuse or change anything in {} random games, or in a test", name,
                      played_));
    }
    for (const model::End& end : game_.ends) {
      const model::NamedRule& rule = game_.rules[end.rule];
      // That covers the move limit, which is a safety net.
      const bool is_off = std::ranges::all_of(end.conditions, is_false);
      if (!coverage_.ends.contains(rule.name) && !is_off)
        warn(rule.span,
             tr("`{}` was not seen to end a game in {} random games, or in a test", rule.name, played_));
    }
  }

  static bool is_false(const model::Term* term) { return term->is_nothing(); }

  // By an option.
  static bool is_switched_off(const model::Move& move) {
    return std::ranges::all_of(move.bodies, [](const model::Block& body) {
      return std::ranges::any_of(body, [](const model::Statement& one) {
        return is<model::Require>(one) && is_false(as<model::Require>(one)->condition);
      });
    });
  }

  const model::Game& game_;
  const resolve::Symbols& symbols_;
  Diagnostics& diagnostics_;
  const gamec_engine& engine_;
  Coverage& coverage_;
  std::mt19937_64 random_;
  std::map<std::string, Span> able_;
  std::map<std::string, Span> fault_places_;

  int played_ = 0;
  int unfinished_ = 0;
  std::int64_t refusal_credit_ = first_credit;
  std::int64_t effect_credit_ = first_credit;
  std::map<std::string, Moves> faults_;
  std::map<std::pair<int, int>, std::pair<Clash, Moves>> clashes_;
  std::string loop_;
  std::ptrdiff_t loop_end_ = 0;
};

}  // namespace

void play_and_report(driver::Program& program, const Trial& trial, Coverage& coverage) {
  DeepCheck(program, trial, coverage).run(trial.games);
}

}  // namespace gamec::workbench
