#include "workbench/lint.h"

#include "base/limits.h"
#include "explain/wording.h"
#include "game/text.h"
#include "i18n/tr.h"
#include "interpret/interpreter.h"
#include "model/parts.h"
#include "workbench/clash.h"

namespace gamec::workbench {
namespace {

using model::Statement;
using model::Term;

constexpr std::int64_t work_on_first_moves = 500'000;
constexpr std::size_t longest_opening = 40;
constexpr std::uint64_t most_openings = 8;
constexpr std::int64_t roomy_counter = 1000;  // a counter with this much room is meant never to fill

class Linter {
 public:
  explicit Linter(const driver::Program& program)
      : game_(program.game()), own_(program.file().source), diagnostics_(program.diagnostics()) {}

  void run() {
    look_at_setup();
    look_at_sole_reads();
    look_at_first_moves();
    find_tended_slots();
    for (const model::Move& move : game_.moves) look_at_numbers(move.bodies[0]);
  }

 private:
  // A rule of its own may replace what another put, as when a variant changes its parent's set-up.
  void look_at_setup() try {
    interpret::Observer observer{.patience = limits::setup_work, .keeps_steps = true};
    const interpret::Run run = interpret::set_up(game_, &observer);
    std::map<int, const Statement*> putters;
    for (std::size_t i = 0; i < run.steps.size(); ++i) {
      const Statement& statement = *run.steps[i].statement;
      const auto* put = as_effect<model::Put>(statement);
      if (put == nullptr || put->is_stacked) continue;
      const interpret::Position& before = run.steps[i].before;
      const interpret::Position& after = i + 1 < run.steps.size() ? run.steps[i + 1].before : run.position;
      CellSet changed;
      for (int owner = 0; owner <= game_.players(); ++owner)
        changed |= after.owned_by(owner) - before.owned_by(owner);
      for (int kind = 0; kind < std::ssize(game_.description.pieces); ++kind)
        changed |= after.of_kind(kind) - before.of_kind(kind);
      const CellSet doubled = changed & before.occupied();
      const Statement* earlier = putters[doubled.first()];
      if (earlier != nullptr && earlier->span.source == own_ && statement.span.source == own_) {
        diagnostics_.add(
            {Severity::warning,
             "setup-overlap",
             statement.span,
             tr("the set-up has already put a piece on {}", explain::cell_names(game_.description, doubled)),
             tr("this one replaces it; if that is meant, leave the cell out with `except`, or `remove` it "
                "first"),
             {{earlier->span, tr("the first piece is put here")}}});
      }
      changed.for_each([&](int bit) { putters[bit] = &statement; });
    }
  } catch (const interpret::Observer::OutOfPatience&) {
    return;
  }

  void look_at_first_moves() {
    std::multimap<std::size_t, Diagnostic> clashes;  // the soonest for a place is the one that is kept
    interpret::Observer observer{.patience = work_on_first_moves};
    observer.read_several = [&](const Term* reader) {
      const auto place = game_.sole_reads.find(reader);
      if (place == game_.sole_reads.end() || place->second.source != own_) return;
      diagnostics_.warning(
          "reads-one-cell", place->second, tr("this can name several cells, but reads only the first"),
          tr("to add them up, write `sum(every one in CELLS give …)`; or say `first(CELLS)`"));
    };
    const auto visit = [&](const interpret::Position& position, const std::uint64_t* history,
                           const std::vector<interpret::Text>& played) {
      std::vector<std::string> moves;
      for (const interpret::Text& move : played) moves.push_back(text_of(game_, move));
      const std::string occasion = moves.empty() ? tr("in the first position")
                                                 : tr_as("some moves", "after {}", game::join(moves, " "));
      if (played.size() > longest_opening) throw interpret::Observer::OutOfPatience();
      if (game_.moves.size() < 2) return;
      if (const std::optional<Clash> clash = find_clash(game_, position.words.data(), history, observer))
        clashes.emplace(played.size(), clash_warning(game_, *clash, occasion));
    };
    for (std::uint64_t seed = 0; seed < most_openings && observer.patience > 0; ++seed)
      interpret::wander(game_, seed, observer, visit);
    for (auto& [moves, warning] : clashes) diagnostics_.add(std::move(warning));
  }

