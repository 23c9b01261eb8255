// What a program needs to know about a compiled game in order to name, draw, save and load its states.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include <map>
#include "abi/figure.h"
#include "abi/notations.h"
#include "abi/schema.h"
#include "i18n/text.h"

namespace gamec::abi {

struct Cell {
  std::string name;
  int bit = 0;     // its place in a set; bits rise in board order, with gaps
  int column = 0;  // from 0
  int row = 0;     // from 0, at the bottom
};

struct Line {
  std::vector<int> bits;
  bool ring = false;  // the last cell is joined to the first
};

// On triangles and hexagons each row lies half a step to the left of the one below.
enum class Look : std::uint8_t { squares, points, triangles, hexagons };

struct Region {
  std::string name;
  std::vector<int> bits;
};

struct Board {
  Look look = Look::points;
  bool wrapped = false;
  bool has_edges =
      false;  // its cells are squares at odd columns and rows from 0, and the edges and corners between
  bool is_absent = false;  // the game has no board: its one cell and its one kind are never shown
  std::vector<std::string> column_names;
  int rows = 0;
  std::vector<Cell> cells;  // in board order
  std::vector<Line> lines;
  std::vector<Region> regions;  // cells to mark in a drawing
  std::vector<Figure> figures;  // in the order in which they are drawn
};

struct Piece {
  std::string name;
  std::string letter;               // upper case for the first seat, lower case for the second; may be empty
  std::vector<std::string> glyphs;  // none, one for all seats, or one for each seat
  bool unique = false;              // the rules never give a player two, and native code relies on that
};

inline constexpr int chance = -1;

// What a `history` records, if some rule reads it.
struct History {
  // A diagram is a set for each owner, then one for each kind but the first.
  enum class Part : std::uint8_t { diagram, cells, number, flag };

  std::string name;
  std::vector<Part> parts;
  int offset = 0;  // of its record in an entry
  int key_words = 0;
  bool decides_moves = false;  // else only end rules and views read it
};

struct Stage {
  std::string name;
  std::vector<int> deciders;  // for each owner of the turn: a player, or chance
};

// Whose stake an end rule's payoffs are. Without one, a win is worth 1.
enum class Stake : std::uint8_t { none, winners, losers, own };

// The pieces under the top ones, as indices of Schema::slots. Both have a set for each depth.
struct Stacks {
  int kinds = absent;   // and for each kind
  int owners = absent;  // and for each player; a piece in none of these is neutral
};

// A named rule and where it is written.
struct Rule {
  std::string name;
  std::string place;          // "go.game:31"
  std::vector<int> said;      // of a move: the words that it can `say`, which `conceal` does not hide
  int shape_after = absent;   // of a move that ends in a shape: the cells that come before it
  Stake stake = Stake::none;  // of an end
};

struct Option {
  std::string name;
  std::string value;
  std::string default_value;
  std::string allowed;  // as a person reads it: "9, 13, 19" or "0..999"
  i18n::Message about;
  std::vector<std::string> choices;  // or else it is a number of this range
  std::int64_t minimum = 0;
  std::int64_t maximum = 0;
};

// What a file says about its game, apart from the rules.
struct About {
  std::string id;
  std::vector<std::string> names;  // without the id
  std::string fidelity;            // "documented", "completed", "reconstructed", or empty
  i18n::Text summary;
  std::vector<i18n::Text> assumed;  // the parents' first
  std::vector<i18n::Text> sources;
  std::map<std::string, i18n::Text> glossary;  // what `note names` calls a player, a piece, a word and so on

  // A name of the rule file as a person reads it. Positions, moves, saved games and JSON have the name
  // itself.
  [[nodiscard]] std::string called(const std::string& name) const {
    const auto found = glossary.find(name);
    return found == glossary.end() ? name : found->second.shown();
  }

  // Whether this is the name, or what it is called in some language.
  [[nodiscard]] bool means(const std::string& typed, const std::string& name) const {
    if (const auto found = glossary.find(name); found != glossary.end()) {
      for (const auto& [language, words] : found->second.tagged) {
        if (words == typed) return true;
      }
    }
    return typed == name;
  }
};

// What can go wrong with the rules in play.
struct FaultSite {
  i18n::Message cause;
  std::string rule;  // may be empty
  std::string place;

  bool operator==(const FaultSite&) const = default;

  [[nodiscard]] std::string shown() const {
    return rule.empty() ? tr("{} ({})", cause.shown(), place)
                        : tr("{} (rule `{}`, {})", cause.shown(), rule, place);
  }
};

struct Description {
  About about;
  std::vector<Option> options;
  std::vector<std::string> players;
  std::vector<int> teams;  // a number for each player, which those of a side share; none without `teams`
  Board board;
  std::vector<Piece> pieces;
  std::vector<History> histories;
  std::vector<Stage> stages;
  std::vector<std::string> words;
  std::vector<Rule> moves;
  std::vector<Rule> ends;
  int limit_end = absent;    // the index in `ends` of move_limit
  bool limit_draws = false;  // else it scores
  std::vector<FaultSite> faults;
  Notations notations;
  bool has_scores = false;
  bool has_secrets = false;
  bool has_weights = false;       // some moves of chance are likelier than others
  bool one_side = false;          // a puzzle, or a game whose players win and lose together
  bool checks_positions = false;  // whether `admit` does anything

  Schema schema;
  Stacks stacks;
  int move_words = 0;
  int history_entry_words = 0;
  std::vector<std::uint64_t> start;  // the state after set-up, to be passed to `begin`
};

}  // namespace gamec::abi
