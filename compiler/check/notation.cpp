// A game's own way of writing positions.

#include "check/elaborator.h"

namespace gamec::check {

using Kind = ast::Item::Kind;

void Elaborator::declare_notation(const Declaration& declaration) {
  using FieldType = abi::NotationField::Type;
  const Context context = context_for(declaration, Setting::constant, 0);
  for (const Expression& written : declaration.item->operands) {
    const auto wrong = [&](const std::string& why) {
      fail(
          "notation-field", written.span, why,
          R"(a field is `diagram`, a state, `letters(turn_owner, "wb")`, `flags(STATE, CELLS, "LETTERS")` or `ignored`)");
    };
    const auto field_named = [&](const Expression& name) {
      const Declaration* state =
          name.kind == Expression::Kind::call ? flat_.find(Space::value, name.text) : nullptr;
      if (state == nullptr || state->kind != Kind::state || !state->item->names.empty())
        wrong("this does not name a state that all players share");
      return index_of(Space::value, state->name);
    };
    abi::NotationField field;
    const std::vector<Expression>& arguments = written.operands;
    if (written.text == "diagram") {
      field.type = FieldType::diagram;
      if (std::ranges::count(description_.pieces, "", &abi::Piece::letter) > 0 || game_.players() > 2 ||
          has_neutral_) {
        wrong("a diagram needs a letter for every piece, at most two players, and no neutral pieces");
      }
    } else if (written.text == "letters" && arguments.size() == 2 && arguments[0].text == "turn_owner") {
      field = {.type = FieldType::turn, .letters = text(evaluate(arguments[1], context))};
      if (std::ssize(field.letters) != game_.players()) wrong("this needs one letter for each player");
    } else if (written.text == "flags" && arguments.size() == 3 &&
               arguments[1].kind == Expression::Kind::cells) {
      field = {.type = FieldType::flags,
               .field = field_named(arguments[0]),
               .letters = text(evaluate(arguments[2], context))};
      cells(evaluate(arguments[1], context));
      for (const ast::Name& name : arguments[1].names) field.bits.push_back(bits_.at(name.text));
      if (field.bits.size() != field.letters.size() ||
          description_.fields[field.field].type != abi::Field::Type::cells) {
        wrong("this needs a state of `cells`, and one letter for each cell");
      }
    } else if (written.text != "ignored") {
      field = {.type = FieldType::field, .field = field_named(written)};
    }
    description_.notation.push_back(field);
  }
}

}  // namespace gamec::check
