#include "explain/grounds.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "explain/wording.h"
#include "interpret/interpreter.h"

namespace gamec::explain {

std::vector<std::string> grounds(const model::Game& game, const std::uint64_t* state,
                                 const std::uint64_t* history, int end, const WrittenEnd& written) {
  const model::End& rule = game.ends[end];
  const interpret::Position position(game, state);
  interpret::Evaluator terms(game, history);
  terms.blocked = interpret::is_blocked(game, position, history);
  std::vector<std::string> holders;
  CellSet cells;
  for (int player = 0; player < std::ssize(rule.conditions); ++player) {
    if (terms.number(rule.conditions[player], {&position}) == 0) continue;
    holders.push_back(game.description.players[player]);
    cells |= terms.culprits(rule.conditions[player], false, {&position});
  }
  std::vector<std::string> clauses;
  if (rule.conditions.empty()) {
    clauses.push_back(
        fmt::format("{} moves have been made, which is the option `move_limit`", game.move_limit));
  } else {
    clauses.push_back(fmt::format(
        "{} holds{}{}", quoted(written.condition),
        std::ssize(holders) == game.players() ? "" : fmt::format(" for {}", fmt::join(holders, " and ")),
        cells.empty() ? "" : ", at " + cell_names(game.description, cells)));
    if (const std::string comment = written.declaration.comment(); !comment.empty())
      clauses.back() += ": " + comment;
  }
  std::vector<std::string> scores;
  for (std::size_t player = 0; player < rule.scores.size(); ++player)
    scores.push_back(fmt::format("{} {}", game.description.players[player],
                                 terms.number(rule.scores[player], {&position})));
  if (!scores.empty()) clauses.push_back(fmt::format("the scores are {}", fmt::join(scores, ", ")));
  return clauses;
}

}  // namespace gamec::explain
