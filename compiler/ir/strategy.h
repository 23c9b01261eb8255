// The ways in which lowering and the passes can treat a piece of a game. Tests ask which of them they
// reached.
#pragma once

#include <array>
#include <bitset>
#include <cstdint>
#include <string_view>

namespace gamec::ir {

enum class Strategy : std::uint8_t {
  last_cell_as_set,
  family_for_each_step,
  split_by_kind,
  loop_over_cells,
  loop_over_numbers,
  loop_over_shapes,
  copy_for_each_word,
  unrolled_search,
  depth_first_search,
  last_pass_as_set,
  estimated_legality,
  screened,
  family_for_each_outline,
  choice_narrowed,
  board_tabulated,
  number_sliced,
  filter_asked_lazily,
  tested_one_by_one,
  earlier_rule_replayed,
  drawn_from_loop,
  drawn_and_retried,
  lanes_in_step,
  unrolled_repeat,
  looped_repeat,
  gather_as_set,
  gather_in_loop,
  walk_as_ray,
  walk_as_fill,
  walk_to_fixed_point,
  walk_counted_in_loop,
  closed_row,
  end_rule_skipped,
  run_doubled,
  walk_reversed,
  walk_guarded,
  pair_from_table,
  step_from_table,
  ray_from_table,
  ray_by_extraction,
  fill_stopped_early
};

inline constexpr auto strategy_names = std::to_array<std::string_view>({"last cell as a set",
                                                                        "a family for each step",
                                                                        "split by kind",
                                                                        "loop over cells",
                                                                        "loop over numbers",
                                                                        "loop over shapes",
                                                                        "a copy for each word",
                                                                        "unrolled search",
                                                                        "depth-first search",
                                                                        "last pass as a set",
                                                                        "estimated legality",
                                                                        "screened",
                                                                        "a family for each outline",
                                                                        "choice narrowed",
                                                                        "board tabulated",
                                                                        "number in planes",
                                                                        "filter asked lazily",
                                                                        "tested one by one",
                                                                        "earlier rule replayed",
                                                                        "drawn from a loop",
                                                                        "drawn and retried",
                                                                        "lanes in step",
                                                                        "unrolled repeat",
                                                                        "looped repeat",
                                                                        "gather as a set",
                                                                        "gather in a loop",
                                                                        "walk as a ray",
                                                                        "walk as a fill",
                                                                        "walk to a fixed point",
                                                                        "walk counted in a loop",
                                                                        "closed row",
                                                                        "end rule skipped",
                                                                        "run doubled",
                                                                        "walk reversed",
                                                                        "walk guarded",
                                                                        "pair from a table",
                                                                        "step from a table",
                                                                        "ray from a table",
                                                                        "ray by extraction",
                                                                        "fill stopped early"});
static_assert(strategy_names.size() == static_cast<std::size_t>(Strategy::fill_stopped_early) + 1);

using Strategies = std::bitset<strategy_names.size()>;

}  // namespace gamec::ir
