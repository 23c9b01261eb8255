#include "explain/grounds.h"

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
    holders.push_back(game::player_called(game.description, player));
    cells |= terms.culprits(rule.conditions[player], false, {&position});
  }
  std::vector<std::string> clauses;
  if (rule.conditions.empty()) {
    clauses.push_back(tr("{} moves have been made, which is the option `move_limit`", game.move_limit));
  } else {
    const std::string sentence = written.declaration.comment().shown();
    const std::string subject = sentence.empty() ? quoted(written.condition) : tr("the rule");
    std::string clause = std::ssize(holders) == game.players()
                             ? tr("{} holds", subject)
                             : tr("{} holds for {}", subject, listed_and(holders));
    if (!cells.empty()) clause = tr("{}, at {}", clause, cell_names(game.description, cells));
    clauses.push_back(with_sentence(clause, sentence));
  }
  std::vector<std::string> scores;
  for (int player = 0; player < std::ssize(rule.scores); ++player) {
    scores.push_back(game::player_called(game.description, player) + " " +
                     std::to_string(terms.number(rule.scores[player], {&position})));
  }
  if (!scores.empty()) clauses.push_back(tr("the scores are {}", listed(scores)));
  return clauses;
}

}  // namespace gamec::explain
