#include "notation/style.h"

#include <algorithm>

namespace gamec::notation {

std::optional<int> Scene::own_kind(int bit) const {
  const std::optional<game::Occupant> piece = game::occupant(description, state, bit);
  return piece && piece->owner == mover() ? std::optional(piece->piece) : std::nullopt;
}

std::vector<abi::Cell> Scene::own_pieces(std::optional<int> kind) const {
  std::vector<abi::Cell> found;
  for (const abi::Cell& one : description.board.cells) {
    const std::optional<int> there = own_kind(one.bit);
    if (there && (!kind || there == kind)) found.push_back(one);
  }
  return found;
}

Reading reading_of(const Scene& scene, std::vector<game::TypedMove> attempts) {
  Reading reading{.attempts = std::move(attempts)};
  for (const game::Move& move : scene.moves) {
    const std::vector<int> cells = game::move_cells(move);
    const auto means_it = [&](const game::TypedMove& attempt) {
      return attempt.cells == cells && attempt.label == game::move_label(scene.description, move);
    };
    if (std::ranges::any_of(reading.attempts, means_it)) reading.legal.push_back(move);
  }
  return reading;
}

std::string lack_of_piece(const Scene& scene, std::optional<int> kind) {
  const abi::Description& description = scene.description;
  const std::string mover = game::player_called(description, scene.mover());
  return kind ? tr("{} has no {} that this could mean", mover,
                   description.about.called(description.pieces[*kind].name))
              : tr("{} has no piece that this could mean", mover);
}

std::optional<int> take_kind(const abi::Description& description, std::string_view& text) {
  std::optional<int> best;
  std::size_t length = 0;
  const auto consider = [&](int kind, const std::string& name) {
    if (name.size() <= length || !text.starts_with(name)) return;
    best = kind;
    length = name.size();
  };
  for (const abi::MoveNotation& notation : description.notations.moves) {
    for (const abi::Spelling& spelling : notation.spellings) {
      for (const std::string& name : spelling.texts) consider(spelling.piece, name);
    }
  }
  for (int kind = 0; kind < std::ssize(description.pieces); ++kind) {
    consider(kind, description.pieces[kind].letter);
    for (const std::string& glyph : description.pieces[kind].glyphs) consider(kind, glyph);
  }
  text.remove_prefix(length);
  return best;
}

std::string spelling_of(const abi::Description& description, const abi::MoveNotation& notation,
                        game::Occupant piece) {
  const bool is_chinese = notation.style == abi::MoveNotation::Style::chinese;
  const auto of_owner = [&](const std::vector<std::string>& texts) {
    return texts[is_chinese && piece.owner < std::ssize(texts) ? piece.owner : 0];
  };
  const auto spelt = std::ranges::find(notation.spellings, piece.piece, &abi::Spelling::piece);
  if (spelt != notation.spellings.end()) return of_owner(spelt->texts);
  const abi::Piece& kind = description.pieces[piece.piece];
  return (is_chinese || kind.letter.empty()) && !kind.glyphs.empty() ? of_owner(kind.glyphs) : kind.letter;
}

std::optional<int> kind_named(const abi::Description& description, const std::string& name) {
  const auto found = std::ranges::find(description.pieces, name, &abi::Piece::name);
  return found == description.pieces.end()
             ? std::nullopt
             : std::optional(static_cast<int>(found - description.pieces.begin()));
}

}  // namespace gamec::notation
