// Numbers for moves, for programs that learn. They follow from the forms of a game's move texts alone.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "abi/description.h"
#include "game/move_list.h"

namespace gamec::api {

// The move texts that have so many cells, and then one of a run of labels.
struct Form {
  int cells = 0;
  std::uint32_t first_label = 0;
  std::uint32_t last_label = 0;
};

struct Numbering {
  std::vector<Form> forms;  // no two overlap
  bool in_parts = false;
};

inline constexpr std::int64_t most_actions = std::int64_t{1} << 24;

class Actions {
 public:
  Actions(const abi::Description& description, const Numbering& numbering);

  // 0 if there would be more than most_actions.
  [[nodiscard]] std::int32_t count() const { return count_; }
  [[nodiscard]] bool in_parts() const { return in_parts_; }

  // The action for a move, of which so many cells have been chosen already.
  [[nodiscard]] std::int32_t next(game::MoveView move, std::size_t chosen) const;

  // The action for each move, unless actions are parts.
  void number_whole(const game::MoveList& moves, std::int32_t* actions) const;

  // The cells and the label that an action stands for.
  [[nodiscard]] game::Move meaning(std::int32_t action) const;

  // The place in board order of a cell as a move holds it, or -1 if there is no such cell.
  [[nodiscard]] std::int32_t cell_number(std::uint32_t cell) const;

 private:
  struct Block {
    Form form;
    std::int64_t first = 0;
    std::int64_t per_label = 1;
  };

  [[nodiscard]] std::int32_t number(std::span<const std::uint32_t> cells, std::uint32_t label) const;

  std::vector<std::uint32_t> cells_;
  std::vector<std::int32_t> cell_numbers_;
  std::vector<Block> blocks_;
  std::vector<std::int32_t> plain_firsts_;  // for each count of cells, where the block without a label starts
  std::int32_t count_ = 0;
  bool in_parts_;
};

// The chosen cells of a move, as it holds them.
std::span<const std::uint32_t> cells_in(game::MoveView move);

}  // namespace gamec::api
