#include "workbench/leaks.h"

#include <algorithm>
#include <iterator>
#include <map>
#include <random>

#include "driver/program.h"
#include "game/error.h"
#include "game/match.h"
#include "game/text.h"
#include "i18n/tr.h"

namespace gamec::workbench {
namespace {

constexpr int most_games = 200;
constexpr std::size_t longest_probe = 200;
constexpr std::int64_t work_on_leaks =
    1'000'000;  // the interpreter goes cell by cell for each move that it lists
constexpr std::size_t longest_example = 12;

struct Case {
  std::vector<std::string> moves;
  std::string text;
  int player = 0;
  bool is_legal = false;
};

// The shortest case for each rule, by its index in Game::moves.
using Cases = std::map<std::uint32_t, Case>;

void compare(const game::Match& match, const std::vector<std::string>& played, Cases& cases) {
  const std::vector<game::Move>& seen = match.known_to(match.decider()).moves();
  for (const bool is_legal : {false, true}) {
    std::vector<game::Move> odd;
    std::ranges::set_difference(is_legal ? match.moves() : seen, is_legal ? seen : match.moves(),
                                std::back_inserter(odd), game::listed_before);
    for (const game::Move& move : odd) {
      const auto known = cases.find(game::rule_of(move));
      if (known != cases.end() && known->second.moves.size() <= played.size()) continue;
      cases[game::rule_of(move)] = {played, match.text(move), match.decider(), is_legal};
    }
  }
}

Cases find_cases(driver::Program& program) {
  Cases cases;
  std::mt19937_64 random(0);  // NOLINT(cert-msc*): a file always gets the same warnings
  const abi::Description& description = program.description();
  const std::int64_t lists = description.history_entry_words == 0 ? 2 : 5;
  std::int64_t size = std::ssize(description.board.cells);
  for (const abi::Slot& slot : description.schema.slots) size += slot.has(abi::Axis::item) ? slot.copies : 0;
  std::int64_t credit = work_on_leaks / lists / size;
  for (int games = 0; games < most_games && credit > 0; ++games) {
    try {
      game::Match match(description, program.engine({.interpret = true}));
      for (std::vector<std::string> played; !match.over() && played.size() < longest_probe && credit > 0;) {
        credit -= std::ssize(match.moves());
        if (match.decider() != abi::chance) compare(match, played, cases);
        const game::Move move = match.moves()[random() % match.moves().size()];
        played.push_back(match.text(move));
        match.play(move);
      }
    } catch (const game::Fault&) {
      continue;  // that is for `check --deep` to report
    }
  }
  return cases;
}

std::string example(const std::vector<std::string>& moves) {
  if (moves.empty()) return tr("in the first position");
  if (moves.size() > longest_example) return tr("after {} random moves", moves.size());
  return tr_as("some moves", "after {}", game::join(moves, " "));
}

}  // namespace

void warn_of_leaks(driver::Program& program) {
  const model::Game& game = program.game();
  if (std::ranges::all_of(game.views, [](const model::Block& view) { return view.empty(); })) return;
  for (const auto& [index, found] : find_cases(program)) {
    const model::NamedRule& rule = game.rules[game.moves[index].rule];
    const std::string& player = game.description.players[found.player];
    const std::string when = example(found.moves);
    const std::string surprise = found.is_legal
                                     ? tr("{}, `{}` is legal but does not look it", when, found.text)
                                     : tr("{}, `{}` looks legal but is not", when, found.text);
    program.diagnostics().warning(
        "move-tells-secret", rule.span,
        tr("whether `{}` is legal depends on what the view hides from {}", rule.name, player),
        tr("{}, so trying it tells a secret; allow just the moves that look legal, and let the "
           "secret decide what they do",
           surprise));
  }
}

}  // namespace gamec::workbench
