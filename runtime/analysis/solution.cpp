#include "analysis/solution.h"

#include <fmt/format.h>

#include "game/chance.h"
#include "game/text.h"
#include "search/stakes.h"

namespace gamec::analysis {

bool is_duel(const abi::Description& description) {
  return description.players.size() == 2 && !description.one_side && !game::has_chance(description);
}

std::string moves_text(std::uint64_t count) { return fmt::format("{} move{}", count, count == 1 ? "" : "s"); }

std::string value_text(const abi::Description& description, const solver::Value& value) {
  if (value.outcome == 0) return is_duel(description) ? "a draw" : "nobody can force a win";
  const bool is_loss = value.outcome == game::all_lose;
  const std::vector<std::string> names =
      is_loss ? description.players : winners_of(description, value.outcome);
  const bool is_one = names.size() == 1;
  const std::string who = game::join(names, " and ");
  if (value.distance == 0) return who + (is_one ? " has " : " have ") + (is_loss ? "lost" : "won");
  return who + (is_loss ? " lose" : " win") + (is_one ? "s" : "") +
         (value.is_quickest ? " in " : " within ") + moves_text(value.distance);
}

std::string expectation_text(const abi::Description& description, const solver::Expectation& expectation) {
  std::vector<std::string> parts;
  for (std::size_t player = 0; player < description.players.size(); ++player) {
    parts.push_back(
        fmt::format("{} wins {:.2f}%", description.players[player], 100 * expectation.odds[player]));
    if (search::has_stakes(description))
      parts.back() += fmt::format(" for a mean payoff of {:+.4f}", expectation.payoffs[player]);
  }
  return game::join(parts, ", ");
}

std::string result_text(const abi::Description& description, const solver::Solution& solution) {
  if (!solution.value)
    return fmt::format("unknown. Nobody can force a win within {}.", moves_text(solution.no_win_within));
  return (solution.openings.empty() ? "the game is already over: " : "") +
         value_text(description, *solution.value) +
         (solution.expectation ? ". With best play " + expectation_text(description, *solution.expectation)
                               : "") +
         ".";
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
