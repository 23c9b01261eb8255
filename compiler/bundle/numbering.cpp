#include "bundle/numbering.h"

#include <fmt/format.h>

#include <map>
#include <stdexcept>

#include "base/limits.h"
#include "model/parts.h"

namespace gamec::bundle {
namespace {

// The labels of the numbers that a move can choose. The range is empty if it can choose none.
Range number_labels(const model::Move& move) {
  Range found = {GAMEC_LABEL_ZERO + limits::number, 0};
  const auto include = [&](std::int64_t low, std::int64_t high) {
    if (low <= high) found = found.joined({low, high});
  };
  const auto note = [&](const model::Statement& statement) {
    if (const auto* numbers = as_choice<model::FromNumbers>(statement)) {
      include(GAMEC_LABEL_ZERO + std::max(numbers->first->range.low, -limits::number),
              GAMEC_LABEL_ZERO + std::min(numbers->last->range.high, limits::number));
    } else if (const auto* words = as_choice<model::FromLabels>(statement)) {
      for (const auto& one : words->labels) {
        if (one.label >= GAMEC_LABEL_FIRST_NUMBER) include(one.label, one.label);
      }
    }
  };
  for (const model::Block& body : move.bodies) for_each_statement(body, note);
  return found;
}

std::vector<api::Form> forms_of(const model::Game& game) {
  std::map<std::pair<std::int64_t, std::uint32_t>, Range> runs;  // by the count of cells, and the label
  for (const model::Move& move : game.moves) {
    for (const std::uint32_t label : move.text.labels) {
      const Range run = label == GAMEC_LABEL_ZERO ? number_labels(move) : Range{label, label};
      for (std::int64_t cells = move.text.cells.low; cells <= move.text.cells.high; ++cells) {
        if (run.low > run.high || (cells == 0 && label == 0)) continue;
        Range& known = runs.try_emplace({cells, label}, run).first->second;
        known = known.joined(run);
      }
    }
  }
  std::vector<api::Form> forms;
  forms.reserve(runs.size());
  for (const auto& [key, run] : runs) {
    forms.push_back({static_cast<int>(key.first), static_cast<std::uint32_t>(run.low),
                     static_cast<std::uint32_t>(run.high)});
  }
  return forms;
}

}  // namespace

api::Numbering action_numbering(const driver::Program& program, ActionStyle style) {
  api::Numbering numbering{forms_of(program.game())};
  const std::int32_t whole = api::Actions(program.description(), numbering).count();
  if (style == ActionStyle::whole && whole == 0) {
    throw std::invalid_argument(tr(
        "this game's whole moves need more than {} action numbers; use --actions parts", api::most_actions));
  }
  numbering.in_parts = style == ActionStyle::parts ||
                       (style == ActionStyle::automatic && (whole == 0 || whole > most_whole_actions));
  return numbering;
}

}  // namespace gamec::bundle
