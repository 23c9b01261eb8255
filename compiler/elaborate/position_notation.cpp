#include "elaborate/position_notation.h"

#include "elaborate/calls.h"
#include "elaborate/notation_part.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

using Field = abi::NotationField;

// A glyph for each player will do for a letter, if it cannot be taken for anything else in a diagram.
void check_diagram_letters(Job& job, const Span& span) {
  if (job.game.players() > 2)
    job.report.fail("notation-field", span, tr("a diagram tells only two players apart"));
  if (job.draft.has_neutral)
    job.report.fail("notation-field", span, tr("a diagram cannot show this game's neutral pieces"));
  std::set<std::string> taken;
  for (const abi::Piece& piece : job.description.pieces) {
    if (piece.letter.empty()) continue;
    std::string small = piece.letter;
    small.back() = static_cast<char>(std::tolower(small.back()));
    taken.insert({piece.letter, small});
  }
  for (const abi::Piece& piece : job.description.pieces) {
    const auto serves = [&](const std::string& glyph) {
      return glyph.find_first_of("0123456789/*;= ") == std::string::npos && taken.insert(glyph).second;
    };
    if (!piece.letter.empty() ||
        (std::ssize(piece.glyphs) == job.game.players() && std::ranges::all_of(piece.glyphs, serves)))
      continue;
    job.report.fail(
        "notation-field", span, tr("a diagram needs a letter for `{}`", piece.name),
        tr(R"(give it a capital, as in `piece {} "X"`, or a sign of its own for each player)", piece.name));
  }
}

int shared_state(const NotationPart& part, const ast::Expression& name) {
  const Symbol* state = is<ast::Call>(name) ? part.job.use(as<ast::Call>(name)->name).symbol : nullptr;
  part.need(state != nullptr && is<ast::State>(*state) && !as<ast::State>(*state)->per,
            tr("this does not name a state that all players share"));
  return index_of(part.job, *state);
}

int pile_of_pieces(const NotationPart& part) {
  const Symbol* pile = part.symbol(part.arguments()[0]);
  part.need(pile != nullptr && is<ast::Pile>(*pile), tr("this needs a pile"));
  const int index = index_of(part.job, *pile);
  const abi::Slot& slot = part.job.description.schema.slots[index];
  const auto is_kind = [&](const std::string& item) {
    return std::ranges::count(part.job.description.pieces, item, &abi::Piece::name) > 0;
  };
  part.need(slot.has(abi::Axis::player) && std::ranges::all_of(slot.items, is_kind),
            tr("this needs a pile of pieces `per player` that everyone sees"));
  check_diagram_letters(part.job, part.written.span);
  return index;
}

std::string letters_of_players(const NotationPart& part, std::size_t from) {
  std::string all;
  for (const std::string& letters : part.words_from(from)) {
    part.need(std::ssize(letters) == part.job.game.players(), tr("this needs one letter for each player"));
    all += letters;
  }
  return all;
}

Field field_of(const NotationPart& part) {
  Job& job = part.job;
  const auto holds_cells = [&](const Field& field) {
    return job.description.schema.slots[field.field].domain == abi::Domain::cells;
  };
  const auto is_free = [&](const std::string& name) {
    return part.is(name) && job.symbols.find(Space::value, name) == nullptr;
  };
  if (part.is("ignored", 0, 1)) {
    const Field field{.letters = part.arguments().empty() ? "" : part.words_from(0)[0]};
    part.need(field.letters.find_first_not_of("0123456789") == std::string::npos,
              tr("this takes a number in quotes"));
    return field;
  }
  if (part.is("diagram")) {
    check_diagram_letters(job, part.written.span);
    return {Field::Type::diagram};
  }
  if (part.is("listed", 1)) {
    check_diagram_letters(job, part.written.span);
    part.need(!job.description.notations.numbering.empty(), tr("this needs a `numbered` notation above it"));
    return {.type = Field::Type::listed, .letters = letters_of_players(part, 0)};
  }
  if (part.is("letters", 2, 9) && NotationPart(job, part.arguments()[0], {}).is("turn_owner"))
    return {.type = Field::Type::turn, .letters = letters_of_players(part, 1)};
  if (part.is("flags", 3) && is<ast::Cells>(part.arguments()[1])) {
    Field field{Field::Type::flags, shared_state(part, part.arguments()[0]), part.words_from(2)[0]};
    cells(job, part.value(1));
    for (const ast::Name& name : as<ast::Cells>(part.arguments()[1])->names)
      field.bits.push_back(*job.draft.board->bit_of(name.text));
    part.need(field.bits.size() == field.letters.size() && holds_cells(field),
              tr("this needs a state of `cells`, and one letter for each cell"));
    return field;
  }
  if (part.is("rook_files", 3)) {
    const Field field{.type = Field::Type::rook_files,
                      .field = shared_state(part, part.arguments()[0]),
                      .rook = part.kind(1),
                      .king = part.kind(2)};
    part.need(holds_cells(field) && job.game.players() == 2,
              tr("this needs a state of `cells`, and two players"));
    return field;
  }
  if (part.is("counted", 1)) return {Field::Type::counted, pile_of_pieces(part)};
  if (is_free("move_number")) return {Field::Type::move_number};
  if (is_free("ply_number")) return {Field::Type::ply_number};
  return {Field::Type::field, shared_state(part, part.written)};
}

}  // namespace

void add_position_part(Job& job, const ast::Expression& written, abi::PositionNotation& notation) {
  const NotationPart part(
      job, written,
      tr(R"(a field is `diagram`, a state, `letters(turn_owner, "wb")`, `flags(STATE, CELLS, "LETTERS")`, `move_number` or `ignored`)"));
  if (part.is("spelt", 2, 9)) {
    notation.spellings.push_back(part.spelling());
  } else if (part.is("pocket", 1)) {
    notation.pocket = pile_of_pieces(part);
  } else if (part.is("tilde", 1)) {
    const Symbol* state = part.symbol(part.arguments()[0]);
    part.need(state != nullptr && is<ast::State>(*state), tr("this needs a state"));
    const int index = index_of(job, *state);
    const abi::Slot& slot = job.description.schema.slots[index];
    part.need(slot.travels && slot.domain == abi::Domain::flag, tr("this needs a `flag per piece`"));
    notation.tilde = index;
  } else {
    const Field field = field_of(part);
    part.need(notation.fields.empty() ||
                  (field.type != Field::Type::listed && notation.fields[0].type != Field::Type::listed),
              tr("`listed` is the whole of a position"));
    notation.fields.push_back(field);
  }
}

}  // namespace gamec::elaborate
