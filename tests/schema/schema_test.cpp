// A schema built by hand, with slots that no rule file can declare. The expected values are counted by hand.
#include "abi/schema.h"

#include <map>

#include "api/packing.h"
#include "api/planes.h"
#include "game/position.h"
#include "json/play.h"
#include "solver/packing.h"
#include "support/catch.h"

namespace gamec {
namespace {

using abi::Axis;
using abi::Domain;

enum Declared : std::uint8_t { hand, wind, height, ko, marks };

// Three cells in a row, of which the last lies in a set's second word.
abi::Description described() {
  abi::Description game{.options = {{.name = "move_limit", .value = "50"}},
                        .players = {"black", "white"},
                        .board = {.column_names = {"a", "b", "c"},
                                  .rows = 1,
                                  .cells = {{"a1", 0, 0, 0}, {"b1", 1, 1, 0}, {"c1", 64, 2, 0}}},
                        .pieces = {{.name = "pawn"}, {.name = "rook"}, {.name = "king"}},
                        .stages = {{"main", {0, 1}}, {"drop", {0, 1}}}};
  abi::Schema& schema = game.schema;
  schema.declare({.name = "hand", .axes = {Axis::player, Axis::kind}, .maximum = 9});
  schema.declare({.name = "wind", .domain = Domain::enumeration, .names = {"east", "south", "west"}});
  schema.declare({.name = "height", .axes = {Axis::player, Axis::cell}, .minimum = -1, .maximum = 2});
  schema.declare({.name = "ko", .domain = Domain::cell});
  schema.declare({.name = "marks", .domain = Domain::cells, .axes = {Axis::owner}});
  schema.lay_out({.set_words = 2,
                  .cell_bits = 65,
                  .players = game.players,
                  .has_neutral = true,
                  .kinds = 3,
                  .stages = {"main", "drop"},
                  .keeps_last_mover = true,
                  .keeps_move_count = true});
  game.start.resize(schema.state_words);
  return game;
}

constexpr std::string_view text =
    "turn white; stage drop; black pawn on a1; neutral king on c1; "
    "hand as black of pawn = 1; hand as black of rook = 2; hand as black of king = 3; "
    "hand as white of pawn = 4; hand as white of rook = 5; hand as white of king = 9; wind = west; "
    "height as black = -1, 2 on b1; height as white = -1, 0 on a1, 1 on c1; ko = c1; "
    "marks for black = nowhere; marks for white = a1 b1; marks for neutral = c1; last black; moves 7";

// The same position, word by word.
game::State words() {
  return {1, 0, 0, 0, 0, 1,        // owners
          1, 0, 0, 0, 0, 1,        // kinds
          1, 2, 3, 4, 5, 9,        // hand
          2,                       // wind
          2, 0, 2, 0, 1, 0, 0, 1,  // height: two planes for each player
          0, 1,                    // ko
          0, 0, 3, 0, 0, 1,        // marks
          1, 1, 1, 7};             // turn, stage, last mover, moves
}

}  // namespace

TEST_CASE("slots follow each other, and copies vary fastest along the last axis") {
  const abi::Schema schema = described().schema;
  CHECK(schema.owners == std::vector{0, 2, 4});
  CHECK(schema.kinds == std::vector{6, 8, 10});
  const abi::Slot& hands = schema.slots[hand];
  CHECK(hands.offset(schema.stride(hands, Axis::player) + (2 * schema.stride(hands, Axis::kind))) == 17);
  CHECK(schema.stride(hands, Axis::owner) == 0);
  CHECK(schema.slots[wind].offset() == 18);
  CHECK(schema.slots[height].offset(1, 1) == 25);
  CHECK(schema.slots[ko].offset() == 27);
  CHECK(schema.slots[marks].offset(2) == 33);
  CHECK(std::vector{schema.turn, schema.stage, schema.last_mover, schema.move_count} ==
        std::vector{35, 36, 37, 38});
  CHECK(schema.position_words == 38);
  CHECK(schema.move_number == abi::absent);
}

TEST_CASE("every word belongs to one stored value") {
  int next = 0;
  for (const abi::Stored& stored : described().schema.stored()) {
    CHECK(stored.offset == next);
    CHECK(stored.is_single == (stored.offset == 27));
    next += stored.is_set ? 2 : 1;
  }
  CHECK(next == 39);
}

TEST_CASE("position text follows from the schema") {
  const abi::Description game = described();
  CHECK(game::position_text(game, words()) == text);
  CHECK(game::read_played_position(game, text).state == words());
}

TEST_CASE("a clause sets all copies along an axis that it leaves out") {
  const game::State state = game::read_played_position(described(), "turn black; hand OF Rook = 8").state;
  CHECK(game::State(state.begin() + 12, state.begin() + 18) == game::State{0, 8, 0, 0, 8, 0});
}

TEST_CASE("a clause that does not fit its slot is refused") {
  const abi::Description game = described();
  const std::map<std::string, std::string> refusals{
      {"wind = north", "`wind` must be one of east, south, west, not `north`"},
      {"wind of pawn = east", "`wind` is not kept for each kind"},
      {"hand of queen = 1", "this game has no piece `queen`; it has pawn, rook, king"},
      {"hand as black as white = 1", "the player is given twice"},
      {"hand as neutral = 1", "`neutral` is not a player"},
      {"hand of = 1", "expected `turn PLAYER`"},
      {"hand = 10", "a number from 0 to 9"},
      {"hand as white = 1; hand of king = 2", "`hand as white of king` is given twice"}};
  for (const auto& [clause, reason] : refusals)
    CHECK_THROWS_WITH(game::read_played_position(game, "turn black; " + clause), testing::contains(reason));
}

TEST_CASE("JSON has a level for each axis") {
  CHECK(
      json::of(described(), words()) ==
      R"({"hand": {"black": {"pawn": 1, "rook": 2, "king": 3}, "white": {"pawn": 4, "rook": 5, "king": 9}}, )"
      R"("wind": "west", )"
      R"("height": {"black": {"a1": -1, "b1": 2, "c1": -1}, "white": {"b1": -1, "c1": 1}}, "ko": "c1", )"
      R"("marks": {"black": [], "white": ["a1", "b1"], "neutral": ["c1"]}})");
}

TEST_CASE("there is a plane for each copy, and for each name of an enumeration") {
  using Row = std::vector<float>;
  const abi::Description game = described();
  const game::State state = words();
  std::map<std::string, Row> rows;
  const api::Planes planes(game, false);
  Row all(planes.numbers());
  planes.write({state, 0, {}}, all.data());
  for (auto next = all.begin(); const api::Plane& plane : planes.all()) {
    rows[plane.name] = Row(next, next + 3);
    next += 3;
  }
  // Pieces, board, viewers, turns, stage, the five declared slots, moves made.
  CHECK(rows.size() == 9 + 1 + 2 + 2 + 1 + (6 + 3 + 2 + 1 + 3) + 1);
  const std::map<std::string, Row> expected{
      {"neutral king", {0, 0, 1}},     {"turn white", {1, 1, 1}},
      {"stage drop", {1, 1, 1}},       {"hand as white of rook", {5, 5, 5}},
      {"wind east", {0, 0, 0}},        {"wind west", {1, 1, 1}},
      {"height as white", {0, -1, 1}}, {"ko", {0, 0, 1}},
      {"marks for white", {1, 1, 0}},  {"moves made", {7, 7, 7}}};
  for (const auto& [name, row] : expected) CHECK(rows.at(name) == row);
}

TEST_CASE("the solver's key holds the bits that can vary") {
  const abi::Description game = described();
  const solver::Packing packing(game, {.move_limit = 50});
  // 14 sets of 3 bits, 6 hands of 4, the wind's 2, turn, stage, last mover and moves: 78 bits.
  REQUIRE(packing.key_words() == 2);
  const solver::Images key = packing.images_of(words());
  CHECK(key[1] >> (72 - 64) == 7);
  game::State state = game.start;
  packing.unpack(key, state);
  CHECK(state == words());
}

TEST_CASE("a built library gets the whole schema") {
  const api::Facts facts = api::unpack(api::pack({.description = described()}));
  CHECK(game::position_text(facts.description, words()) == text);
  CHECK(game::read_played_position(facts.description, text).state == words());
}

}  // namespace gamec
