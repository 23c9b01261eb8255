#include "records/stones.h"

#include <algorithm>

#include "game/error.h"

namespace gamec::records {
namespace {

bool is_pass(const abi::Description& description, const game::Move& move) {
  return game::move_text(description, move) == "pass";
}

}  // namespace

int player_of(const abi::Description& description, Colour colour) {
  const bool is_black_second = description.players[0] == "white" || description.players[1] == "black";
  return (colour == Colour::black) == is_black_second ? 1 : 0;
}

const abi::Cell* cell_at(const abi::Board& board, int column, int row) {
  const auto found = std::ranges::find_if(
      board.cells, [&](const abi::Cell& cell) { return cell.column == column && cell.row == row; });
  return found == board.cells.end() ? nullptr : &*found;
}

const game::Move* pass_of(const game::Match& match) {
  // Moves without cells are listed last.
  for (auto move = match.moves().rbegin(); move != match.moves().rend() && game::move_cells(*move).empty();
       ++move) {
    if (is_pass(match.description(), *move)) return &*move;
  }
  return nullptr;
}

bool make_way_for(game::Match& match, int player) {
  const auto resume = [&] {
    if (!match.over()) return;
    while (!match.past().empty() && is_pass(match.description(), match.past().back().move)) match.undo();
  };
  resume();
  if (const game::Move* pass = pass_of(match); pass != nullptr && match.decider() != player) {
    match.play(game::Move(*pass));
    resume();
  }
  return !match.over() && match.decider() == player;
}

std::vector<int> handicap_points(const abi::Board& board, std::int64_t stones) {
  const int size = board.rows;
  const int most = size < 7 || size != std::ssize(board.column_names) ? 0
                   : size == 7 || size % 2 == 0                       ? 4
                                                                      : 9;
  if (stones < 2 || stones > most)
    throw game::Error(tr("this board has no customary handicap of {}", stones));
  const int low = size < 13 ? 2 : 3;
  const int high = size - 1 - low;
  const int middle = size / 2;
  std::vector<std::pair<int, int>> points{{low, low},    {high, high},   {low, high},   {high, low},
                                          {low, middle}, {high, middle}, {middle, low}, {middle, high}};
  points.resize(stones > 4 ? stones - (stones % 2) : stones);
  if (std::ssize(points) < stones) points.emplace_back(middle, middle);
  std::vector<int> bits;
  for (const auto& [column, row] : points) {
    const abi::Cell* cell = cell_at(board, column, row);
    if (cell == nullptr) throw game::Error(tr("this board lacks a point of the customary handicap"));
    bits.push_back(cell->bit);
  }
  return bits;
}

}  // namespace gamec::records
