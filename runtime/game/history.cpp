#include "game/history.h"

#include <algorithm>
#include <cstring>

#include "abi/history.h"
#include "game/error.h"

namespace gamec::game {
namespace {

constexpr std::uint64_t most_words_in_reach = std::uint64_t{1} << 31;  // of a link

std::uint64_t half_at(const std::uint64_t* history, std::uint64_t place) {
  std::uint32_t half = 0;
  std::memcpy(&half, reinterpret_cast<const char*>(history) + (4 * place), sizeof half);
  return half;
}

void set_half(std::uint64_t* history, std::uint64_t place, std::uint64_t value) {
  const auto half = static_cast<std::uint32_t>(value);
  std::memcpy(reinterpret_cast<char*>(history) + (4 * place), &half, sizeof half);
}

std::uint64_t link_to(const abi::Description& description, std::uint64_t entry, int offset = 0) {
  return 2 * (GAMEC_HISTORY_HEADER + (entry * description.history_entry_words) + offset);
}

Key key_at(const abi::History& kept, const std::uint64_t* history, std::uint64_t link) {
  const std::uint64_t* words = history + ((link + abi::HistoryRecord::key) / 2);
  return {words, words + kept.key_words};
}

std::uint64_t hash_of(const abi::Description& description, const abi::History& kept, const Key& key) {
  const std::size_t set_words = description.schema.set_words;
  std::uint64_t sum = 0;
  std::size_t at = 0;
  for (const abi::History::Part part : kept.parts) {
    const std::size_t sets = part == abi::History::Part::diagram
                                 ? description.schema.owners.size() + description.pieces.size() - 1
                                 : static_cast<std::size_t>(part == abi::History::Part::cells);
    for (const std::size_t end = at + std::max<std::size_t>(sets * set_words, 1); at < end; ++at)
      sum += abi::hash_term(key[at], at, sets > 0 ? description.schema.set_words : 1);
  }
  return (sum ^ (sum >> 32)) * abi::hash_scatter;
}

struct Found {
  std::uint64_t hash = 0;
  std::uint64_t parent = 0;
  std::uint64_t link = 0;  // to the latest record with the key
  std::uint64_t times = 0;
};

Found find(const abi::Description& description, const std::uint64_t* state, const std::uint64_t* history,
           std::size_t which, const Key& key) {
  const abi::History& kept = description.histories[which];
  const int root_bits = abi::root_bits_of(description.histories.size());
  const std::uint64_t end = link_to(description, state[description.schema.history_size]);
  Found found{hash_of(description, kept, key)};
  found.parent = abi::HistoryHeader::roots + (which << root_bits) + (found.hash >> (64 - root_bits));
  for (std::uint64_t turnings = found.hash << root_bits;; turnings <<= 1) {
    found.link = half_at(history, found.parent);
    while (found.link >= end) found.link = half_at(history, found.link + abi::HistoryRecord::replaced);
    if (found.link == 0) return found;
    if (history[found.link / 2] == found.hash && key_at(kept, history, found.link) == key) break;
    found.parent = found.link + abi::HistoryRecord::children + (turnings >> 63);
  }
  if (found.link >= link_to(description, state[description.schema.history_starts[which]]))
    found.times = history[(found.link + abi::HistoryRecord::times) / 2];
  return found;
}

}  // namespace

void History::grow(std::uint64_t entries) {
  const std::uint64_t most = (most_words_in_reach - GAMEC_HISTORY_HEADER) / entry_words_;
  if (entries > most) throw Error(tr("this game's history has room for {} moves", most));
  const std::uint64_t capacity = std::clamp(2 * words_[0], entries, most);
  words_.resize(GAMEC_HISTORY_HEADER + (capacity * entry_words_));
  words_[0] = capacity;
}

std::int64_t times_recorded(const abi::Description& description, const std::uint64_t* state,
                            const std::uint64_t* history, std::size_t which, const Key& key) {
  if (state[description.schema.history_starts[which]] >= state[description.schema.history_size]) return 0;
  return static_cast<std::int64_t>(find(description, state, history, which, key).times);
}

void add_entry(const abi::Description& description, std::uint64_t* state, std::uint64_t* history,
               std::span<const Key> keys) {
  const std::uint64_t size = state[description.schema.history_size];
  std::uint64_t& indexed = history[abi::HistoryHeader::indexed / 2];
  for (; indexed > size; --indexed) {
    for (const abi::History& kept : description.histories) {
      const std::uint64_t link = link_to(description, indexed - 1, kept.offset);
      set_half(history, half_at(history, link + abi::HistoryRecord::parent),
               half_at(history, link + abi::HistoryRecord::replaced));
    }
  }
  for (std::size_t which = 0; which < keys.size(); ++which) {
    const Found old = find(description, state, history, which, keys[which]);
    const std::uint64_t link = link_to(description, size, description.histories[which].offset);
    history[(link + abi::HistoryRecord::hash) / 2] = old.hash;
    history[(link + abi::HistoryRecord::children) / 2] =
        old.link == 0 ? 0 : history[(old.link + abi::HistoryRecord::children) / 2];
    set_half(history, link + abi::HistoryRecord::replaced, old.link);
    set_half(history, link + abi::HistoryRecord::parent, old.parent);
    history[(link + abi::HistoryRecord::times) / 2] = old.times + 1;
    std::ranges::copy(keys[which], history + ((link + abi::HistoryRecord::key) / 2));
    set_half(history, old.parent, link);
  }
  indexed = state[description.schema.history_size] = size + 1;
}

std::int64_t begin_game(const abi::Description& description, const gamec_engine& engine, State& state,
                        History& history, const Earlier& earlier) {
  const State given = state;
  const std::int64_t result = engine.begin(engine.context, state.data(), history.data());
  for (const int counter : {description.schema.move_count, description.schema.move_number}) {
    if (counter != abi::absent) state[counter] = given[counter];
  }
  if (result < 0 || earlier.empty()) return result;

  // The histories end together, so one with fewer records starts later.
  std::vector<Key> present;
  for (const abi::History& kept : description.histories)
    present.push_back(key_at(kept, history.data(), link_to(description, 0, kept.offset)));
  const std::size_t longest = std::ranges::max_element(earlier, {}, &std::vector<Key>::size)->size();
  history.reserve(state, longest);
  state[description.schema.history_size] = 0;
  for (std::size_t which = 0; which < present.size(); ++which)
    state[description.schema.history_starts[which]] = longest - earlier[which].size();
  for (std::size_t left = longest; left > 0; --left) {
    std::vector<Key> keys = present;
    for (std::size_t which = 0; which < keys.size(); ++which) {
      if (left <= earlier[which].size()) keys[which] = earlier[which][earlier[which].size() - left];
    }
    add_entry(description, state.data(), history.data(), keys);
  }
  add_entry(description, state.data(), history.data(), present);
  return result;
}

Position position_of(const abi::Description& description, const State& state, const History& history) {
  Position position(state);
  const abi::Schema& schema = description.schema;
  for (std::size_t which = 0; which < description.histories.size(); ++which) {
    const abi::History& kept = description.histories[which];
    std::vector<Key>& keys = position.earlier.emplace_back();
    for (std::uint64_t entry = state[schema.history_starts[which]]; entry + 1 < state[schema.history_size];
         ++entry)
      keys.push_back(key_at(kept, history.data(), link_to(description, entry, kept.offset)));
  }
  return position;
}

}  // namespace gamec::game
