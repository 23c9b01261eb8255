#include "game/piece_stacks.h"

#include <algorithm>

namespace gamec::game {
namespace {

// The first kind or player whose set at this depth has the cell; or else one more than the last.
int layer_at_depth(const abi::Schema& schema, const State& state, int slot, int depth, int bit) {
  const abi::Slot& sets = schema.slots[slot];
  int copy = depth;
  while (copy < sets.copies && abi::value_at(state, sets, {copy, bit}) == 0) copy += schema.shape.depths;
  return copy / schema.shape.depths;
}

}  // namespace

std::vector<Occupant> pieces_under(const abi::Description& description, const State& state, int bit) {
  const abi::Schema& schema = description.schema;
  std::vector<Occupant> pieces;
  for (int depth = 0; has_stacks(description) && depth < schema.shape.depths; ++depth) {
    const int kind = layer_at_depth(schema, state, description.stacks.kinds, depth, bit);
    if (kind == std::ssize(description.pieces)) break;
    pieces.push_back({layer_at_depth(schema, state, description.stacks.owners, depth, bit), kind});
  }
  return pieces;
}

void set_pieces_under(const abi::Description& description, State& state, int bit,
                      const std::vector<Occupant>& pieces) {
  if (!has_stacks(description)) return;
  const int depths = description.schema.shape.depths;
  const auto write = [&](const abi::Slot& sets, int Occupant::* part) {
    for (int copy = 0; copy < sets.copies; ++copy) {
      const int depth = copy % depths;
      abi::set_bit(state, sets.offset(copy), bit,
                   depth < std::ssize(pieces) && pieces[depth].*part == copy / depths);
    }
  };
  write(description.schema.slots[description.stacks.kinds], &Occupant::piece);
  write(description.schema.slots[description.stacks.owners], &Occupant::owner);
}

std::vector<Occupant> whole_stack(const abi::Description& description, const State& state, int bit) {
  const std::optional<Occupant> top = occupant(description, state, bit);
  if (!top) return {};
  std::vector<Occupant> pieces = pieces_under(description, state, bit);
  pieces.insert(pieces.begin(), *top);
  return pieces;
}

std::string stack_text(const abi::Description& description, const std::vector<Occupant>& pieces) {
  std::vector<std::string> runs;
  for (auto run = pieces.begin(); run != pieces.end();) {
    const auto end = std::find_if(run, pieces.end(), [&](Occupant other) { return other != *run; });
    runs.push_back((end - run > 1 ? std::to_string(end - run) + " " : "") +
                   player_name(description, run->owner) + " " + description.pieces[run->piece].name);
    run = end;
  }
  return join(runs, ", ");
}

std::vector<Occupant> read_pieces_under(const abi::Description& description, std::string_view text) {
  if (!has_stacks(description)) throw Error(tr("this game has no stacks"));
  const int depths = description.schema.shape.depths;
  std::vector<Occupant> pieces;
  for (const std::string& run : split(text, ',')) {
    const std::vector<std::string> words = words_of(run);
    const std::int64_t count = words.size() == 3 ? whole_number(words[0]).value_or(0) : 1;
    if (count < 1 || words.size() < 2 || words.size() > 3)
      throw Error(
          tr("expected `OWNER PIECE` or `COUNT OWNER PIECE`, with `,` between them, not {}", quote(run)));
    if (count > depths - std::ssize(pieces)) throw Error(tr("a stack is at most {} pieces high", depths + 1));
    pieces.insert(pieces.end(), count, read_occupant(description, words[words.size() - 2], words.back()));
  }
  return pieces;
}

}  // namespace gamec::game
