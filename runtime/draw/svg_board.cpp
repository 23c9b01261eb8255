#include "draw/svg_board.h"

#include <algorithm>

#include "draw/svg_figures.h"
#include "draw/svg_lines.h"
#include "draw/svg_pieces.h"
#include "draw/symbols.h"

namespace gamec::draw {
namespace {

constexpr std::string_view board_wood = "#e9c88b";
constexpr std::string_view board_frame = "#d8b273";  // around cells that are areas, so that gaps show
constexpr std::string_view light_square = "#f5e3bb";

std::vector<int> faces_of(const abi::Board& board) {
  std::vector<int> faces;
  for (const abi::Cell& cell : board.cells) {
    if (site_of(board, cell) == Site::face) faces.push_back(cell.bit);
  }
  return faces;
}

std::string grid_of(const abi::Board& board) {
  if (!has_lines(board)) {
    const std::vector<int> faces = faces_of(board);
    return path(areas_of(board, faces), pen(board_ink, 0.6)) +
           (board.has_edges ? "" : path(border_of(board, faces, faces), pen(board_ink, 1.4)));
  }
  // On a full grid every crossing is a point; elsewhere dots tell which are.
  const bool is_full = std::ssize(board.cells) == std::ssize(board.column_names) * board.rows;
  std::string result = svg_lines(board);
  if (is_full && board.rows > 1 && is_plain_grid(board)) return result;
  for (const abi::Cell& cell : board.cells)
    result += circle(centre_of(board, cell.bit), 2.8, fill(board_ink));
  return result;
}

void add_labels(const abi::Board& board, Picture& picture) {
  for (const Label& label : labels_of(board)) {
    // It stands a little nearer than a cell would.
    const Point inwards = svg_point(board, label.is_row ? place_of(board, 1, 0) : place_of(board, 0, 1));
    const Point at = svg_point(board, label.place) + (inwards * (is_staggered(board) ? 0.18 : 0.26));
    picture.extent.include(at, 0.27 * svg_step);
    picture.body += writing(at, label.text, 11, fill(board_ink));
  }
}

std::string ring_round(const abi::Board& board, int bit, std::string_view with) {
  return site_of(board, *game::find_cell(board, bit)) == Site::face
             ? circle(centre_of(board, bit), 0.48 * svg_step * piece_scale(board), with)
             : path(areas_of(board, {bit}), with);
}

// A state of one cell is pointed out, unless a decoration has seen to it.
std::string pointers(const Scene& scene) {
  const abi::Description& description = scene.description;
  std::string result;
  for (const abi::Slot& slot : description.schema.declared()) {
    if (slot.domain != abi::Domain::cell || slot.has(abi::Axis::cell) || is_decorated(description, slot))
      continue;
    for (int copy = 0; copy < slot.copies; ++copy) {
      if (is_secret(scene, slot, {copy})) continue;
      for (const int bit : game::bits_of(description, scene.state, slot.offset(copy)))
        result += ring_round(description.board, bit, pen("#2453b3", 2.2) + R"( stroke-dasharray="3 5")");
    }
  }
  return result;
}

std::string last_move_marks(const Scene& scene, bool is_under_pieces) {
  const abi::Board& board = scene.description.board;
  const std::string glow = fill("#ffd21e") + R"( opacity=".55")";
  if (!has_lines(board) && is_under_pieces) return path(areas_of(board, scene.last_move), glow);
  std::string result;
  for (const int bit : scene.last_move) {
    const bool is_taken = game::occupant(scene.description, scene.state, bit).has_value();
    if (is_under_pieces && !is_taken) result += circle(centre_of(board, bit), 11, glow);
    if (is_under_pieces || !is_taken) continue;
    result += has_lines(board) ? ring_round(board, bit, pen("#e8590c", 2.4))
                               : path(areas_of(board, {bit}), pen("#e8590c", 1.8));
  }
  return result;
}

}  // namespace

Picture board_picture(const Scene& scene) {
  const abi::Board& board = scene.description.board;
  Picture picture;
  for (const abi::Cell& cell : board.cells)
    picture.extent.include(centre_of(board, cell.bit), (board.has_edges ? 0.4 : 0.72) * svg_step);
  if (!has_lines(board)) picture.body += path(areas_of(board, faces_of(board)), fill(light_square));
  add_washes(scene, picture);
  picture.body += last_move_marks(scene, true) + "\n" + grid_of(board) + "\n";
  add_strokes(scene, picture);
  add_labels(board, picture);
  picture.body += "\n" + svg_pieces(scene) + last_move_marks(scene, false) + pointers(scene);
  for (const int bit : scene.marks)
    picture.body += circle(centre_of(board, bit), 7, fill("#2b7de9") + stroke("#ffffff", 1.5));
  const Extent& extent = picture.extent;
  picture.body.insert(0, rectangle((extent.least + extent.most) * 0.5, extent.size(), 6,
                                   fill(has_lines(board) ? board_wood : board_frame)) +
                             "\n");
  return picture;
}

Picture shape_picture(const abi::Description& description, const std::vector<int>& bits, int player) {
  Picture picture{path(areas_of(description.board, bits),
                       fill(owner_colours(description)[player].css) + stroke("#55555a", 4))};
  for (const int bit : bits) picture.extent.include(centre_of(description.board, bit), 0.6 * svg_step);
  return picture;
}

}  // namespace gamec::draw
