#include "explain/wording.h"
#include "game/text.h"

namespace gamec::explain {

std::string occupant_text(const abi::Description& description, const game::State& state, int bit) {
  const std::optional<game::Occupant> piece = game::occupant(description, state, bit);
  if (!piece) return tr_as("a cell", "empty");
  return tr_as("a piece's owner and kind", "{} {}", game::player_called(description, piece->owner),
               description.about.called(description.pieces[piece->piece].name));
}

std::string cell_names(const abi::Description& description, const CellSet& cells) {
  std::vector<int> bits = cells.members();
  const int more = cells.count() - most_cells_named;
  if (more > 0) bits.resize(most_cells_named);
  const std::string named =
      bits.empty() ? tr_as("in a list of cells", "no cell") : game::cells_text(description.board, bits);
  return more > 0 ? tr("{} and {} more", named, more) : named;
}

std::string quoted(const Span& span) {
  std::string result;
  for (const char byte : span.text()) {
    const bool is_space = byte == ' ' || byte == '\n' || byte == '\t';
    if (!is_space || !result.ends_with(' ')) result += is_space ? ' ' : byte;
  }
  return "`" + result + "`";
}

std::string with_sentence(const std::string& text, const std::string& sentence) {
  return sentence.empty() ? text : text + std::string(game::before_sentence) + sentence;
}

}  // namespace gamec::explain
