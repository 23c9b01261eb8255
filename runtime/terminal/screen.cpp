#include "terminal/screen.h"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "draw/captions.h"
#include "draw/text_board.h"
#include "draw/typeset.h"
#include "game/text.h"

namespace gamec::terminal {
namespace {

constexpr int gutter = 2;
constexpr int narrowest_panel = 24;

class Panel {
 public:
  Panel(const draw::Scene& scene, Display display)
      : scene_(scene), description_(scene.description), display_(display) {}

  void add(const std::string& text, const std::string& indent = {}) {
    std::vector<std::string> parts =
        game::split(draw::wrapped(game::printable(text), display_.width - draw::width_of(indent)), '\n');
    parts.pop_back();
    for (const std::string& part : parts) lines.push_back(indent + part);
  }

  void add_player(int player, const std::string& remark, bool to_move) {
    const std::string name = game::printable(game::player_called(description_, player));
    const std::string piece =
        description_.pieces.size() == 1 && !description_.board.is_absent ? token({player, 0}) + " " : "";
    const std::string shown = to_move && display_.colour ? "\033[1m" + name + "\033[0m" : name;
    lines.push_back((to_move ? "> " : "  ") + piece + shown + remark);
    if (description_.pieces.size() > 1) add_key(player);
    add_state(player, "    ");
  }

  void add_state(std::optional<int> player, const std::string& indent) {
    for (const std::string& line : draw::state_captions(scene_, player, 2 * display_.width))
      add(line, indent);
  }

  [[nodiscard]] bool has_pieces(int owner, std::optional<int> kind = {}) const {
    return std::ranges::any_of(description_.board.cells, [&](const abi::Cell& cell) {
      const auto piece = game::occupant(description_, scene_.state, cell.bit);
      return piece && piece->owner == owner && kind.value_or(piece->piece) == piece->piece;
    });
  }

  std::vector<std::string> lines;

 private:
  [[nodiscard]] std::string token(game::Occupant piece) const {
    return draw::text_piece(description_, piece, display_.colour);
  }

  // The kinds that the player has on the board.
  void add_key(int player) {
    std::string line;
    for (int kind = 0; kind < std::ssize(description_.pieces); ++kind) {
      if (!has_pieces(player, kind)) continue;
      const std::string entry = "  " + token({player, kind}) + " " +
                                game::printable(description_.about.called(description_.pieces[kind].name));
      if (!line.empty() && draw::width_of(line + entry) + 2 > display_.width)
        lines.push_back("  " + std::exchange(line, {}));
      line += entry;
    }
    if (!line.empty()) lines.push_back("  " + line);
  }

  const draw::Scene& scene_;
  const abi::Description& description_;
  Display display_;
};

std::vector<std::string> panel_lines(const game::Sight& sight, const draw::Scene& scene, Display display,
                                     const std::vector<std::string>& seats) {
  const abi::Description& description = sight.description();
  Panel panel(scene, display);
  const std::vector<std::int64_t> scores = sight.scores();
  const int players = static_cast<int>(description.players.size());
  for (int player = 0; player < players; ++player) {
    std::string remark = seats.empty() || seats[player].empty() ? "" : " (" + seats[player] + ")";
    if (!scores.empty()) remark += tr("  score {}", scores[player]);
    panel.add_player(player, remark, !sight.over() && sight.decider() == player);
  }
  if (panel.has_pieces(players)) panel.add_player(players, "", false);
  panel.lines.emplace_back();
  if (const std::string& stage = game::stage(description, scene.state).name;
      stage != "main" && !sight.over()) {
    panel.add(tr_as("beside the board", "stage {}", description.about.called(stage)), "  ");
  }
  panel.add_state({}, "  ");
  if (const std::size_t plies = sight.plies(); plies > 0) {
    panel.add(tr("move {}: {} {}", plies, game::player_called(description, sight.decider_of(plies - 1)),
                 sight.text_of(plies - 1)),
              "  ");
  }
  if (const game::Knowledge* known = sight.partial()) {
    const int seat = known->seat();
    panel.add(tr("as {} sees it",
                 seat == game::onlooker ? tr("an onlooker") : game::player_called(description, seat)),
              "  ");
  }
  for (const std::string& note : draw::text_board_notes(description, display.colour))
    panel.lines.push_back("  " + note);
  if (panel.lines.back().empty()) panel.lines.pop_back();
  return panel.lines;
}

}  // namespace

std::string screen(const game::Sight& sight, Display display, const std::vector<int>& marks,
                   const std::vector<std::string>& seats) {
  draw::Scene scene = draw::scene_of(sight);
  scene.marks = marks;
  if (!marks.empty()) scene.last_move.clear();
  std::vector<std::string> lines = draw::text_board(scene, display.colour);
  int indent = lines.empty() ? 0 : draw::width_of(lines.front()) + gutter;
  const int width = display.width;

  const bool fits_beside = lines.empty() || width - indent >= narrowest_panel;
  std::size_t row = fits_beside ? 0 : lines.size() + 1;
  if (!fits_beside) indent = 0;
  display.width -= indent;
  for (const std::string& text : panel_lines(sight, scene, display, seats)) {
    lines.resize(std::max(lines.size(), row + 1));
    if (!text.empty()) lines[row] = draw::padded(lines[row], indent) + text;
    ++row;
  }
  for (std::string& line : lines) line.erase(line.find_last_not_of(' ') + 1);
  const std::string stacks = game::printable(game::join(draw::stack_captions(scene), "; "));
  return game::join(lines, "\n") + "\n" + (stacks.empty() ? "" : draw::wrapped(stacks, width, " "));
}

}  // namespace gamec::terminal