  // Whether a set is of the sort that usually has several cells: all of somebody's pieces, or of a kind.
  [[nodiscard]] bool is_plural(const Term* cells) const {
    const std::vector<abi::Piece>& pieces = game_.description.pieces;
    if (const auto* kind = as<model::OfKind>(*cells)) return !pieces[kind->kind].unique;
    if (const auto* logic = as<model::Logic>(*cells)) {
      if (logic->connective == Connective::unite) return is_plural(logic->left) || is_plural(logic->right);
      return logic->connective == Connective::except && logic->left->is_constant() &&
             is_plural(logic->left) && is_plural(logic->right);
    }
    if (is<model::Owned>(*cells)) return pieces.size() > 1 || !pieces[0].unique;
    return is<model::Occupied>(*cells) ? game_.players() > 1 : cells->is_constant() && cells->range.low > 1;
  }

  void look_at_sole_reads() {
    for (const auto& [reader, span] : game_.sole_reads) {
      if (span.source != own_ || !is_plural(parts_of(*reader).terms[0])) continue;
      diagnostics_.warning(
          "reads-one-cell", span, tr("this names several cells, but reads only the first"),
          tr("to add them up, write `sum(every one in CELLS give …)`; or say `first(CELLS)`"));
    }
  }

  void find_tended_slots() {
    model::Traversal traversal;
    traversal.on_term = [&](const Term& term) {
      if (const auto* stored = as<model::Stored>(term)) tended_.insert(stored->slot);
      return true;
    };
    traversal.on_statement = [&](const Statement& statement) {
      const auto* store = as_effect<model::Store>(statement);
      if (store != nullptr && is_increment(*store)) return false;
      if (store != nullptr) tended_.insert(store->slot);
      return true;
    };
    for (const model::End& end : game_.ends) traversal.visit(model::Parts{end.conditions});
    for (const model::Block& block : game_.before_turn) traversal.visit(block);
    for (const model::Move& move : game_.moves) {
      for (const model::Block& body : move.bodies) traversal.visit(body);
    }
  }

  static bool is_increment(const model::Store& store) {
    const auto* sum = as<model::Arithmetic>(*store.value);
    if (sum == nullptr || sum->operation != Operator::add) return false;
    const auto adds = [&](const Term* old, const Term* amount) {
      const auto* read = as<model::Stored>(*old);
      return read != nullptr && read->at == nullptr && read->slot == store.slot && amount->is_constant() &&
             amount->number() > 0;
    };
    return adds(sum->left, sum->right) || adds(sum->right, sum->left);
  }

  // Most counters stay in range for reasons that no analysis sees, so only two plain cases are reported.
  void look_at_numbers(const model::Block& body) {
    bool shifts = false;
    bool changes_material = false;
    bool is_unconditional = true;
    for_each_statement(body, [&](const Statement& one) {
      shifts = shifts || as_effect<model::Shift>(one) != nullptr;
      changes_material = changes_material || as_effect<model::Put>(one) != nullptr ||
                         as_effect<model::Remove>(one) != nullptr;
      is_unconditional = is_unconditional && !is<model::Require>(one);
    });
    const bool may_go_on_for_ever = shifts && !changes_material && game_.move_limit == 0;
    std::map<int, Range> choices;
    for (const Statement& statement : body) {
      const auto* numbers = as_choice<model::FromNumbers>(statement);
      if (numbers != nullptr && numbers->first->is_constant() && numbers->last->is_constant() &&
          is_unconditional)
        choices[as<model::Choose>(statement)->local] = {numbers->first->number(), numbers->last->number()};
      const auto* store = as_effect<model::Store>(statement);
      if (store == nullptr || statement.fault == abi::absent || statement.span.source != own_) continue;
      const abi::Slot& field = game_.schema().slots[store->slot];
      if (const auto* variable = as<model::Variable>(*store->value);
          variable != nullptr && choices.contains(variable->local)) {
        const Range chosen = choices.at(variable->local);
        diagnostics_.warning("may-leave-range", statement.span,
                             tr("`{}` holds {}..{}, but this is chosen from {}..{}", field.name,
                                field.minimum, field.maximum, chosen.low, chosen.high),
                             tr("make the two ranges agree"));
      } else if (is_increment(*store) && may_go_on_for_ever && !tended_.contains(store->slot) &&
                 field.maximum < roomy_counter) {
        diagnostics_.warning("may-leave-range", statement.span,
                             tr("`{}` holds {}..{}, but it grows with each such move and no rule stops it",
                                field.name, field.minimum, field.maximum),
                             tr("end the game when it is full, or bound it with `min`"));
      }
    }
  }

  const model::Game& game_;
  const Source* own_;
  Diagnostics& diagnostics_;
  std::set<int> tended_;  // slots that some rule tests, or does more than add to
};

}  // namespace

void lint(driver::Program& program) { Linter(program).run(); }

}  // namespace gamec::workbench
