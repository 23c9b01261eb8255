#include "explain/wording.h"

namespace gamec::explain {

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

}  // namespace gamec::explain
