#include "game/piece_lists.h"

#include "game/error.h"
#include "game/text.h"

namespace gamec::game {
namespace {

// "31-50" or "K3". The first kind has no letter.
void put_run(const abi::Description& description, PositionBuilder& builder, int owner, std::string run) {
  Occupant piece{owner, 0};
  for (int kind = 0; kind < std::ssize(description.pieces); ++kind) {
    const std::string& letter = description.pieces[kind].letter;
    if (letter.empty() || !run.starts_with(letter)) continue;
    piece.piece = kind;
    run.erase(0, letter.size());
    break;
  }
  const std::vector<int>& numbering = description.notations.numbering;
  const std::vector<std::string> ends = split(run, '-');
  const std::int64_t first = whole_number(ends.front()).value_or(0);
  const std::int64_t last = whole_number(ends.back()).value_or(0);
  if (ends.size() > 2 || first < 1 || last < first || last > std::ssize(numbering))
    throw Error(tr("{} is not a number from 1 to {}, or a run of them", quote(run), numbering.size()));
  for (std::int64_t number = first; number <= last; ++number) builder.put(piece, numbering[number - 1]);
}

}  // namespace

std::optional<std::string> piece_lists_text(const abi::Description& description, const State& state,
                                            const std::string& letters) {
  const std::vector<int>& numbering = description.notations.numbering;
  for (const abi::Cell& cell : description.board.cells) {
    if (occupant(description, state, cell.bit) && std::ranges::count(numbering, cell.bit) == 0)
      return std::nullopt;
  }
  std::vector<std::string> lists;
  for (int owner = 0; owner < std::ssize(description.players); ++owner) {
    std::vector<std::string> pieces;
    for (std::size_t index = 0; index < numbering.size(); ++index) {
      const std::optional<Occupant> piece = occupant(description, state, numbering[index]);
      if (piece && piece->owner == owner)
        pieces.push_back((piece->piece == 0 ? "" : description.pieces[piece->piece].letter) +
                         std::to_string(index + 1));
    }
    lists.push_back(letters[owner] + join(pieces, ","));
  }
  std::ranges::sort(lists, std::greater());  // W before B, whoever moves first
  return letters.substr(turn_owner(description, state), 1) + ":" + join(lists, ":");
}

void read_piece_lists(const abi::Description& description, PositionBuilder& builder,
                      const std::string& letters, std::string_view text) {
  const std::vector<std::string> lists = split(upper_case(text.substr(0, text.find('.'))), ':');
  const auto owner_of = [&](const std::string& list) {
    const std::size_t owner = list.empty() ? std::string::npos : upper_case(letters).find(list[0]);
    if (owner == std::string::npos)
      throw Error(tr("{} must start with one of the letters {}", quote(list), quote(letters)));
    return static_cast<int>(owner);
  };
  if (lists.size() < 2 || lists[0].size() != 1)
    throw Error(tr("a position is the turn and each player's pieces, as in {}",
                   piece_lists_text(description, description.start, letters).value_or("W:W1:B2")));
  builder.set_word(description.schema.turn, owner_of(lists[0]));
  for (const std::string& list : std::span(lists).subspan(1)) {
    const int owner = owner_of(list);
    for (const std::string& run : split(list.substr(1), ',')) {
      if (!run.empty()) put_run(description, builder, owner, run);
    }
  }
}

}  // namespace gamec::game
