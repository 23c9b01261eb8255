#include "analysis/solution.h"

#include <fmt/format.h>

#include "game/chance.h"
#include "game/text.h"
#include "game/wording.h"
#include "search/stakes.h"

namespace gamec::analysis {

bool is_duel(const abi::Description& description) {
  return description.players.size() == 2 && !description.one_side && !game::has_chance(description);
}

std::string moves_text(std::uint64_t count) { return tr_n("{} move", "{} moves", count, count); }

std::string value_text(const abi::Description& description, const solver::Value& value) {
  if (value.outcome == 0) return is_duel(description) ? tr("a draw") : tr("nobody can force a win");
  const bool is_loss = value.outcome == game::all_lose;
  const std::vector<std::string> names =
      is_loss ? description.players : winners_of(description, value.outcome);
  const std::size_t count = names.size();
  const std::string who = game::side_called(description, names);
  if (value.distance == 0)
    return is_loss ? tr_n("{} has lost", "{} have lost", count, who)
                   : tr_n("{} has won", "{} have won", count, who);
  const std::string moves = moves_text(value.distance);
  if (value.is_quickest)
    return is_loss ? tr_n("{} loses in {}", "{} lose in {}", count, who, moves)
                   : tr_n("{} wins in {}", "{} win in {}", count, who, moves);
  return is_loss ? tr_n("{} loses within {}", "{} lose within {}", count, who, moves)
                 : tr_n("{} wins within {}", "{} win within {}", count, who, moves);
}

std::string expectation_text(const abi::Description& description, const solver::Expectation& expectation) {
  std::vector<std::string> parts;
  for (std::size_t player = 0; player < description.players.size(); ++player) {
    parts.push_back(tr("{} wins {}%", game::player_called(description, player),
                       fmt::format("{:.2f}", 100 * expectation.odds[player])));
    if (search::has_stakes(description))
      parts.back() =
          tr("{} for a mean payoff of {}", parts.back(), fmt::format("{:+.4f}", expectation.payoffs[player]));
  }
  return listed(parts);
}

std::string result_text(const abi::Description& description, const solver::Solution& solution) {
  if (!solution.value)
    return tr("unknown. Nobody can force a win within {}.", moves_text(solution.no_win_within));
  std::string value = value_text(description, *solution.value);
  if (solution.openings.empty()) value = tr("the game is already over: {}", value);
  return solution.expectation
             ? tr("{}. With best play {}.", value, expectation_text(description, *solution.expectation))
             : tr_as("a sentence", "{}.", value);
}

std::vector<std::string> line_texts(const abi::Description& description, const solver::Solution& solution) {
  std::vector<std::string> texts;
  for (const game::Move& move : solution.line) texts.push_back(game::move_text(description, move));
  return texts;
}

std::vector<std::string> winners_of(const abi::Description& description, game::Outcome outcome) {
  std::vector<std::string> names;
  for (int player = 0; player < std::ssize(description.players); ++player) {
    if (game::wins(outcome, player)) names.push_back(description.players[player]);
  }
  return names;
}

}  // namespace gamec::analysis
