// What both kinds of drawing are made from.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "abi/description.h"
#include "game/sight.h"
#include "game/state.h"

namespace gamec::draw {

struct Scene {
  const abi::Description& description;
  game::State state;
  std::vector<int> last_move;  // bits
  std::vector<int> marks;      // bits of the cells to point out
  game::Viewer viewer;         // from whom secrets are being kept
  std::string last_chance;     // the last move, if chance made it
};

// What the viewer sees of the board and of the last move.
Scene scene_of(const game::Sight& sight);

// Whether the viewer is shown a first value there, in place of the true one. Not for a pile.
bool is_secret(const Scene& scene, const abi::Slot& slot, abi::Index at);

// Whether some decoration draws this state, or leaves it out.
bool is_decorated(const abi::Description& description, const abi::Slot& slot);

// What a cell is on a board with edges. On any other board each is a face.
enum class Site : std::uint8_t { face, level_edge, upright_edge, corner };
Site site_of(const abi::Board& board, const abi::Cell& cell);
// The sort of edge as which the piece on a cell is drawn: on an edge, or on a corner that its wall runs
// through.
std::optional<Site> wall_at(const Scene& scene, const abi::Cell& cell);

// A cell's place in half steps across and rows up, so that the rows of a lattice can be staggered.
struct Place {
  int across = 0;
  int up = 0;
  auto operator<=>(const Place&) const = default;
};

bool has_lines(const abi::Board& board);  // rather than areas
bool is_staggered(const abi::Board& board);
Place place_of(const abi::Board& board, int column, int row);
Place place_of(const abi::Board& board, int bit);

// The spots beside the board that hold the name of a row or a column.
struct Label {
  Place place;
  std::string text;
  bool is_row = false;
};
std::vector<Label> labels_of(const abi::Board& board);

// The lines to draw. A large board of points that has every diagonal is drawn without them, as real ones are:
// they would only hide the grid.
std::vector<abi::Line> drawn_lines(const abi::Board& board);

// Two neighbours on a line.
struct Link {
  int from = 0;
  int to = 0;
  bool wraps = false;   // it leaves by one edge and comes back at the other
  bool passes = false;  // a straight stroke would run through a cell that it does not touch
};
std::vector<Link> links_of(const abi::Board& board, const abi::Line& line);
std::vector<Link> drawn_links(const abi::Board& board);
// True if the drawn links are exactly those between neighbours in a row or a column.
bool is_plain_grid(const abi::Board& board);
// The step that a wrapping link takes off the edge at `from`.
Place wrapping_step(const abi::Board& board, int from, int to);

// The index of the smallest region that holds the cell, if any does.
std::optional<int> region_at(const abi::Board& board, int bit);

// The slot that is drawn as a number in each cell, such as the seeds of a sowing game; or null.
const abi::Slot* counter_slot(const abi::Description& description);
// Empty for none, or zero; "?" for a secret.
std::string counter_text(const Scene& scene, int bit);
// Empty unless the cell holds a stack.
std::string height_text(const Scene& scene, int bit);

}  // namespace gamec::draw
