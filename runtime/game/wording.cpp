#include "game/wording.h"

#include <algorithm>

#include "game/piles.h"
#include "game/slot_text.h"
#include "game/text.h"
#include "i18n/catalogue.h"

namespace gamec::game {

std::vector<std::string> titles_shown(const abi::About& about) {
  std::vector<std::string> titles = about.names;
  const auto is_latin = [](const std::string& name) {
    return std::ranges::none_of(name, [](unsigned char byte) { return byte >= 0xe3; });
  };
  if (i18n::language() == "zh") std::erase_if(titles, is_latin);
  return titles;
}

std::string game_called(const abi::About& about) {
  const std::vector<std::string> titles = titles_shown(about);
  return i18n::language() == "zh" && !titles.empty() ? titles.front() : about.id;
}

std::vector<std::string> names_called(const abi::Description& description, std::vector<std::string> names) {
  for (std::string& name : names) name = description.about.called(name);
  return names;
}

std::string side_called(const abi::Description& description, const std::vector<std::string>& players) {
  return join(names_called(description, players), tr_as("between the players of a side", " and "));
}

std::string piece_called(const abi::Description& description, Occupant piece) {
  return tr_as("an owner and a piece", "{} {}", player_called(description, piece.owner),
               description.about.called(description.pieces[piece.piece].name));
}

std::string stack_called(const abi::Description& description, const std::vector<Occupant>& pieces) {
  std::vector<std::string> runs;
  for (auto run = pieces.begin(); run != pieces.end();) {
    const auto end = std::find_if(run, pieces.end(), [&](Occupant other) { return other != *run; });
    const std::string piece = piece_called(description, *run);
    runs.push_back(end - run > 1 ? tr_as("a count and a thing", "{} {}", end - run, piece) : piece);
    run = end;
  }
  return listed(runs);
}

std::string value_called(const abi::Description& description, const std::string& value) {
  if (value == "true") return tr_as("a value", "true");
  if (value == "false") return tr_as("a value", "false");
  if (value == "nowhere") return tr_as("a value", "nowhere");
  if (value == "nothing") return tr_as("a value", "nothing");
  if (value == "nobody") return tr_as("a value", "nobody");
  if (value == "neutral") return tr_as("the owner of a piece", "neutral");
  return description.about.called(value);
}

std::string pile_called(const abi::Description& description, const State& state, const abi::Slot& slot,
                        int first_copy) {
  std::vector<std::string> parts;
  for (int item = 0; item < copies_in_value(slot); ++item) {
    const std::int64_t count = abi::value_at(state, slot, {first_copy + item});
    if (count == 0) continue;
    const std::string name = description.about.called(slot.items[item]);
    parts.push_back(counts_unseen(slot, item) ? tr("{} unseen", count)
                    : count == 1              ? name
                    : whole_number(name)      ? tr_as("a count and a number", "{} of {}", count, name)
                                              : tr_as("a count and a thing", "{} {}", count, name));
  }
  return parts.empty() ? std::string(empty_pile) : join(parts, ", ");
}

std::string copy_called(const abi::Description& description, const abi::Slot& slot, int copy,
                        abi::Axis left_out) {
  const std::vector<std::string> words = words_of(copy_text(description, slot, copy, left_out));
  std::string text;
  for (std::size_t at = 0; at + 1 < words.size(); at += 2) {
    const std::string name = value_called(description, words[at + 1]);
    text += words[at] == "as"     ? tr_as("after a state, whose it is", " as {}", name)
            : words[at] == "for"  ? tr_as("after a state, its owner", " for {}", name)
            : words[at] == "of"   ? tr_as("after a state, its kind", " of {}", name)
            : words[at] == "with" ? tr_as("after a state, its item", " with {}", name)
                                  : tr_as("after a state, its depth", " down {}", name);
  }
  return text;
}

}  // namespace gamec::game
