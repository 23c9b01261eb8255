#include "workbench/test_boards.h"

#include <fmt/format.h>

#include "draw/text_board.h"
#include "explain/wording.h"
#include "game/position.h"
#include "i18n/tr.h"

namespace gamec::workbench {
namespace {

std::string drawing(const draw::Scene& scene) {
  std::string text;
  for (const std::string& line : draw::text_board(scene, false))
    text += "    " + line.substr(0, line.find_last_not_of(' ') + 1) + "\n";
  return text;
}

}  // namespace

std::string board_text(const abi::Description& description, const game::State& state) {
  return drawing({description, state}) + "    " + game::position_text(description, state) + "\n";
}

std::string boards_that_differ(const abi::Description& description, const game::State& expected,
                               const game::State& found) {
  std::string differences;
  std::vector<int> marks;
  for (const abi::Cell& cell : description.board.cells) {
    const std::string wanted = explain::occupant_text(description, expected, cell.bit);
    const std::string standing = explain::occupant_text(description, found, cell.bit);
    if (wanted == standing) continue;
    marks.push_back(cell.bit);
    differences += "  " + tr("{}: expected {}, found {}", cell.name, wanted, standing) + "\n";
  }
  if (marks.empty()) return {};
  return fmt::format("  {}\n{}  {}\n{}{}", tr("expected:"), drawing({description, expected, {}, marks}),
                     tr("found:"), drawing({description, found, {}, marks}), differences);
}

}  // namespace gamec::workbench
