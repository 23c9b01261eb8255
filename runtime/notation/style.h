// What the notations of moves share. Each says which cells a text could mean, and the legal moves decide.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "game/move.h"
#include "game/state.h"

namespace gamec::notation {

// A position, as far as whoever reads or writes a move can see it.
struct Scene {
  const abi::Description& description;
  const game::State& state;
  std::span<const game::Move> moves;

  [[nodiscard]] int mover() const { return game::turn_owner(description, state); }
  [[nodiscard]] const abi::Cell& cell(int bit) const { return *game::find_cell(description.board, bit); }
  // The kind of the mover's piece on a cell.
  [[nodiscard]] std::optional<int> own_kind(int bit) const;
  // The cells of the mover's pieces of one kind, or of any.
  [[nodiscard]] std::vector<abi::Cell> own_pieces(std::optional<int> kind) const;
};

struct Reading {
  std::vector<game::Move> legal;
  std::vector<game::TypedMove> attempts;  // what it could mean, legal or not, the likeliest first
  std::string lack;                       // why there is no attempt

  [[nodiscard]] bool is_only(const game::Move& move) const { return legal.size() == 1 && legal[0] == move; }
  [[nodiscard]] std::vector<std::string> texts(const abi::Description& description) const {
    std::vector<std::string> all;
    for (const game::TypedMove& attempt : attempts) all.push_back(attempt.text(description));
    return all;
  }
};

// With those of the attempts that are legal.
Reading reading_of(const Scene& scene, std::vector<game::TypedMove> attempts);
std::string lack_of_piece(const Scene& scene, std::optional<int> kind);

// Takes the longest letter, glyph or spelling of a kind off the front of a text.
std::optional<int> take_kind(const abi::Description& description, std::string_view& text);
// What a notation writes for a player's piece; empty if it has nothing.
std::string spelling_of(const abi::Description& description, const abi::MoveNotation& notation,
                        game::Occupant piece);
std::optional<int> kind_named(const abi::Description& description, const std::string& name);

// A reader gives nothing if the text has another form. A writer gives the texts that it could use, the usual
// first. `captures` says whether the move takes a piece of another player's off the board.
std::optional<Reading> read_san(const Scene& scene, const abi::MoveNotation& notation, std::string_view text);
std::vector<std::string> san_texts(const Scene& scene, const abi::MoveNotation& notation,
                                   const game::Move& move, bool captures);

std::optional<Reading> read_by_columns(const Scene& scene, std::string_view text);
std::vector<std::string> texts_by_columns(const Scene& scene, const abi::MoveNotation& notation,
                                          const game::Move& move);

std::optional<Reading> read_numbered(const Scene& scene, std::string_view text);
std::vector<std::string> numbered_texts(const Scene& scene, const game::Move& move, bool captures);

}  // namespace gamec::notation
