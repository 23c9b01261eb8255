// The solver and the proof of symmetry, on random programs over the whole language.
#include <algorithm>
#include <set>

#include "differential/support/agreement.h"
#include "differential/support/random_game.h"
#include "driver/library.h"
#include "game/match.h"
#include "search/random.h"
#include "service/symmetries.h"
#include "solver/goal.h"
#include "solver/solver.h"
#include "support/catch.h"

namespace gamec::testing {
namespace {

std::uint64_t share_of(std::uint64_t all) {
  if (std::getenv("GAMEC_TEST_ALL") != nullptr) return all;
  return all / (std::getenv("GAMEC_SANITIZED") != nullptr ? 100 : 20);
}

struct TooLarge {};

// With no table, order or symmetry.
bool can_force(game::Match& match, solver::Goal goal, std::uint32_t within, int& moves_left) {
  if (const auto& verdict = match.verdict()) return solver::fulfils(verdict->outcome, goal);
  if (within == 0) return false;
  const bool attacks = match.decider() != abi::chance && game::wins(goal, match.decider());
  for (const game::Move& move : std::vector(match.moves())) {
    if (--moves_left < 0) throw TooLarge();
    match.play(move);
    const bool wins = can_force(match, goal, within - 1, moves_left);
    match.undo();
    if (wins == attacks) return wins;
  }
  return !attacks;
}

// The quickest forced result, or else none, with the depth to which a few thousand moves settle that.
solver::Value plain_value(game::Match match) {
  constexpr std::uint32_t deepest = 30;
  int moves_left = 3000;
  std::uint32_t depth = 1;
  try {
    for (; depth <= deepest; ++depth) {
      for (const solver::Goal goal : solver::basic_goals(match.description())) {
        if (can_force(match, goal, depth, moves_left)) return {goal, depth};
      }
    }
  } catch (const TooLarge&) {  // NOLINT(bugprone-empty-catch): the depth before is settled
  }
  return {0, depth - 1};
}

// The result, and the positions that the moves lead to, each as a map would move it.
auto future_of(const game::Cursor& cursor, const search::CellMap* map) {
  const abi::Description& description = cursor.description();
  game::MoveList moves;
  const std::int64_t verdict = cursor.list(moves).verdict;
  std::multiset<game::State> next;
  for (std::size_t index = 0; index < moves.size(); ++index) {
    game::Cursor after = cursor;
    after.play(moves[index]);
    next.insert(map == nullptr ? after.state() : search::image_of(description, after.state(), *map));
  }
  return std::pair(verdict, next);
}

// False if no symmetry was proved.
bool check_symmetries(driver::Program& program, const backend::Execution& execution, int moves) {
  const std::vector<search::CellMap> maps = service::proved_symmetries(program);
  if (maps.empty()) return false;
  const abi::Description& description = program.description();
  try {
    game::Match match(description, program.engine(execution));
    for (search::Random random(1); !match.over() && moves > 0; --moves) {
      match.play(game::Move(match.moves()[random.below(match.moves().size())]));
      const search::CellMap& map = maps[random.below(maps.size())];
      game::Cursor image = match.cursor();
      image.return_to(search::image_of(description, match.state(), map));
      REQUIRE((future_of(match.cursor(), &map) == future_of(image, nullptr)));
    }
  } catch (const game::Fault&) {  // NOLINT(bugprone-empty-catch): random rules may go wrong
  }
  return true;
}

}  // namespace

TEST_CASE("the solver agrees with a plain search on random programs", "[solving]") {
  std::uint64_t compared = 0;
  std::uint64_t decided = 0;
  std::uint64_t symmetrical = 0;
  for (std::uint64_t seed = 0; seed < share_of(2000); ++seed) {
    const std::string text = random_game(seed);
    CAPTURE(seed, text);
    const std::unique_ptr<Loaded> loaded = Loaded::from_text(text);
    if (loaded->program == nullptr || loaded->program->description().board.cells.size() > 30) continue;
    driver::Program& program = *loaded->program;
    const abi::Description& description = program.description();
    symmetrical += check_symmetries(program, {.interpret = true}, 12) ? 1 : 0;
    if (description.has_secrets || solver::has_shared_wins(description)) continue;
    try {
      const game::Match match(description, program.engine({.interpret = true}));
      const solver::Value expected = match.over() ? solver::Value() : plain_value(match);
      if (expected.distance == 0) continue;
      const solver::Solution solution = solver::solve(description, match.engine(), description.start,
                                                      {.bytes = 1 << 20,
                                                       .depth = expected.distance,
                                                       .counts_drawing_limit = true,
                                                       .symmetries = service::proved_symmetries(program)});
      CHECK(solution.value.value_or(solver::Value()) == (expected.outcome != 0 ? expected : solver::Value()));
      ++compared;
      decided += expected.outcome != 0 ? 1 : 0;
    } catch (const game::Fault&) {
      continue;  // whether one is met depends on the order of the moves
    }
  }
  CHECK(compared >= share_of(200));
  CHECK(decided >= share_of(20));
  CHECK(symmetrical >= share_of(40));
}

TEST_CASE("a symmetry of a library game takes the moves of a position to those of its image", "[solving]") {
  const std::vector<driver::LibraryGame> games = driver::library_games();
  const std::size_t stride = 100 / share_of(100);
  std::size_t symmetrical = 0;
  for (std::size_t index = 0; index < games.size(); index += stride) {
    CAPTURE(games[index].about.id);
    const Loaded loaded({games[index].path.string()});
    symmetrical += check_symmetries(*loaded.program, {.quick = true}, 60) ? 1 : 0;
  }
  CHECK(symmetrical > 0);
}

}  // namespace gamec::testing
