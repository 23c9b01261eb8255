#include "workbench/values.h"

#include "i18n/tr.h"
#include "interpret/interpreter.h"

namespace gamec::workbench {

Answer answer(const model::Game& game, const elaborate::Query& query, const std::uint64_t* state,
              const std::uint64_t* history, interpret::Observer* observer) {
  using Reading = elaborate::Query::Reading;
  const abi::Description& description = query.game.description;
  const interpret::Position position(game, state);
  interpret::Evaluator terms(query.game, history, observer);
  terms.blocked = interpret::is_blocked(game, position, history);
  if (query.reading == Reading::cells) {
    const std::vector<int> bits = terms.cells(query.term, {&position}).members();
    return {.text = game::cells_text(description.board, bits), .bits = bits};
  }
  const std::int64_t value = terms.number(query.term, {&position});
  switch (query.reading) {
    case Reading::flag: return {.text = value != 0 ? "true" : "false"};
    case Reading::word: return {.text = '"' + description.words[value] + '"'};
    case Reading::piece: return {.text = value < 0 ? tr("no piece") : description.pieces[value].name};
    case Reading::player: return {.text = game::player_name(description, static_cast<int>(value))};
    case Reading::cells:
    case Reading::number: break;
  }
  return {.text = std::to_string(value)};
}

}  // namespace gamec::workbench
