// A game as another program's record has it, before any rules are applied.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "abi/notations.h"

namespace gamec::records {

using Format = abi::RecordNotation::Format;
using Tags = std::vector<std::pair<std::string, std::string>>;

inline constexpr std::size_t most_moves = 20'000;  // of one game

// What no other program's tags can say: the game's id with its options, and a whole position.
inline constexpr const char* rules_tag = "GAMEC";
inline constexpr const char* position_tag = "GAMECPOSITION";

enum class Colour : std::uint8_t { unsaid, black, white, empty };

struct Game {
  struct Entry {
    std::string text;
    int line = 0;
    Colour colour = Colour::unsaid;
  };

  Format format = Format::pgn;  // which stands for PDN too when it is read, since they look alike
  int number = 1;               // in its file
  int line = 1;
  Tags tags;
  std::vector<Entry> stones;  // that SGF sets up
  std::vector<Entry> moves;   // of the main line
  std::optional<Entry> flaw;  // why the text cannot be read, and where

  // Names are in any case. Nothing for a tag that is missing or empty.
  [[nodiscard]] std::optional<std::string> tag(std::string_view name) const;
  void set_tag(const std::string& name, const std::string& value);
  void add_move(Entry move);
  // "game 3 (Kasparov - Deep Blue)"
  [[nodiscard]] std::string title() const;
};

// Whether a text starts as PGN, PDN, SGF or a transcript does, or the file's name says that it is one.
bool is_record(std::string_view text, std::string_view extension);
// Of a file's name, such as ".pgn".
std::optional<Format> format_of(std::string_view extension);

// A game that cannot be read has a `flaw`, and the others are still read. Throws game::Error if there are too
// many.
std::vector<Game> read_games(std::string_view text);
std::string text_of(const Game& game);

}  // namespace gamec::records
