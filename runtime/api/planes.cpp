#include "api/planes.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <utility>

#include "game/slot_text.h"

namespace gamec::api {
namespace {

constexpr std::array zero_or_one = {0.0F, 1.0F};  // to look up is quicker than to convert

}  // namespace

Planes::Planes(const abi::Description& description, bool moves_in_parts)
    : description_(description),
      board_(description.board.rows * description.board.column_names.size()),
      cells_(description.schema.set_words),
      places_(64 * cells_.size()) {
  for (const abi::Cell& cell : description.board.cells) {
    places_[cell.bit] = (cell.row * description.board.column_names.size()) + cell.column;
    board_[places_[cell.bit]] = 1;
    abi::set_bit(cells_, 0, cell.bit, true);
  }
  const abi::Schema& schema = description.schema;
  if (!description.board.is_absent) {
    add_pieces();
    board_start_ = add("board");
  }
  viewers_start_ = numbers();
  for (int player = 0; player < std::ssize(description.players); ++player)
    levels_.push_back({add("viewer " + description.players[player]), abi::absent, player});
  add_slot(schema.slot(abi::Role::turn), 0);
  add_slot(schema.slot(abi::Role::stage), 0);
  for (const abi::Slot& slot : schema.declared()) {
    for (int copy = 0; copy < slot.copies; ++copy) add_slot(slot, copy);
  }
  if (schema.move_count != abi::absent) {
    const auto limit = std::ranges::find(description.options, "move_limit", &abi::Option::name);
    levels_.push_back({add("moves made", 0, std::stoll(limit->value)), schema.move_count});
  }
  if (moves_in_parts) {
    chosen_start_ = add("chosen");
    add("chosen first");
    add("chosen last");
  }
}

std::size_t Planes::add(std::string name, std::int64_t minimum, std::int64_t maximum) {
  all_.push_back({std::move(name), minimum, maximum});
  return numbers() - board_.size();
}

void Planes::add_pieces() {
  const abi::Schema& schema = description_.schema;
  for (int owner = 0; owner < std::ssize(schema.owners); ++owner) {
    for (int piece = 0; piece < std::ssize(description_.pieces); ++piece) {
      const int owned = schema.owners[owner];
      marks_.push_back({add(game::player_name(description_, owner) + " " + description_.pieces[piece].name),
                        owned, schema.kinds.empty() ? owned : schema.kinds[piece]});
    }
  }
}

void Planes::add_slot(const abi::Slot& slot, int copy) {
  const std::string name = slot.name + game::copy_text(description_, slot, copy);
  if (slot.domain == abi::Domain::enumeration) {
    // A plane for each name. The first stage has none, so that a game without stages needs no plane for them.
    for (int named = slot.role == abi::Role::stage ? 1 : 0; named < std::ssize(slot.names); ++named)
      add_value({name + " " + slot.names[named]}, slot, copy, named);
  } else if (!slot.holds_cells()) {
    add_value({name, slot.minimum, slot.maximum}, slot, copy, std::nullopt);
  } else if (!slot.has(abi::Axis::cell)) {
    marks_.push_back({add(name), slot.offset(copy), slot.offset(copy)});
  } else {
    // A cell that is held at each cell is shown as one more than its place in board order, or 0 for none.
    const abi::Board& board = description_.board;
    reliefs_.push_back(
        {add(name, 0, std::ssize(board.cells)), &slot, copy, [&board](std::int64_t held) {
           return held == 0 ? 0 : game::find_cell(board, static_cast<int>(held) - 1) - board.cells.data() + 1;
         }});
  }
}

void Planes::add_value(Plane plane, const abi::Slot& slot, int copy, std::optional<std::int64_t> wanted) {
  const std::size_t start = add(std::move(plane.name), plane.minimum, plane.maximum);
  if (slot.is_sets()) {
    reliefs_.push_back(
        {start, &slot, copy, [wanted](std::int64_t value) { return wanted ? value == *wanted : value; }});
  } else {
    levels_.push_back({start, slot.offset(copy), wanted});
  }
}

inline std::int64_t Planes::Level::in(const Sight& sight) const {
  const std::int64_t value =
      word == abi::absent ? sight.viewer : static_cast<std::int64_t>(sight.state[word]);
  return wanted ? value == *wanted : value;
}

// `value` takes a bit of that word of a set.
template <typename Value>
void Planes::set_cells(float* plane, int word, std::uint64_t bits, const Value& value) const {
  const std::uint32_t* const places = &places_[64 * word];
  for (bits &= cells_[word]; bits != 0; bits &= bits - 1) {
    const int bit = std::countr_zero(bits);
    plane[places[bit]] = static_cast<float>(value(bit));
  }
}

inline void Planes::fill(float* plane, std::int64_t value) const {
  const std::size_t size = board_.size();
  if (value == 0) {
    std::memset(plane, 0, size * sizeof(float));
  } else if (value == 1) {
    std::memcpy(plane, board_.data(), size * sizeof(float));
  } else if (size == description_.board.cells.size()) {
    // In fours, since GCC makes vector code only for a known length.
    std::size_t at = 0;
    for (; at + 4 <= size; at += 4) std::fill_n(plane + at, 4, static_cast<float>(value));
    std::fill(plane + at, plane + size, static_cast<float>(value));
  } else {
    for (std::size_t at = 0; at < size; ++at) plane[at] = board_[at] == 0 ? 0 : static_cast<float>(value);
  }
}

void Planes::redraw(const Relief& relief, const game::State& state, int word, std::uint64_t bits,
                    float* out) const {
  set_cells(out + relief.start, word, bits, [&](int bit) {
    return relief.shown(abi::value_at(state, *relief.slot, {relief.copy, (64 * word) + bit}));
  });
}

inline void Planes::mark_chosen(std::span<const std::uint32_t> chosen, float value, float* out) const {
  if (chosen.empty()) return;
  float* const plane = out + *chosen_start_;
  for (const std::uint32_t cell : chosen) plane[places_[cell - 1]] = value;
  plane[board_.size() + places_[chosen.front() - 1]] = value;
  plane[(2 * board_.size()) + places_[chosen.back() - 1]] = value;
}

void Planes::write(const Sight& sight, float* out) const {
  std::fill_n(out, numbers(), 0.0F);
  for (int word = 0; word < std::ssize(cells_); ++word) {
    for (const auto& [start, first, second] : marks_)
      set_cells(out + start, word, sight.state[first + word] & sight.state[second + word],
                [](int) { return 1; });
    for (const Relief& relief : reliefs_) redraw(relief, sight.state, word, cells_[word], out);
  }
  if (board_start_) fill(out + *board_start_, 1);
  for (const Level& level : levels_) {
    if (const std::int64_t value = level.in(sight); value != 0) fill(out + level.start, value);
  }
  mark_chosen(sight.chosen, 1, out);
}

void Planes::prefetch(const float* out) const {
  constexpr std::size_t in_a_cache_line = 16;
  const std::size_t end = viewers_start_ + (2 * description_.players.size() * board_.size());
  for (std::size_t at = viewers_start_; at < end; at += in_a_cache_line) __builtin_prefetch(out + at, 1);
}

void Planes::update(const Sight& before, const Sight& sight, float* out) const {
  for (int word = 0; word < std::ssize(cells_); ++word) {
    const std::uint64_t* const then = before.state.data() + word;
    const std::uint64_t* const now = sight.state.data() + word;
    for (const auto& [start, first, second] : marks_) {
      const std::uint64_t marked = now[first] & now[second];
      set_cells(out + start, word, marked ^ (then[first] & then[second]),
                [marked](int bit) { return zero_or_one[marked >> bit & 1]; });
    }
    for (const Relief& relief : reliefs_) {
      std::uint64_t changed = 0;
      for (int digit = 0; digit < relief.slot->planes; ++digit) {
        const int set = relief.slot->offset(relief.copy, digit);
        changed |= then[set] ^ now[set];
      }
      redraw(relief, sight.state, word, changed, out);
    }
  }
  for (const Level& level : levels_) {
    if (const std::int64_t value = level.in(sight); value != level.in(before)) fill(out + level.start, value);
  }
  mark_chosen(before.chosen, 0, out);
  mark_chosen(sight.chosen, 1, out);
}

}  // namespace gamec::api
