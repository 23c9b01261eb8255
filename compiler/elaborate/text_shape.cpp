#include "elaborate/text_shape.h"

#include "abi/engine.h"
#include "base/limits.h"
#include "i18n/tr.h"
#include "model/parts.h"

namespace gamec::elaborate {
namespace {

// The texts written so far, over all ways of reaching a statement.
struct Partial {
  model::TextShape shape{.labels = {0}};
  bool may_be_blank = true;
  std::int64_t most_before_shape = abi::absent;
  std::int64_t most_in_order = 0;  // cells chosen one by one, in any way of running the move
  bool cells_closed = false;       // a choice of varying length took all the cells that remain
};

void follow(const model::Block& block, Partial& text, Diagnostics& diagnostics);

void add_cells(const model::Statement& statement, Range count, Partial& text, Diagnostics& diagnostics) {
  if (text.cells_closed) {
    diagnostics.error(
        "ambiguous-text", statement.span,
        tr("a cell cannot be chosen after a choice of several cells or a `repeat` over a range"),
        tr("the move's text could be read in two ways; choose this cell first, or in a stage of its own"));
  }
  text.shape.cells = (text.shape.cells + count).least({limits::move_cells + 1, limits::move_cells + 1});
  text.may_be_blank = false;
}

void add_labels(const model::Statement& statement, Partial& text, Diagnostics& diagnostics) {
  if (text.shape.labels != std::set<std::uint32_t>{0}) {
    diagnostics.error("two-words", statement.span,
                      tr("this move may already have a word or number, and its text holds only one"),
                      tr("make the second choice a move of its own, with a `stage`"));
  }
  text.shape.labels.clear();
  text.may_be_blank = false;
  if (const auto* say = as<model::Say>(statement)) text.shape.labels.insert(say->label);
  if (as_choice<model::FromNumbers>(statement) != nullptr) text.shape.labels.insert(GAMEC_LABEL_ZERO);
  if (const auto* list = as_choice<model::FromLabels>(statement)) {
    for (const auto& [value, label] : list->labels)
      text.shape.labels.insert(label >= GAMEC_LABEL_FIRST_NUMBER ? std::uint32_t{GAMEC_LABEL_ZERO} : label);
  }
}

void merge(Partial& text, const Partial& other) {
  text.shape.cells = text.shape.cells.joined(other.shape.cells);
  text.shape.labels.insert(other.shape.labels.begin(), other.shape.labels.end());
  text.may_be_blank = text.may_be_blank || other.may_be_blank;
  text.cells_closed = text.cells_closed || other.cells_closed;
  text.most_before_shape = std::max(text.most_before_shape, other.most_before_shape);
  text.most_in_order = std::max(text.most_in_order, other.most_in_order);
}

void follow_repeat(const model::Repeat& repeat, Partial& text, Diagnostics& diagnostics) {
  const Range passes = {std::clamp<std::int64_t>(repeat.least->range.low, 0, repeat.most_passes()),
                        repeat.most_passes()};
  Partial once = text;
  follow(repeat.body, once, diagnostics);
  const Range each = {once.shape.cells.low - text.shape.cells.low,
                      once.shape.cells.high - text.shape.cells.high};
  if (passes.high > 1) {
    // A second pass would meet what the first one wrote.
    for_each_statement(repeat.body, [&](const model::Statement& inner) {
      Partial again = once;
      const auto* choice = as<model::Choose>(inner);
      if (choice != nullptr && is<model::FromCells, model::FromShapes>(*choice)) {
        add_cells(inner, {0, 0}, again, diagnostics);
      } else if (is<model::Choose, model::Say>(inner)) {
        add_labels(inner, again, diagnostics);
      }
    });
  }
  const Range cells = text.shape.cells + (each * passes);
  if (passes.low == 0) merge(once, text);
  text = once;
  text.shape.cells = cells.least({limits::move_cells + 1, limits::move_cells + 1});
  text.cells_closed = text.cells_closed || repeat.most != nullptr;
  if (passes.high > 1 && each.high > 0) text.most_in_order = std::max(text.most_in_order, cells.high);
}

void follow_choice(const model::Statement& statement, Partial& text, Diagnostics& diagnostics) {
  match(
      *as<model::Choose>(statement),
      [&](const OneOf<model::FromNumbers, model::FromLabels> auto&) {
        add_labels(statement, text, diagnostics);
      },
      [&](const model::FromCells&) {
        add_cells(statement, {1, 1}, text, diagnostics);
        text.most_in_order = std::max(text.most_in_order, text.shape.cells.high);
      },
      [&](const model::FromShapes& list) {
        Range sizes = {limits::number, 0};
        for (const CellSet& shape : *list.shapes) sizes = sizes.joined({shape.count(), shape.count()});
        text.most_before_shape = std::max(text.most_before_shape, text.shape.cells.high);
        add_cells(statement, sizes, text, diagnostics);
        text.cells_closed = true;
      });
}

void follow(const model::Block& block, Partial& text, Diagnostics& diagnostics) {
  for (const model::Statement& statement : block) {
    match(
        statement, [](const OneOf<model::Require, model::Assign, model::Effect> auto&) {},
        [&](const model::Choose&) { follow_choice(statement, text, diagnostics); },
        [&](const model::Say&) { add_labels(statement, text, diagnostics); },
        [&](const model::Repeat& repeat) { follow_repeat(repeat, text, diagnostics); },
        [&](const model::Branch& branch) {
          Partial other = text;
          follow(branch.then, text, diagnostics);
          follow(branch.otherwise, other, diagnostics);
          merge(text, other);
        });
  }
}

}  // namespace

model::TextShape text_shape(const std::vector<model::Block>& bodies, const model::NamedRule& rule,
                            Diagnostics& diagnostics) {
  std::vector<Partial> texts(bodies.size());
  for (std::size_t i = 0; i < bodies.size(); ++i) {
    follow(bodies[i], texts[i], diagnostics);
    merge(texts[0], texts[i]);
  }
  if (texts[0].may_be_blank) {
    diagnostics.error("move-without-text", rule.span,
                      tr("the move `{}` can be made without choosing or saying anything", rule.name),
                      tr("a player needs something to type: add `say \"{}\"`", rule.name));
  }
  if (texts[0].shape.cells.high > limits::move_cells) {
    diagnostics.error("move-too-long", rule.span,
                      tr("the move `{}` can choose more than {} cells", rule.name, limits::move_cells),
                      tr("bound its `repeat` with `min`, or make each choice a move of its own"));
  }
  if (texts[0].most_in_order <= texts[0].most_before_shape + 1)
    texts[0].shape.shape_after = static_cast<int>(texts[0].most_before_shape);
  return texts[0].shape;
}

}  // namespace gamec::elaborate
