// The cost model: every threshold at which the compiler prefers one shape of code to another. None changes a
// result. Costs are in the units of the IR's table of operations, which are roughly instructions.
#pragma once

#include <cstddef>
#include <cstdint>

namespace gamec::costs {

// Finding and drawing moves. These decide which game a seed gives.
inline constexpr std::size_t most_unrolled_labels = 8;     // each is a copy of the move's last part
inline constexpr std::size_t most_steps = 16;              // each is a family
inline constexpr std::size_t most_steps_of_a_kind = 4;     // once the pieces have been split by kind
inline constexpr std::size_t most_steps_on_the_way = 128;  // before conditions have narrowed them down
inline constexpr int most_splits = 20;                     // of the pieces, by how they move
inline constexpr int most_sampled_splits = 10;
inline constexpr std::int64_t largest_lesson =
    60;  // of a `require`, as a tree, that tells where a chosen cell lies
inline constexpr std::int64_t largest_narrowing =
    5000;                                   // of one that is tried on all the cells of a choice beforehand
inline constexpr int most_royal_kinds = 2;  // whose moves are left out of a screen, to be tested one by one
inline constexpr int most_screened_steps = 4000;       // along the paths of one condition
inline constexpr std::size_t most_outlines = 200;      // of one choice among shapes; each is a family
inline constexpr std::size_t fewest_placings = 4;      // of the average outline, or a loop is as quick
inline constexpr std::size_t most_planes = 12;         // of a number that is worked out for all cells at once
inline constexpr std::size_t most_counted_steps = 32;  // likewise, of a set whose cells are counted
inline constexpr int most_cells_in_pairs = 128;  // of a board on which a condition is tried for each pair
inline constexpr std::int64_t most_tabulating_passes = 300'000;  // of loops, for one table
inline constexpr int most_unrolled_choices = 3;                  // passes of a `repeat` that chooses
inline constexpr int most_nested_passes = 4;                     // of one whose passes vary in number
inline constexpr int small_position =
    8;  // in words; a longer `repeat` then has three passes written out, not two
inline constexpr int most_goals = 200;    // that one set is asked to meet
inline constexpr int careless_draws = 3;  // failed draws before a loop tests each of its moves

// Running rules.
inline constexpr int cheap_condition = 60;
inline constexpr int costly_verdict = 150;
inline constexpr int most_unrolled_passes = 2;
inline constexpr std::size_t most_costly_selects = 2;  // more values than this are joined by a jump
inline constexpr std::size_t most_unrolled_legs = 32;
inline constexpr std::int64_t longest_leg =
    2000;  // as a tree; a longer path is not asked whether it is straight

// Making nodes. Lowering decides by what the graph knows, so these too may change which game a seed gives.
inline constexpr int greatest_cost = 1'000'000;  // shared operands count again, so a cost could overflow
inline constexpr int costliest_split_select = 100'000;  // a comparison is made again of each side
inline constexpr std::size_t most_ray_sources = 16;     // parts of a ray's start searched for the same ray
inline constexpr int most_decisions = 64;    // in a formula; combining two takes the product of their sizes
inline constexpr int few_cells_depth = 16;   // of the search for single cells, which remembers nothing
inline constexpr int costliest_offer = 150;  // of a choice whose cell is known by its formula
inline constexpr int union_depth = 64;       // of the search for a set that holds all its parts
inline constexpr int most_wide_rays = 6;     // more cost more than a walk back from each of a few cells
inline constexpr std::size_t most_cached_formulas = 1
                                                    << 16;  // a power of two; it changes only the time taken

// Passes.
inline constexpr int longest_plain_run = 3;      // doubling saves no step up to here
inline constexpr int short_walk_depth = 2;       // as quick forwards, where other questions may share it
inline constexpr int most_reversed_steps = 400;  // routes that part and join are followed once each way round
inline constexpr int guarded_walk_depth = 8;     // operations between a cell and the goal that is guarded
inline constexpr std::size_t most_union_parts = 256;  // factoring takes time with the square of this
inline constexpr int hidden_loop_depth = 3;  // a test with a loop this near is not joined to its neighbours
inline constexpr int most_tabled_words = 8;  // of a board whose tables still fit the cache
inline constexpr int fewest_paired_nodes = 40;  // of a set that is looked up by two cells
inline constexpr int most_index_bits = 12;      // of a table of rays; a rook in a corner needs as many
inline constexpr std::size_t fewest_tabled_shifts_in_a_word = 3;  // fewer are quicker than a load
inline constexpr std::size_t fewest_tabled_shifts = 2;            // on larger boards, where shifts cost more

// Scheduling. Cheap work is done whether or not it is needed, since a jump may be mispredicted.
inline constexpr int cheap_select = 10;         // for each side
inline constexpr int cheap_branch = 2;          // lowering asks for a branch where a jump is likely to pay
inline constexpr int cheap_in_lanes = 20;       // a jump must first ask all lanes, and few are taken
inline constexpr int cheap_invariant = 6;       // worked out before a loop that may not need it
inline constexpr int division_by_constant = 3;  // it becomes a multiplication
inline constexpr int cheap_copy = 50;           // a dearer node is not copied into the choices within a side
inline constexpr int most_sharing_tries = 4;    // each is a search of the other side
inline constexpr int most_copies_of_a_node = 16;     // it is halved until the function is no larger than:
inline constexpr int usual_copies_in_percent = 140;  // of its nodes
inline constexpr int spare_nodes = 1500;             // and so many more
inline constexpr int most_copies = 4;        // of the average node, before sides are no longer skipped
inline constexpr int spare_copies = 10'000;  // so that a small function never reaches that limit

// An early start. It is worth compiling for more than this.
inline constexpr std::uint64_t early_calls = 2;     // of each function
inline constexpr std::uint64_t early_moves = 3000;  // of one game

// Machine code.
inline constexpr int longest_block = 300;  // in operations; LLVM's time grows with its square
// LLVM's usual back end slows down more than in step with longer functions. Chess's longest has 8,000.
inline constexpr std::size_t most_tuned_operations = 30'000;
inline constexpr int fewest_words_for_lanes = 4;  // narrower vectors do not beat scalar code
inline constexpr int most_words_in_lanes = 4;     // of a set; more would not fit the registers
inline constexpr std::size_t most_operations_in_lanes =
    8000;  // longer code costs more to compile than it gains
// One vector alone would wait on its own results, but four of a long loop would not fit the caches.
inline constexpr std::size_t short_loop = 400;  // in operations
inline constexpr int vectors_in_short_loop = 4;
inline constexpr int vectors_in_long_loop = 2;

}  // namespace gamec::costs
