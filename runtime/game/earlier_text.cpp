#include "game/earlier_text.h"

#include <algorithm>
#include <map>

#include <utility>
#include "game/error.h"
#include "game/text.h"

namespace gamec::game {
namespace {

using Part = abi::History::Part;

constexpr std::size_t most_words = std::size_t{1} << 25;

// A key taken apart: its pieces as a state's, and the words of each of its other values.
class Snapshot {
 public:
  Snapshot(const abi::Description& description, const abi::History& kept, State pieces)
      : pieces(std::move(pieces)), description_(description), kept_(kept) {
    for (const Part part : kept.parts)
      values.emplace_back(part == Part::diagram ? 0 : part == Part::cells ? description.schema.set_words : 1);
  }

  State pieces;
  std::vector<Key> values;

  [[nodiscard]] Key key() {
    Key words;
    each_word([&](const std::uint64_t& word) { words.push_back(word); });
    return words;
  }

  void set(const Key& key) {
    auto next = key.begin();
    each_word([&](std::uint64_t& word) { word = *next++; });
    // A key leaves out the first kind, which is whatever the others are not.
    const abi::Schema& schema = description_.schema;
    for (int word = 0; !schema.kinds.empty() && word < schema.set_words; ++word) {
      std::uint64_t rest = 0;
      for (const int owner : schema.owners) rest |= pieces[owner + word];
      for (const int kind : std::span(schema.kinds).subspan(1)) rest &= ~pieces[kind + word];
      pieces[schema.kinds[0] + word] = rest;
    }
  }

 private:
  template <typename Visit>
  void each_word(Visit visit) {
    std::vector<int> layers = description_.schema.layers();
    std::erase(layers, description_.schema.kind(0));
    for (std::size_t part = 0; part < values.size(); ++part) {
      std::ranges::for_each(values[part], visit);
      if (kept_.parts[part] != Part::diagram) continue;
      for (const int layer : layers)
        std::for_each_n(pieces.begin() + layer, description_.schema.set_words, visit);
    }
  }

  const abi::Description& description_;
  const abi::History& kept_;
};

std::string key_text(const abi::Description& description, Part part, const Key& words) {
  if (part == Part::cells) return cells_text(description.board, bits_of(description, words, 0));
  if (part == Part::flag) return words[0] != 0 ? "true" : "false";
  return std::to_string(static_cast<std::int64_t>(words[0]));
}

std::string differences(const abi::Description& description, const abi::History& kept, const Snapshot& later,
                        const Snapshot& record) {
  std::map<std::string, std::vector<int>> changed;
  for (const abi::Cell& cell : description.board.cells) {
    const std::optional<Occupant> piece = occupant(description, record.pieces, cell.bit);
    if (piece == occupant(description, later.pieces, cell.bit)) continue;
    changed[piece
                ? player_name(description, piece->owner) + " " + description.pieces[piece->piece].name + " on"
                : "empty"]
        .push_back(cell.bit);
  }
  std::vector<std::string> parts;
  parts.reserve(changed.size());
  for (const auto& [what, bits] : changed) parts.push_back(what + " " + cells_text(description.board, bits));
  for (std::size_t part = 0; part < kept.parts.size(); ++part) {
    if (record.values[part] == later.values[part]) continue;
    parts.push_back("value " + std::to_string(part + 1) + " is " +
                    key_text(description, kept.parts[part], record.values[part]));
  }
  return parts.empty() ? "same" : join(parts, ", ");
}

void read_value(const abi::Description& description, Part part, const std::string& text, Key& words) {
  std::ranges::fill(words, 0);
  const std::optional<std::int64_t> number = whole_number(text);
  if (part == Part::cells) {
    for (const int bit : read_cells(description.board, text)) abi::set_bit(words, 0, bit, true);
  } else if (part == Part::flag && (lower_case(text) == "true" || lower_case(text) == "false")) {
    words[0] = lower_case(text) == "true" ? 1 : 0;
  } else if (part == Part::number && number) {
    words[0] = *number;
  } else {
    throw Error(tr("{} is not the sort of value that the history records there", quote(text)));
  }
}

void read_difference(const abi::Description& description, const abi::History& kept, const std::string& text,
                     Snapshot& record) {
  const std::vector<std::string> words = words_of(text);
  const auto says = [&](std::size_t at, const char* word) {
    return at < words.size() && lower_case(words[at]) == word;
  };
  const auto rest = [&](std::ptrdiff_t from) { return join({words.begin() + from, words.end()}, " "); };
  const bool has_diagram = std::ranges::count(kept.parts, Part::diagram) > 0;
  if (has_diagram && (says(2, "on") || says(0, "empty"))) {
    std::optional<Occupant> piece;
    if (says(2, "on")) piece = read_occupant(description, words[0], words[1]);
    for (const int bit : read_cells(description.board, rest(piece ? 3 : 1)))
      set_occupant(description, record.pieces, bit, piece);
  } else if (says(0, "value") && says(2, "is")) {
    const std::int64_t part = whole_number(words[1]).value_or(0);
    if (part < 1 || part > std::ssize(kept.parts))
      throw Error(tr("the history has no value {}", quote(words[1])));
    read_value(description, kept.parts[part - 1], rest(3), record.values[part - 1]);
  } else if (words.size() != 1 || !says(0, "same")) {
    throw Error(
        has_diagram
            ? tr("expected `OWNER PIECE on CELLS`, `empty CELLS`, `value N is VALUE` or `same`, not {}",
                 quote(text))
            : tr("expected `value N is VALUE` or `same`, not {}", quote(text)));
  }
}

}  // namespace

std::string earlier_text(const abi::Description& description, const abi::History& kept, const State& now,
                         const std::vector<Key>& keys) {
  std::vector<std::string> records;
  Snapshot record(description, kept, now);
  for (auto key = keys.rbegin(); key != keys.rend(); ++key) {
    const Snapshot later = record;
    record.set(*key);
    records.push_back(differences(description, kept, later, record));
  }
  return join(records, " / ");
}

std::vector<Key> read_earlier(const abi::Description& description, const abi::History& kept, const State& now,
                              std::string_view text) {
  const std::size_t most = most_words / description.history_entry_words;
  if (std::cmp_greater_equal(std::ranges::count(text, '/'), most))
    throw Error(tr("a position of this game can have at most {} earlier records", most));
  std::vector<Key> keys;
  Snapshot record(description, kept, now);
  for (const std::string& written : split(text, '/')) {
    for (const std::string& part : split(written, ',')) read_difference(description, kept, part, record);
    keys.push_back(record.key());
  }
  std::ranges::reverse(keys);
  return keys;
}

}  // namespace gamec::game
