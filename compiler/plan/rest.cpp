#include "plan/rest.h"

#include "base/costs.h"
#include "i18n/tr.h"
#include "model/parts.h"

namespace gamec::plan {
namespace {

struct Survey {
  Labels labels;
  bool chooses_labels = false;
  std::string_view obstacle;

  explicit Survey(const Rest& rest) {
    for (const Rest* part = &rest; part != nullptr && obstacle.empty(); part = part->then) {
      model::for_each_statement(part->statements, [&](const model::Statement& statement) {
        if (const auto* say = as<model::Say>(statement)) labels.insert(say->label);
        if (obstacle.empty() && as_effect<model::Weigh>(statement) != nullptr)
          obstacle = translatable("the odds are worked out later");
        if (const auto* choice = as<model::Choose>(statement); choice != nullptr && obstacle.empty())
          note(*choice);
      });
      if (obstacle.empty() && part->end_of_pass != nullptr)
        obstacle = translatable("another pass of a `repeat` may follow");
    }
    if (obstacle.empty() && labels.size() > costs::most_unrolled_labels)
      obstacle = translatable("too many words can follow for a family each");
  }

  void note(const model::Choose& choice) {
    match(
        choice, [&](const model::FromCells&) { obstacle = translatable("another cell is chosen later"); },
        [&](const model::FromNumbers&) { obstacle = translatable("a number is chosen later"); },
        [&](const model::FromShapes&) { obstacle = translatable("a shape is chosen later"); },
        [&](const model::FromLabels& it) {
          chooses_labels = true;
          for (const auto& one : it.labels) labels.insert(one.label);
        });
  }
};

}  // namespace

std::optional<Labels> final_labels(const Rest& rest, bool has_text) {
  Survey survey(rest);
  if (!survey.obstacle.empty() || (survey.chooses_labels && !has_text)) return std::nullopt;
  return std::move(survey.labels);
}

std::string_view why_not_final(const Rest& rest) {
  const std::string_view obstacle = Survey(rest).obstacle;
  return obstacle.empty() ? translatable("a word is chosen later, in a look-ahead") : obstacle;
}

}  // namespace gamec::plan
