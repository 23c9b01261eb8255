// The memory in which an engine records the positions of one game.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <vector>

#include "abi/description.h"
#include "abi/engine.h"
#include "game/state.h"

namespace gamec::game {

// What one history records of one position.
using Key = std::vector<std::uint64_t>;

// For each of Description::histories, its records from before the present position, oldest first. It may be
// empty.
using Earlier = std::vector<std::vector<Key>>;

// All that a game needs in order to go on from somewhere.
struct Position {
  // NOLINTNEXTLINE(google-explicit-constructor): a state is a position without a past.
  Position(State now, Earlier before = {}) : state(std::move(now)), earlier(std::move(before)) {}

  State state;
  Earlier earlier;
};

// Room for the longest game is mostly never used, and takes no memory as long as nothing is written there.
template <typename Word>
struct Untouched : std::allocator<Word> {
  template <typename Other>
  struct rebind {                    // NOLINT(readability-identifier-naming): the standard names it
    using other = Untouched<Other>;  // NOLINT(readability-identifier-naming)
  };
  void construct(Word*) {}
  void construct(Word* place, Word word) { *place = word; }
};

class History {
 public:
  // With room for `begin`.
  explicit History(const abi::Description& description)
      : entry_words_(description.history_entry_words),
        size_offset_(description.schema.history_size),
        words_(entry_words_ == 0 ? 0 : GAMEC_HISTORY_HEADER + entry_words_, 0) {
    if (!words_.empty()) words_[0] = 1;
  }

  // Makes room for `more` moves after a state of this game. It may move the data.
  void reserve(const State& state, std::uint64_t more) {
    if (!words_.empty() && state[size_offset_] + more > words_[0]) grow(state[size_offset_] + more);
  }

  // Null in a game that keeps no history.
  [[nodiscard]] std::uint64_t* data() { return words_.empty() ? nullptr : words_.data(); }
  [[nodiscard]] const std::uint64_t* data() const { return words_.empty() ? nullptr : words_.data(); }

 private:
  void grow(std::uint64_t entries);

  std::size_t entry_words_;
  int size_offset_;
  std::vector<std::uint64_t, Untouched<std::uint64_t>> words_;
};

// Makes a position the first of a game, keeping its counts of moves. Returns what `begin` does.
std::int64_t begin_game(const abi::Description& description, const gamec_engine& engine, State& state,
                        History& history, const Earlier& earlier = {});

// A state of the game that this history belongs to, with the records that its rules can still read.
Position position_of(const abi::Description& description, const State& state, const History& history);

// How many records of Description::histories[which] have this key.
std::int64_t times_recorded(const abi::Description& description, const std::uint64_t* state,
                            const std::uint64_t* history, std::size_t which, const Key& key);

// Adds an entry, from a key for each history. There must be room.
void add_entry(const abi::Description& description, std::uint64_t* state, std::uint64_t* history,
               std::span<const Key> keys);

}  // namespace gamec::game
