#include "draw/scene.h"

#include <algorithm>
#include <map>
#include <set>

#include "game/piece_stacks.h"

namespace gamec::draw {
namespace {

constexpr int most_rows_with_every_diagonal = 8;

bool lies_between(Place from, Place to, Place middle) {
  const Place before{middle.across - from.across, middle.up - from.up};
  const Place after{to.across - middle.across, to.up - middle.up};
  return before.across * after.up == before.up * after.across &&
         (before.across * after.across) + (before.up * after.up) > 0;
}

int wrapped_difference(int difference) {
  return std::abs(difference) <= 1 ? difference : (difference > 0 ? -1 : 1);
}

}  // namespace

Scene scene_of(const game::Sight& sight) {
  Scene scene{sight.description(), sight.state()};
  if (sight.plies() > 0) scene.last_move = game::move_cells(sight.announcement(sight.plies() - 1).move);
  if (sight.plies() > 0 && sight.decider_of(sight.plies() - 1) == abi::chance)
    scene.last_chance = sight.text_of(sight.plies() - 1);
  if (const game::Knowledge* known = sight.partial()) scene.viewer = known->seat();
  return scene;
}

bool is_secret(const Scene& scene, const abi::Slot& slot, abi::Index at) {
  if (!scene.viewer || slot.secrecy == abi::Secrecy::open) return false;
  if (slot.secrecy == abi::Secrecy::seen_by_nobody) return true;
  if (slot.has(abi::Axis::player))
    return scene.description.schema.coordinate(slot, at.copy, abi::Axis::player) != *scene.viewer;
  const auto piece = game::occupant(scene.description, scene.state, at.bit);
  return !piece || piece->owner != *scene.viewer || *scene.viewer == game::onlooker;
}

bool is_decorated(const abi::Description& description, const abi::Slot& slot) {
  return std::ranges::count(description.board.figures, &slot - description.schema.slots.data(),
                            &abi::Figure::slot) > 0;
}

Site site_of(const abi::Board& board, const abi::Cell& cell) {
  if (!board.has_edges) return Site::face;
  if (cell.row % 2 == 1) return cell.column % 2 == 1 ? Site::face : Site::upright_edge;
  return cell.column % 2 == 1 ? Site::level_edge : Site::corner;
}

std::optional<Site> wall_at(const Scene& scene, const abi::Cell& cell) {
  const abi::Board& board = scene.description.board;
  const Site site = site_of(board, cell);
  const auto piece = game::occupant(scene.description, scene.state, cell.bit);
  if (!piece || site == Site::face) return std::nullopt;
  if (site != Site::corner) return site;
  const auto goes_on = [&](int across, int up) {
    return std::ranges::any_of(board.cells, [&](const abi::Cell& other) {
      return other.column == cell.column + across && other.row == cell.row + up &&
             game::occupant(scene.description, scene.state, other.bit) == piece;
    });
  };
  if (goes_on(-1, 0) && goes_on(1, 0)) return Site::level_edge;
  if (goes_on(0, -1) && goes_on(0, 1)) return Site::upright_edge;
  return std::nullopt;
}

bool has_lines(const abi::Board& board) {
  return board.look == abi::Look::points || board.look == abi::Look::triangles;
}

bool is_staggered(const abi::Board& board) {
  return board.look == abi::Look::triangles || board.look == abi::Look::hexagons;
}

Place place_of(const abi::Board& board, int column, int row) {
  return {(2 * column) - (is_staggered(board) ? row : 0), row};
}

Place place_of(const abi::Board& board, int bit) {
  const abi::Cell& cell = *game::find_cell(board, bit);
  return place_of(board, cell.column, cell.row);
}

std::vector<Label> labels_of(const abi::Board& board) {
  std::map<int, int> lowest_row;
  std::map<int, int> first_column;
  int leftmost = board.cells.empty() ? 0 : board.cells.front().column;
  for (const abi::Cell& cell : board.cells) {
    lowest_row.emplace(cell.column, cell.row);
    first_column.emplace(cell.row, cell.column);
    leftmost = std::min(leftmost, cell.column);
  }
  // A slanting column can only be followed if its name stands right at its end.
  std::vector<Label> labels;
  for (const auto& [column, row] : lowest_row) {
    const int below = (is_staggered(board) ? row : board.cells.front().row) - 1;
    labels.push_back({place_of(board, column, below), board.column_names[column]});
  }
  for (const auto& [row, column] : first_column) {
    const int left = (is_staggered(board) ? column : leftmost) - 1;
    labels.push_back({place_of(board, left, row), std::to_string(row + 1), true});
  }
  return labels;
}

std::vector<abi::Line> drawn_lines(const abi::Board& board) {
  if (!has_lines(board)) return {};
  if (is_staggered(board) || board.rows <= most_rows_with_every_diagonal) return board.lines;
  std::vector<abi::Line> upright;
  std::ptrdiff_t slanting_links = 0;
  for (const abi::Line& line : board.lines) {
    const std::vector<Link> links = links_of(board, line);
    const auto slants = [&](const Link& link) {
      const Place from = place_of(board, link.from);
      const Place to = place_of(board, link.to);
      return from.across != to.across && from.up != to.up;
    };
    if (std::ranges::all_of(links, slants)) {
      slanting_links += std::ranges::count(links, false, &Link::wraps);
    } else {
      upright.push_back(line);
    }
  }
  const bool has_every_diagonal =
      slanting_links == 2 * (std::ssize(board.column_names) - 1) * (board.rows - 1);
  return has_every_diagonal ? upright : board.lines;
}

std::vector<Link> links_of(const abi::Board& board, const abi::Line& line) {
  std::vector<Link> links;
  for (std::size_t i = 0; i + (line.ring ? 0 : 1) < line.bits.size(); ++i) {
    Link link{line.bits[i], line.bits[(i + 1) % line.bits.size()]};
    const Place from = place_of(board, link.from);
    const Place to = place_of(board, link.to);
    const bool is_long = std::abs(to.across - from.across) > 2 || std::abs(to.up - from.up) > 1;
    link.wraps = is_long && board.wrapped;
    link.passes = is_long && !link.wraps && std::ranges::any_of(board.cells, [&](const abi::Cell& cell) {
                    return lies_between(from, to, place_of(board, cell.column, cell.row));
                  });
    if (link.from != link.to) links.push_back(link);
  }
  return links;
}

std::vector<Link> drawn_links(const abi::Board& board) {
  std::vector<Link> links;
  for (const abi::Line& line : drawn_lines(board))
    std::ranges::copy(links_of(board, line), std::back_inserter(links));
  return links;
}

bool is_plain_grid(const abi::Board& board) {
  std::set<std::pair<Place, Place>> missing;
  std::set<Place> places;
  for (const abi::Cell& cell : board.cells) places.insert(place_of(board, cell.bit));
  for (const Place place : places) {
    for (const Place next : {Place{place.across + 2, place.up}, Place{place.across, place.up + 1}}) {
      if (places.contains(next)) missing.emplace(place, next);
    }
  }
  return std::ranges::all_of(drawn_links(board),
                             [&](const Link& link) {
                               const Place from = place_of(board, link.from);
                               const Place to = place_of(board, link.to);
                               return link.wraps ||
                                      missing.erase({std::min(from, to), std::max(from, to)}) > 0;
                             }) &&
         missing.empty();
}

Place wrapping_step(const abi::Board& board, int from, int to) {
  const abi::Cell& start = *game::find_cell(board, from);
  const abi::Cell& finish = *game::find_cell(board, to);
  return place_of(board, wrapped_difference(finish.column - start.column),
                  wrapped_difference(finish.row - start.row));
}

std::optional<int> region_at(const abi::Board& board, int bit) {
  std::optional<int> smallest;
  for (int index = 0; index < std::ssize(board.regions); ++index) {
    const std::vector<int>& bits = board.regions[index].bits;
    if (smallest && board.regions[*smallest].bits.size() <= bits.size()) continue;
    if (std::ranges::find(bits, bit) != bits.end()) smallest = index;
  }
  return smallest;
}

const abi::Slot* counter_slot(const abi::Description& description) {
  for (const abi::Slot& slot : description.schema.declared()) {
    if (slot.domain == abi::Domain::number && slot.axes.size() == 1 && slot.has(abi::Axis::cell))
      return &slot;
  }
  return nullptr;
}

std::string counter_text(const Scene& scene, int bit) {
  const abi::Slot* slot = counter_slot(scene.description);
  if (slot == nullptr || (slot->travels && !game::occupant(scene.description, scene.state, bit))) return {};
  if (is_secret(scene, *slot, {.bit = bit})) return "?";
  const std::int64_t value = abi::value_at(scene.state, *slot, {.bit = bit});
  return value == 0 ? "" : std::to_string(value);
}

std::string height_text(const Scene& scene, int bit) {
  const std::size_t under = game::pieces_under(scene.description, scene.state, bit).size();
  return under == 0 ? "" : std::to_string(under + 1);
}

}  // namespace gamec::draw
