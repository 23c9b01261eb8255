#include "driver/test_boards.h"

#include <fmt/format.h>

#include "game/position.h"

namespace gamec::driver {
namespace {

std::string occupant_text(const abi::Description& description, const std::optional<game::Occupant>& piece) {
  return piece ? game::player_name(description, piece->owner) + " " + description.pieces[piece->piece].name
               : "nothing";
}

}  // namespace

std::string board_text(const abi::Description& description, const game::State& state) {
  return "  " + game::position_text(description, state) + "\n";
}

std::string boards_that_differ(const abi::Description& description, const game::State& expected,
                               const game::State& found) {
  std::string differences;
  for (const abi::Cell& cell : description.board.cells) {
    const auto wanted = game::occupant(description, expected, cell.bit);
    const auto standing = game::occupant(description, found, cell.bit);
    if (wanted == standing) continue;
    differences += fmt::format("  {}: expected {}, found {}\n", cell.name, occupant_text(description, wanted),
                               occupant_text(description, standing));
  }
  if (differences.empty()) return {};
  return "  expected" + board_text(description, expected) + "  found" + board_text(description, found) +
         differences;
}

}  // namespace gamec::driver
