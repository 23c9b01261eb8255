#include "game/state.h"

namespace gamec::game {

std::vector<int> bits_of(const abi::Description& description, const State& state, int offset) {
  std::vector<int> bits;
  for (const abi::Cell& cell : description.board.cells) {
    if (abi::has_bit(state, offset, cell.bit)) bits.push_back(cell.bit);
  }
  return bits;
}

const abi::Cell* find_cell(const abi::Board& board, std::string_view name) {
  const auto found = std::ranges::find(board.cells, lower_case(name), &abi::Cell::name);
  return found == board.cells.end() || board.is_absent ? nullptr : &*found;
}

const abi::Cell* find_cell(const abi::Board& board, int bit) {
  const auto found = std::ranges::lower_bound(board.cells, bit, {}, &abi::Cell::bit);
  return found == board.cells.end() || found->bit != bit ? nullptr : &*found;
}

std::string cells_text(const abi::Board& board, const std::vector<int>& bits) {
  std::vector<std::string> names;
  for (const int bit : bits) {
    if (const abi::Cell* cell = find_cell(board, bit)) names.push_back(cell->name);
  }
  return names.empty() ? "nowhere" : join(names, " ");
}

std::vector<int> read_cells(const abi::Board& board, std::string_view text) {
  if (lower_case(text) == "nowhere") return {};
  std::vector<int> bits;
  for (const std::string& name : words_of(text)) {
    const abi::Cell* cell = find_cell(board, name);
    if (cell == nullptr) throw Error(tr("{} is not a cell of this board", quote(name)));
    bits.push_back(cell->bit);
  }
  if (bits.empty()) throw Error(tr("cells are missing; write `nowhere` for none"));
  return bits;
}

std::string player_name(const abi::Description& description, int player) {
  if (player == abi::chance) return "chance";
  return player < std::ssize(description.players) ? description.players[player] : "neutral";
}

std::string player_called(const abi::Description& description, int player) {
  if (player == abi::chance) return tr_as("the player who rolls and deals", "chance");
  if (player >= std::ssize(description.players)) return tr_as("the owner of a piece", "neutral");
  return description.about.called(description.players[player]);
}

int read_player(const abi::Description& description, std::string_view name) {
  const auto& players = description.players;
  auto found = std::ranges::find(players, name);
  if (found == players.end()) found = std::ranges::find(players, lower_case(name));
  if (found == players.end()) {
    found = std::ranges::find_if(players, [&](const std::string& player) {
      return description.about.means(std::string(name), player);
    });
  }
  if (found == players.end())
    throw Error(tr("{} is not a player; the players are {}", quote(name), listed(players)));
  return static_cast<int>(found - players.begin());
}

int read_owner(const abi::Description& description, std::string_view name) {
  if (lower_case(name) != "neutral") return read_player(description, name);
  if (!description.schema.shape.has_neutral) throw Error(tr("this game has no neutral pieces"));
  return static_cast<int>(description.players.size());
}

Occupant read_occupant(const abi::Description& description, const std::string& owner,
                       const std::string& kind) {
  if (description.board.is_absent) throw Error(tr("this game has no board"));
  return {read_owner(description, owner), index_named(description.pieces, kind, translatable("piece"))};
}

std::optional<Occupant> occupant(const abi::Description& description, const State& state, int bit) {
  const auto layer_among = [&](const std::vector<int>& layers) {
    const auto holds = [&](int offset) { return abi::has_bit(state, offset, bit); };
    return static_cast<int>(std::ranges::find_if(layers, holds) - layers.begin());
  };
  const Occupant piece{layer_among(description.schema.owners), layer_among(description.schema.kinds)};
  if (piece.owner == std::ssize(description.schema.owners) || piece.piece == std::ssize(description.pieces))
    return std::nullopt;
  return piece;
}

void set_occupant(const abi::Description& description, State& state, int bit, std::optional<Occupant> piece) {
  const abi::Schema& schema = description.schema;
  for (int owner = 0; owner < std::ssize(schema.owners); ++owner)
    abi::set_bit(state, schema.owners[owner], bit, piece && piece->owner == owner);
  for (int kind = 0; kind < std::ssize(schema.kinds); ++kind)
    abi::set_bit(state, schema.kinds[kind], bit, piece && piece->piece == kind);
}

int turn_owner(const abi::Description& description, const State& state) {
  return static_cast<int>(state[description.schema.turn]);
}

const abi::Stage& stage(const abi::Description& description, const State& state) {
  return description.stages[state[description.schema.stage]];
}

int decider(const abi::Description& description, const State& state) {
  return stage(description, state).deciders[turn_owner(description, state)];
}

}  // namespace gamec::game
