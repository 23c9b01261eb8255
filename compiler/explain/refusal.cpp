#include "explain/refusal.h"

#include <charconv>

#include "explain/wording.h"
#include "game/move.h"
#include "game/slot_text.h"
#include "game/text.h"
#include "interpret/interpreter.h"
#include "model/parts.h"

namespace gamec::explain {
namespace {

using interpret::Refusal;
using interpret::Text;

using Progress = std::tuple<std::size_t, bool, bool, bool, bool, int>;

class Explainer {
 public:
  Progress reached;  // once it has explained

  Explainer(const model::Game& game, const std::uint64_t* state, const std::uint64_t* history,
            std::string move)
      : game_(game),
        description_(game.description),
        position_(game, state),
        history_(history),
        move_(std::move(move)) {}

  std::string explain() {
    if (std::string problem = read_text(); !problem.empty()) return problem;
    std::optional<std::pair<Refusal, int>> furthest;
    std::string not_now;
    int rules_that_fit = 0;
    for (int index = 0; index < std::ssize(game_.moves); ++index) {
      const model::Move& move = game_.moves[index];
      Refusal refusal;
      const Text text{text_.label, game::as_chosen(description_.moves[index], text_.cells)};
      const bool runs =
          interpret::follow({game_, history_}, move.bodies[position_.turn()], position_, text, &refusal)
              .has_value();
      if (move.is_offered_in(position_.stage()) && fits(move)) ++rules_that_fit;
      if (!move.is_offered_in(position_.stage())) {
        if (runs && not_now.empty()) {
          not_now = by_rule(tr("{} is not on offer in the stage `{}`", move_, stage()), move.rule);
        }
      } else if (runs) {
        const std::optional<int> first = move.otherwise ? ordinary_move() : std::nullopt;
        if (!first) return {};
        std::get<0>(reached) = text_.cells.size() + 1;
        return by_rule(tr("{} is allowed only when no other move is, and `{}` is possible", move_,
                          description_.about.called(description_.moves[*first].name)),
                       move.rule);
      } else if (!furthest ||
                 progress(refusal, move) > progress(furthest->first, game_.moves[furthest->second])) {
        furthest = {refusal, index};
      }
    }
    if (!not_now.empty() && (!furthest || !fits(game_.moves[furthest->second]))) return not_now;
    if (!furthest) return tr("no move is on offer in the stage `{}`", stage());
    const Refusal& refusal = furthest->first;
    reached = progress(refusal, game_.moves[furthest->second]);
    // When several rules fail at the first cell, it would mislead to name one of them.
    if (rules_that_fit > 1 && refusal.cells_taken == 0 && !text_.cells.empty() &&
        refusal.statement != nullptr && as_choice<model::FromCells>(*refusal.statement) != nullptr) {
      return tr("no move of {} starts at {}",
                game::player_called(description_, game::decider(description_, position_.words)),
                with_piece(text_.cells[0]));
    }
    return describe(refusal, game_.moves[furthest->second]);
  }

 private:
  std::string read_text() {
    const std::size_t equals = move_.find('=');
    std::string label = equals == std::string::npos ? "" : move_.substr(equals + 1);
    const std::string cells = move_.substr(0, equals);
    const bool has_cells = equals != std::string::npos ||
                           (!cells.empty() && std::isalpha(static_cast<unsigned char>(cells[0])) != 0 &&
                            std::isdigit(static_cast<unsigned char>(cells.back())) != 0);
    if (!has_cells) label = move_;
    for (std::size_t from = 0; has_cells && from <= cells.size();) {
      const std::string name = cells.substr(from, cells.find('-', from) - from);
      const auto cell = std::ranges::find(description_.board.cells, name, &abi::Cell::name);
      if (cell == description_.board.cells.end()) return tr("there is no cell {} on this board", name);
      text_.cells.push_back(cell->bit);
      from += name.size() + 1;
    }
    std::int32_t number = 0;
    const auto word = std::ranges::find(description_.words, label);
    if (const auto read = std::from_chars(label.data(), label.data() + label.size(), number);
        read.ec == std::errc() && read.ptr == label.data() + label.size()) {
      text_.label = static_cast<std::uint32_t>(
          GAMEC_LABEL_ZERO + std::clamp<std::int64_t>(number, -1'000'000'001, 1'000'000'001));
    } else if (word != description_.words.end()) {
      text_.label = static_cast<std::uint32_t>(word - description_.words.begin()) + 1;
    } else if (!label.empty() || !has_cells) {
      return tr("no move of this game says `{}`", label);
    }
    return {};
  }

