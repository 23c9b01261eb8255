#include "api/planes.h"

#include <algorithm>
#include <utility>

namespace gamec::api {
namespace {

using Field = abi::Field;

class Stack {
 public:
  explicit Stack(const abi::Description& description) : description_(description) {}

  std::vector<Plane> planes;

  // `value` takes the sight and a cell's bit.
  template <typename Value>
  void add(std::string name, Value value, std::int64_t minimum = 0, std::int64_t maximum = 1) {
    const auto fill = [&board = description_.board, value](const Sight& sight, float* out) {
      const std::size_t columns = board.column_names.size();
      for (const abi::Cell& cell : board.cells) {
        out[(cell.row * columns) + cell.column] = static_cast<float>(value(sight, cell.bit));
      }
    };
    planes.push_back({std::move(name), minimum, maximum, fill});
  }

  void add_word(std::string name, int offset, std::int64_t minimum, std::int64_t maximum) {
    const auto word = [=](const Sight& sight, int) { return static_cast<std::int64_t>(sight.state[offset]); };
    add(std::move(name), word, minimum, maximum);
  }

  void add_word_is(std::string name, int offset, int value) {
    add(std::move(name), [=](const Sight& sight, int) { return std::cmp_equal(sight.state[offset], value); });
  }

  void add_pieces() {
    for (int owner = 0; owner < std::ssize(description_.layout.owners); ++owner) {
      for (const abi::Piece& piece : description_.pieces) {
        const int owned = description_.layout.owners[owner];
        const int kind = piece.offset == abi::absent ? owned : piece.offset;
        add(game::player_name(description_, owner) + " " + piece.name, [=](const Sight& sight, int bit) {
          return game::has_bit(sight.state, owned, bit) && game::has_bit(sight.state, kind, bit);
        });
      }
    }
  }

  void add_turn() {
    const int players = static_cast<int>(description_.players.size());
    for (int player = 0; player < players; ++player) {
      add("viewer " + description_.players[player],
          [=](const Sight& sight, int) { return sight.viewer == player; });
    }
    for (int player = 0; player < players; ++player) {
      add_word_is("turn " + description_.players[player], description_.layout.turn, player);
    }
    for (int stage = 1; stage < std::ssize(description_.stages); ++stage) {
      add_word_is("stage " + description_.stages[stage].name, description_.layout.stage, stage);
    }
  }

  void add_field(const Field& field) {
    if (field.scope == Field::Scope::cell) return add_cell_field(field);
    const bool each = field.scope == Field::Scope::player;
    for (int player = 0; player < (each ? std::ssize(description_.players) : 1); ++player) {
      const std::string name = field.name + (each ? " as " + description_.players[player] : "");
      const int offset = game::field_offset(description_, field, player);
      if (game::holds_cells(field)) {
        add(name, [=](const Sight& sight, int bit) { return game::has_bit(sight.state, offset, bit); });
      } else if (field.type == Field::Type::flag) {
        add_word(name, offset, 0, 1);
      } else {
        add_word(name, offset, field.minimum, field.maximum);
      }
    }
  }

  void add_chosen() {
    add("chosen", [](const Sight& sight, int bit) { return std::ranges::count(sight.chosen, bit + 1U) > 0; });
    add("chosen first", [](const Sight& sight, int bit) {
      return !sight.chosen.empty() && sight.chosen.front() == bit + 1U;
    });
    add("chosen last",
        [](const Sight& sight, int bit) { return !sight.chosen.empty() && sight.chosen.back() == bit + 1U; });
  }

 private:
  // A cell that is held as a value is shown as one more than its place in board order, or 0 for none.
  void add_cell_field(const Field& field) {
    const auto value = [&game = description_, &field](const Sight& sight, int bit) -> std::int64_t {
      const std::int64_t held = game::value_at(game, sight.state, field, bit);
      if (!game::holds_cells(field) || held == 0) return held;
      return game::find_cell(game.board, static_cast<int>(held - 1)) - game.board.cells.data() + 1;
    };
    const std::int64_t most = field.type == Field::Type::flag ? 1 : field.maximum;
    add(field.name, value, field.minimum,
        game::holds_cells(field) ? std::ssize(description_.board.cells) : most);
  }

  const abi::Description& description_;
};

}  // namespace

std::vector<Plane> planes_of(const abi::Description& description, bool moves_in_parts) {
  Stack stack(description);
  stack.add_pieces();
  stack.add("board", [](const Sight&, int) { return 1; });
  stack.add_turn();
  for (const Field& field : description.fields) stack.add_field(field);
  if (description.layout.move_count != abi::absent) {
    const auto limit = std::ranges::find(description.options, "move_limit", &abi::Option::name);
    stack.add_word("moves made", description.layout.move_count, 0, std::stoll(limit->value));
  }
  if (moves_in_parts) stack.add_chosen();
  return std::move(stack.planes);
}

std::size_t plane_size(const abi::Description& description) {
  return description.board.rows * description.board.column_names.size();
}

}  // namespace gamec::api
