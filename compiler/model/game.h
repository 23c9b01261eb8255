// The model: one flat, typed game. Definitions are written out, options are fixed, and every rule exists
// once for each player, so nothing here depends on `me`.
#pragma once

#include <deque>
#include <map>
#include <memory>
#include <set>
#include <string>

#include "abi/description.h"
#include "model/geometry.h"
#include "model/statement.h"

namespace gamec::model {

struct Local {
  std::string name;
  Sort sort = Sort::cells;
  Range range;
  bool changes = false;  // some `set`, `add` or `subtract` changes it
};

// The texts that a move can have.
struct TextShape {
  Range cells = {0, 0};
  int shape_after = abi::absent;   // as in abi::Rule
  std::set<std::uint32_t> labels;  // 0 for none; GAMEC_LABEL_ZERO stands for every number

  [[nodiscard]] bool may_equal(const TextShape& other) const {
    return cells.low <= other.cells.high && other.cells.low <= cells.high &&
           std::ranges::any_of(labels, [&](std::uint32_t label) { return other.labels.contains(label); });
  }
};

struct Move {
  std::vector<int> stages;
  bool otherwise = false;
  bool is_sequel = false;     // it goes on from where another rule handed over
  std::vector<Block> bodies;  // for each owner, with every attached rule in place
  TextShape text;
  int rule = 0;

  [[nodiscard]] bool is_offered_in(int stage) const {
    return std::ranges::find(stages, stage) != stages.end();
  }
};

struct End {
  Outcome outcome = Outcome::draw;
  std::vector<const Term*> conditions;  // for each player; none for the move limit
  std::vector<const Term*> scores;
  std::vector<const Term*> stakes;  // as in abi::Stake
  bool adjudicates = false;         // perft goes on past it
  int rule = 0;
};

struct History {
  std::vector<std::vector<const Term*>> keys;  // for each owner of the turn
  bool is_read = false;                        // else it is not kept
  abi::History form;
  int index = abi::absent;  // in the description, if it is kept
};

struct NamedRule {
  std::string name;
  Span span;
};

// Owns what terms and statements point to.
struct Arena {
  std::deque<Term> terms;
  std::deque<Path> paths;
  std::deque<Block> blocks;
  std::deque<std::vector<CellSet>> shape_lists;
};

struct Game {
  abi::Description description;
  Geometry geometry;
  std::vector<Local> locals;
  std::vector<NamedRule> rules;
  Block setup;
  std::vector<Move> moves;         // as in the description
  std::vector<End> ends;           // likewise
  std::vector<Block> before_turn;  // for each owner
  std::vector<Block> views;        // for each viewer
  std::vector<Block> on_position;  // for each owner: what is run on a position that is given as text
  std::vector<Block> on_notation;  // and before that, if it is in the game's own notation
  std::vector<History> histories;
  std::vector<const Term*> regions;        // as in the description's board
  std::set<int> placed_pieces;             // kinds that are put on the board after set-up
  std::map<const Term*, Span> sole_reads;  // each looks at one cell of its operand
  std::int64_t move_limit = 0;

  std::vector<std::shared_ptr<const Arena>> arenas;  // a query adds one of its own to a copy of the game

  [[nodiscard]] int players() const { return static_cast<int>(description.players.size()); }

  [[nodiscard]] const abi::Schema& schema() const { return description.schema; }

  // The indices of the moves on offer in a stage, in order: those that come first, or the `otherwise` ones.
  [[nodiscard]] std::vector<int> offered(int stage, bool otherwise) const {
    std::vector<int> found;
    for (int move = 0; move < std::ssize(moves); ++move) {
      if (moves[move].otherwise == otherwise && moves[move].is_offered_in(stage)) found.push_back(move);
    }
    return found;
  }

  // The scores that are shown beside the board, if any.
  [[nodiscard]] std::vector<const Term*> shown_scores() const {
    const auto found =
        std::ranges::find_if(ends, [](const End& end) { return !end.scores.empty() && end.stakes.empty(); });
    return found == ends.end() ? std::vector<const Term*>() : found->scores;
  }
};

}  // namespace gamec::model
