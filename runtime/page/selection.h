// A move that is being put together by tapping cells and choosing words, out of the moves that a player sees.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "game/sight.h"

namespace gamec::page {

// What may be tapped next.
struct Prospect {
  // A word or number that may be chosen ahead of the cells.
  struct Label {
    std::string text;
    std::vector<int> shape;  // one that it lays, if it lays any
  };

  std::vector<int> targets;
  std::vector<game::Move> complete;  // the moves that need no more cells
  std::vector<Label> labels;
  std::vector<std::vector<int>> forms;  // one example of each way to turn the shape that comes next
};

// Each function that is given a sight must be given the same one, until the selection is made anew.
class Selection {
 public:
  [[nodiscard]] const std::vector<int>& cells() const { return cells_; }
  [[nodiscard]] const std::optional<std::string>& label() const { return label_; }
  [[nodiscard]] std::optional<std::size_t> form() const { return form_; }
  // Where the chosen form would lie.
  [[nodiscard]] const std::vector<int>& placed() const { return placed_; }

  [[nodiscard]] Prospect prospect(const game::Sight& sight) const;

  // These return the text of a move once there is one to try. A tap that fits no legal move also gives one,
  // so that the rules can say what is wrong with it.
  std::optional<std::string> tap(const game::Sight& sight, int bit);
  std::optional<std::string> choose(const game::Sight& sight, const std::string& label);

  // An index of Prospect::forms. The present one is put back.
  void turn_to(const game::Sight& sight, std::size_t form);

 private:
  struct Candidate;

  [[nodiscard]] std::vector<Candidate> candidates(const game::Sight& sight) const;
  [[nodiscard]] std::optional<std::string> settled(const game::Sight& sight) const;
  [[nodiscard]] bool may_start(const game::Sight& sight, int bit) const;
  std::optional<std::string> place(const game::Sight& sight, int bit);

  std::vector<int> cells_;
  std::optional<std::string> label_;
  std::optional<std::size_t> form_;
  std::vector<int> placed_;
};

}  // namespace gamec::page
