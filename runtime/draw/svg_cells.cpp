#include "draw/svg_cells.h"

#include <map>
#include <numbers>

namespace gamec::draw {
namespace {

std::vector<Point> corners_of(const abi::Board& board, int bit) {
  const Point centre = centre_of(board, bit);
  if (!is_staggered(board)) {
    const Point half = share_of(board, bit) * 0.5;
    return {centre - half, centre + Point{half.x, -half.y}, centre + half, centre + Point{-half.x, half.y}};
  }
  std::vector<Point> corners;
  for (int corner = 0; corner < 6; ++corner) {
    const double angle = std::numbers::pi * ((2 * corner) + 1) / 6;
    corners.push_back(centre + (Point{std::cos(angle), std::sin(angle)} * (svg_step / std::numbers::sqrt3)));
  }
  return corners;
}

// By their middles, which neighbours agree on.
std::multimap<std::string, std::string> sides_of(const abi::Board& board, const std::vector<int>& bits) {
  std::multimap<std::string, std::string> sides;
  for (const int bit : bits) {
    const std::vector<Point> corners = corners_of(board, bit);
    for (std::size_t i = 0; i < corners.size(); ++i) {
      const Point next = corners[(i + 1) % corners.size()];
      sides.emplace(svg_text((corners[i] + next) * 0.5), through({corners[i], next}));
    }
  }
  return sides;
}

}  // namespace

Point svg_point(const abi::Board& board, Place place) {
  const double rise = is_staggered(board) ? std::numbers::sqrt3 / 2 : 1;
  const double step = board.has_edges ? (svg_step + svg_edge) / 2 : svg_step;
  return {place.across * step / 2, -place.up * step * rise};
}

Point centre_of(const abi::Board& board, int bit) { return svg_point(board, place_of(board, bit)); }

Point middle_of(const abi::Board& board, const std::vector<int>& bits) {
  Point sum;
  for (const int bit : bits) sum = sum + centre_of(board, bit);
  return sum * (1.0 / static_cast<double>(bits.size()));
}

Point share_of(const abi::Board& board, int bit) {
  if (is_staggered(board)) return {svg_step, svg_step * std::numbers::sqrt3 / 2};
  const Site site = site_of(board, *game::find_cell(board, bit));
  return {site == Site::face || site == Site::level_edge ? svg_step : svg_edge,
          site == Site::face || site == Site::upright_edge ? svg_step : svg_edge};
}

double piece_scale(const abi::Board& board) {
  constexpr std::size_t fewest_for_large_pieces = 81;
  return has_lines(board) && board.cells.size() < fewest_for_large_pieces ? 0.82 : 1;
}

std::string areas_of(const abi::Board& board, const std::vector<int>& bits) {
  std::string data;
  for (const int bit : bits) data += through(corners_of(board, bit)) + "Z";
  return data;
}

std::string border_of(const abi::Board& board, const std::vector<int>& bits, const std::vector<int>& others) {
  const std::multimap<std::string, std::string> all = sides_of(board, others);
  std::string data;
  for (const auto& [middle, side] : sides_of(board, bits)) {
    if (all.count(middle) < 2) data += side;
  }
  return data;
}

std::vector<int> all_bits(const abi::Board& board) {
  std::vector<int> bits;
  for (const abi::Cell& cell : board.cells) bits.push_back(cell.bit);
  return bits;
}

}  // namespace gamec::draw