  [[nodiscard]] std::optional<int> ordinary_move() const {
    interpret::Evaluator terms(game_, history_);
    for (const int index : game_.offered(position_.stage(), false)) {
      if (is_possible(terms, game_.moves[index].bodies[position_.turn()], position_)) return index;
    }
    return std::nullopt;
  }

  [[nodiscard]] bool fits(const model::Move& move) const {
    const std::uint32_t label =
        text_.label >= GAMEC_LABEL_FIRST_NUMBER ? std::uint32_t{GAMEC_LABEL_ZERO} : text_.label;
    return move.text.cells.contains(std::ssize(text_.cells)) && move.text.labels.contains(label);
  }

  // Among rules that fail equally soon, the one whose moves look most like the text was probably meant.
  [[nodiscard]] Progress progress(const Refusal& refusal, const model::Move& move) const {
    const bool has_cells = text_.cells.empty() ? move.text.cells.low == 0 : move.text.cells.high > 0;
    const bool is_in_force = move.otherwise && !text_.cells.empty() && !ordinary_move();
    return {refusal.cells_taken, refusal.fits_text, fits(move),
            has_cells,           is_in_force,       refusal.statements_run};
  }

  [[nodiscard]] std::string stage() const {
    return description_.about.called(description_.stages[position_.stage()].name);
  }

  [[nodiscard]] std::string placed(const std::string& text, int rule, const Span& span) const {
    return tr("{} (rule `{}`, {})", text, description_.about.called(game_.rules[rule].name),
              span.short_place());
  }

  [[nodiscard]] std::string by_rule(const std::string& text, int rule) const {
    const Span& span = game_.rules[rule].span;
    return with_sentence(placed(text, rule, span), span.comment().shown());
  }

  [[nodiscard]] std::string name(int bit) const {
    return std::ranges::find(description_.board.cells, bit, &abi::Cell::bit)->name;
  }

  [[nodiscard]] std::string with_piece(int bit) const {
    return tr("{} ({})", name(bit), occupant_text(description_, position_.words, bit));
  }

  // The author's own words: the comment on the case that applies, or else on the statement or its rule.
  [[nodiscard]] std::string sentence(const Refusal& refusal, const model::Move& move) const {
    const model::Statement& statement = *refusal.statement;
    const Span own = statement.span.source->is_prelude ? Span() : statement.span;
    const int rule = statement.rule == abi::absent ? move.rule : statement.rule;
    for (const Span& span :
         {refusal.arm != nullptr ? refusal.arm->span : Span(), own, game_.rules[rule].span}) {
      if (const i18n::Text comment = span.comment(); !comment.empty()) return comment.shown();
    }
    return {};
  }

  [[nodiscard]] std::string names(const CellSet& cells) const { return cell_names(description_, cells); }

  // Adds the stored numbers that a term reads in the present position, as they stood at the refusal.
  [[nodiscard]] std::string with_numbers(const std::string& text, const model::Term& read,
                                         const Refusal& refusal) const {
    constexpr std::size_t most_told = 4;
    std::set<std::pair<int, int>> found;  // slots, each with the player whose copy it is
    model::Traversal traversal;
    traversal.on_term = [&](const model::Term& term) {
      const auto* stored = as<model::Stored>(term);
      if (stored != nullptr && stored->at == nullptr && term.sort == model::Sort::number &&
          !description_.schema.slots[stored->slot].has(abi::Axis::item))
        found.emplace(stored->slot, stored->copy);
      const auto* elsewhen = as<model::Elsewhen>(term);
      return elsewhen == nullptr || elsewhen->when == model::Elsewhen::When::outside;
    };
    traversal.visit(read);
    if (found.empty() || found.size() > most_told) return text;
    std::vector<std::string> values;
    for (const auto& [index, player] : found) {
      const abi::Slot& field = description_.schema.slots[index];
      const std::string called = description_.about.called(field.name);
      const std::string value = game::value_text(description_, refusal.state, field, {player});
      values.push_back(field.has(abi::Axis::player) && player != position_.turn()
                           ? tr("{} as {} is {}", called, game::player_called(description_, player), value)
                           : tr_as("a state and its value", "{} is {}", called, value));
    }
    return tr("{} when {}", text, listed_and(values));
  }

