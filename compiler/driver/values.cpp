#include "driver/values.h"

#include "interpret/interpreter.h"

namespace gamec::driver {

Answer answer(const model::Game& game, const check::Query& query, const std::uint64_t* state,
              const std::uint64_t* history) {
  using Reading = check::Query::Reading;
  const abi::Description& description = game.description;
  const interpret::Position position(game, state);
  interpret::Machine machine(game, history);
  machine.blocked = interpret::is_blocked(game, position, history);
  if (query.reading == Reading::cells) {
    const std::vector<int> bits = machine.cells(query.term, {&position}).members();
    return {.text = game::cells_text(description.board, bits), .bits = bits};
  }
  const std::int64_t value = machine.number(query.term, {&position});
  switch (query.reading) {
    case Reading::flag: return {.text = value != 0 ? "true" : "false"};
    case Reading::word: return {.text = '"' + description.words[value] + '"'};
    case Reading::piece: return {.text = value < 0 ? "no piece" : description.pieces[value].name};
    case Reading::player: return {.text = game::player_name(description, static_cast<int>(value))};
    default: return {.text = std::to_string(value)};
  }
}

std::string occupant_text(const abi::Description& description, const game::State& state, int bit) {
  const std::optional<game::Occupant> piece = game::occupant(description, state, bit);
  return piece ? game::player_name(description, piece->owner) + " " + description.pieces[piece->piece].name
               : "empty";
}

std::string cell_names(const abi::Description& description, const CellSet& cells) {
  std::vector<int> bits = cells.members();
  const int more = cells.count() - most_cells_named;
  if (more > 0) bits.resize(most_cells_named);
  return game::cells_text(description.board, bits) +
         (more > 0 ? " and " + std::to_string(more) + " more" : "");
}

std::string quoted(const Span& span) {
  std::string result;
  for (const char byte : span.text()) {
    const bool is_space = byte == ' ' || byte == '\n' || byte == '\t';
    if (!is_space || !result.ends_with(' ')) result += is_space ? ' ' : byte;
  }
  return "`" + result + "`";
}

}  // namespace gamec::driver
