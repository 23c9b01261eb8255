#include "driver/values.h"

#include "game/state.h"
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

std::string quoted(const Span& span) {
  std::string result;
  for (const char byte : span.text()) {
    const bool is_space = byte == ' ' || byte == '\n' || byte == '\t';
    if (!is_space || !result.ends_with(' ')) result += is_space ? ' ' : byte;
  }
  return "`" + result + "`";
}

}  // namespace gamec::driver
