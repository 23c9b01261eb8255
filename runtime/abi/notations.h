// The ways in which a game's players write its positions, moves and records, as its rule file declares them.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "abi/schema.h"

namespace gamec::abi {

// What a notation calls a kind of piece, in place of its letter.
struct Spelling {
  int piece = 0;
  std::vector<std::string> texts;
};

// One space-separated field of a game's own position text, such as FEN.
struct NotationField {
  enum class Type : std::uint8_t {
    diagram,     // rows from the top, parted by '/', with piece letters and counts of empty cells
    listed,      // letters[p] for the turn, then each player's pieces by their cells' numbers
    turn,        // letters[p] when player p owns the turn
    flags,       // letters[i] for each of bits[i] in the field, or '-'
    rook_files,  // the column of each cell in the field; K or Q is the outermost `rook` beside the `king`
    counted,     // a pile for each player, as letters with counts before them, or '-'
    field,       // a number, or a cell's name, or '-' for none
    move_number,
    ply_number,
    ignored  // written as `letters`, if there are any
  };
  Type type = Type::ignored;
  int field = absent;   // an index of Schema::slots
  std::string letters;  // for a turn, those that are written and then any others that are read
  std::vector<int> bits;
  int rook = absent;
  int king = absent;
};

struct PositionNotation {
  std::vector<NotationField> fields;  // none if the game has no such notation
  std::vector<Spelling> spellings;
  int pocket = absent;  // the slot of a pile that follows the diagram in brackets
  int tilde = absent;   // that of a flag which puts `~` after a piece's letter
};

struct MoveNotation {
  enum class Style : std::uint8_t { san, chinese, wxf, iccs, numbered };
  static constexpr std::array<std::string_view, 5> style_names{"san", "chinese", "wxf", "iccs", "numbered"};

  Style style = Style::san;
  std::vector<Spelling> spellings;
  int unlettered = absent;  // a kind
  int castling = absent;    // an index of Description::moves
};

// What a record says about the rules that it was played by.
struct Tag {
  std::string name;
  std::vector<std::string>
      texts;           // the first is written, unless it is empty; none if it is an option's number
  std::string option;  // if there is none, the texts name the game
  std::string value;   // of the option, which the texts stand for
  int divisor = 1;     // of the option's number
};

struct RecordNotation {
  enum class Format : std::uint8_t { pgn, pdn, sgf, transcript };
  static constexpr std::array<std::string_view, 4> format_names{"pgn", "pdn", "sgf", "transcript"};

  Format format = Format::pgn;
  std::vector<Tag> tags;
  bool is_inherited = false;  // then its tags name another game
};

struct Notations {
  PositionNotation position;
  std::vector<MoveNotation> moves;  // the first is written unless another is asked for
  std::vector<RecordNotation> records;
  std::vector<int> numbering;       // the bits of the cells that are numbered from 1
  std::vector<std::string> waived;  // flags that are turned off for a record that plays on past an end
};

}  // namespace gamec::abi
