// The stated limits of the language. Each is far above real use; docs/limits.md lists them.
#pragma once

#include <cstdint>

namespace gamec::limits {

inline constexpr std::int64_t file_bytes = 1 << 20;
inline constexpr int tokens = 100'000;  // words and signs in one file
inline constexpr int diagnostics = 200;
inline constexpr int searched_files = 200'000;  // in an editor's folders, for references and renaming
inline constexpr int project_files = 2000;      // rule files among them
inline constexpr int nesting = 100;             // brackets and blocks within each other
inline constexpr int chain = 250;               // operators in one expression
inline constexpr int import_depth = 32;
inline constexpr int declarations = 3000;  // in a game, with its parents and imports
inline constexpr int replacements = 100;   // of one declaration
inline constexpr int variables = 500;      // in scope at once
inline constexpr int board_side = 64;
inline constexpr int pieces = 64;
inline constexpr int histories = 256;  // that rules read
inline constexpr int state_words = 4096;
inline constexpr int call_depth = 600;                // expressions within each other, definitions included
inline constexpr int term_depth = 2500;               // the same once repetitions are written out
inline constexpr std::int64_t expansion = 4'000'000;  // steps to write the game out
inline constexpr std::int64_t terms = 500'000;        // in one expression
inline constexpr std::int64_t code = 2'000'000;       // terms in all rules, counting each copy of them
inline constexpr int ways = 1000;             // through the lists and the branches that a move chooses in
inline constexpr int overlaps = 20'000;       // pairs of moves that could have the same text
inline constexpr int operations = 1'000'000;  // made on the way to one native function
inline constexpr int repetitions = 4096;      // passes of a `repeat`, members of a range
inline constexpr int path_repetitions = 512;  // n in `n of X`
inline constexpr std::int64_t setup_work = 10'000'000;  // steps of the interpreter
inline constexpr int shapes = 100'000;
inline constexpr int move_cells = 64;
inline constexpr int weight = 65'536;   // of one move of chance
inline constexpr int pile_items = 256;  // different ones
inline constexpr int stack_height = 64;
inline constexpr int handovers = 200;                  // places where a move goes on with another decider
inline constexpr int route_segments = 6;               // of a track that crosses itself
inline constexpr std::int64_t number = 1'000'000'000;  // written or stored
inline constexpr std::int64_t intermediate = std::int64_t{1} << 61;

}  // namespace gamec::limits
