// The memory in which an engine records the positions of one game.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "abi/description.h"
#include "abi/engine.h"
#include "game/state.h"

namespace gamec::game {

class History {
 public:
  // With room for `begin`.
  explicit History(const abi::Description& description)
      : entry_words_(description.history_entry_words),
        size_offset_(description.layout.history_size),
        words_(entry_words_ == 0 ? 0 : GAMEC_HISTORY_HEADER + entry_words_) {
    if (!words_.empty()) words_[0] = 1;
  }

  // Makes room for `more` moves after a state of this game. It may move the data.
  void reserve(const State& state, std::uint64_t more) {
    if (words_.empty() || state[size_offset_] + more <= words_[0]) return;
    const std::uint64_t capacity = std::max(state[size_offset_] + more, 2 * words_[0]);
    words_.resize(GAMEC_HISTORY_HEADER + (capacity * entry_words_));
    words_[0] = capacity;
  }

  // Null in a game that keeps no history.
  [[nodiscard]] std::uint64_t* data() { return words_.empty() ? nullptr : words_.data(); }
  [[nodiscard]] const std::uint64_t* data() const { return words_.empty() ? nullptr : words_.data(); }

 private:
  std::size_t entry_words_;
  int size_offset_;
  std::vector<std::uint64_t> words_;
};

}  // namespace gamec::game