  [[nodiscard]] std::string describe(const Refusal& refusal, const model::Move& move) const {
    const model::Statement* statement = refusal.statement;
    if (statement == nullptr) return by_rule(tr("{} says more than the move needs", move_), move.rule);
    const std::string words = sentence(refusal, move);
    // The source stands in for a sentence.
    const std::string source = words.empty() ? quoted(statement->span) : "";
    return with_sentence(
        placed(what_fails(refusal, source), statement->rule == abi::absent ? move.rule : statement->rule,
               statement->span),
        words);
  }

  [[nodiscard]] std::string what_fails(const Refusal& refusal, const std::string& source) const {
    const model::Statement& statement = *refusal.statement;
    const std::string rule = source.empty() ? tr("the rule") : source;
    if (const auto* require = as<model::Require>(statement)) {
      const std::string text = with_numbers(tr("{} breaks {}", move_, rule), *require->condition, refusal);
      return refusal.cells.empty() ? text : tr("{}, because of {}", text, names(refusal.cells));
    }
    if (const auto* say = as<model::Say>(statement))
      return tr("{} lacks the word `{}`", move_, description_.words[say->label - 1]);
    return match(
        *as<model::Choose>(statement),
        [&](const model::FromCells& it) { return missed_cell(it, refusal, source); },
        [&](const model::FromNumbers&) {
          const auto [low, high] = refusal.numbers;
          return text_.cells.empty() ? tr("{} needs a number from {} to {}", move_, low, high)
                                     : tr("{} needs a number from {} to {} after `=`", move_, low, high);
        },
        [&](const model::FromLabels& it) {
          if (text_.label != 0) return tr("{} does not fit {}", move_, rule);
          std::vector<std::string> labels;
          for (const auto& one : it.labels)
            labels.push_back(game::move_label(description_, game::Move{0, one.label}));
          return text_.cells.empty() ? tr("{} needs one of {}", move_, listed(labels))
                                     : tr("{} needs one of {} after `=`", move_, listed(labels));
        },
        [&](const model::FromShapes&) {
          return source.empty() ? tr("{} is not one of the shapes", move_)
                                : tr("{} is not one of the shapes in {}", move_, source);
        });
  }

  [[nodiscard]] std::string missed_cell(const model::FromCells& from, const Refusal& refusal,
                                        const std::string& source) const {
    const std::string offered = with_numbers(names(refusal.cells), *from.cells, refusal);
    const std::string rule = source.empty() ? tr("the rule") : source;
    const std::size_t taken = refusal.cells_taken;
    if (text_.cells.empty()) return tr("{} needs a cell for {}, which allows {}", move_, rule, offered);
    if (taken >= text_.cells.size())
      return tr("{} needs one more cell for {}, which allows {}", move_, rule, offered);
    if (taken > 0) {
      const std::string to = name(text_.cells[taken]);
      const std::string start = name(text_.cells[taken - 1]);
      return source.empty()
                 ? tr("{} cannot be reached from {}, which leads to {}", to, start, offered)
                 : tr("{} cannot be reached from {} by {}, which leads to {}", to, start, source, offered);
    }
    const std::string first = with_piece(text_.cells[0]);
    const std::string text =
        source.empty() ? tr("{} cannot be chosen", first) : tr("{} does not fit {}", first, source);
    if (refusal.cells.count() > most_cells_named) return text;
    return source.empty() ? tr("{}; the rule allows {}", text, offered)
                          : tr("{}, which allows {}", text, offered);
  }

  const model::Game& game_;
  const abi::Description& description_;
  interpret::Position position_;
  const std::uint64_t* history_;
  std::string move_;
  Text text_;
};

}  // namespace

std::string refusal(const model::Game& game, const std::uint64_t* state, const std::uint64_t* history,
                    const std::string& move) {
  return Explainer(game, state, history, move).explain();
}

std::string likeliest_refusal(const model::Game& game, const std::uint64_t* state,
                              const std::uint64_t* history, const std::vector<std::string>& moves) {
  std::optional<std::pair<Progress, std::string>> best;
  for (const std::string& move : moves) {
    Explainer explainer(game, state, history, move);
    std::string reason = explainer.explain();
    if (!best || explainer.reached > best->first) best.emplace(explainer.reached, std::move(reason));
  }
  return best ? best->second : "";
}

}  // namespace gamec::explain
