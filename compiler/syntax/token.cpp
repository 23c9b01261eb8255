#include "syntax/token.h"

#include <algorithm>
#include <map>

namespace gamec::syntax {
namespace {

using Forms = std::map<std::string_view, std::string_view>;

const Forms& declarations() {
  static const Forms forms = {
      {"game", R"(`game "ID" "OTHER NAME" extends "PARENT"`, where only the id is needed)"},
      {"use", R"(`use "FILE"`)"},
      {"note", R"(`note TOPIC "TEXT"`, with `"""` around several lines, or `note names [zh] NAME "TEXT"`)"},
      {"test", R"(`test "TITLE" { STEPS }` or `test "TITLE" with OPTION = VALUE { STEPS }`)"},
      {"replace", "`replace` and then a whole declaration, as in `replace board squares(9, 9)`"},
      {"extend", "`extend NAME with VALUE`"},
      {"drop", "`drop NAME, NAME`"},
      {"players", "`players NAME, NAME`"},
      {"board", "`board squares(COLUMNS, ROWS)`, or another kind of board"},
      {"piece", R"(`piece NAME "LETTER", NAME "LETTER"`, where the letters may be left out)"},
      {"option", "`option NAME: VALUES = DEFAULT`"},
      {"state",
       "`state NAME: TYPE = VALUE`, with `per player`, `per cell` or `per piece` after the type if needed"},
      {"pile", "`pile NAME = CONTENTS`, with `of ITEMS` and `per player` after the name if needed"},
      {"stacks", "`stacks up to HEIGHT`"},
      {"teams", "`teams (PLAYER, PLAYER), (PLAYER, PLAYER)`"},
      {"history", "`history NAME = VALUE, VALUE`"},
      {"notation", "`notation FIELD, FIELD` or `notation NAME: PART, PART`"},
      {"stage", "`stage NAME` or `stage NAME by PLAYER`"},
      {"region", "`region NAME = CELLS`"},
      {"decoration", R"(`decoration NAME: FIGURE, FIGURE`, such as `red dot on c3` or `line along a1 c3`)"},
      {"define", "`define NAME = VALUE` or `define NAME(PARAMETERS) = VALUE`"},
      {"action", "`action NAME { … }` or `action NAME(PARAMETERS) { … }`"},
      {"move", "`move NAME { … }`, `move NAME in STAGE { … }` or `move NAME: STATEMENT`"},
      {"otherwise", "`otherwise move NAME { … }`"},
      {"setup", R"(`setup { … }` or `setup """PICTURE"""`)"},
      {"view", "`view { … }`"},
      {"rule", "`rule NAME after MOVE { … }` or with `before`; inside a move, just `rule NAME { … }`"},
      {"end",
       "`end NAME: win when CONDITION`, or with `lose`, `draw`, `highest SCORE wins` or `lowest SCORE wins`"},
      {"limit", "`limit NUMBER: draw` or `limit NUMBER: highest SCORE wins`"}};
  return forms;
}

const Forms& statements() {
  static const Forms forms = {
      {"choose", "`choose NAME in CHOICES`, with `where CONDITION` if needed"},
      {"roll", "`roll NAME in OUTCOMES`"},
      {"draw", "`draw NAME from PILE`"},
      {"take", "`take ITEM from PILE`"},
      {"from", "`from CELLS along PATH`"},
      {"say", R"(`say "WORD"`)"},
      {"require", "`require CONDITION`"},
      {"put", "`put PIECE on CELLS` or `put OWNER PIECE on CELLS`"},
      {"remove", "`remove CELLS`"},
      {"shift", "`shift CELL to CELL`"},
      {"let", "`let NAME = VALUE`"},
      {"set", "`set NAME = VALUE`"},
      {"add", "`add VALUE to NAME`"},
      {"subtract", "`subtract VALUE from NAME`"},
      {"if", "`if CONDITION { … } else { … }`; only as a statement may it lack the `else`"},
      {"for", "`for NAME in CELLS { … }`"},
      {"repeat", "`repeat NUMBER { … }`"},
      {"rule", ""},
      {"do", "`do ACTION` or `do ACTION(ARGUMENTS)`"},
      {"next", "`next STAGE` or `next turn PLAYER`"},
      {"forget", "`forget HISTORY`"},
      {"conceal", "`conceal`"},
      {"yield", "`yield CELLS`"},
      {"play", R"(`play "MOVE" "MOVE"`, in a test)"},
      {"expect", R"(`expect CONDITION`, `expect legal "MOVE"` or `expect PLAYER wins`, in a test)"}};
  return forms;
}

const Forms& values() {
  static const Forms forms = {
      {"every", "`every NAME in SET where CONDITION give VALUE`, or without one of the last two"},
      {"match", "`match VALUE { CASE: VALUE, else: VALUE }`"},
      {"possible", "`possible MOVE` or `possible { … }`"},
      {"collect", "`collect { … yield CELLS }`"}};
  return forms;
}

}  // namespace

bool Token::is(std::initializer_list<std::string_view> spellings) const {
  return (kind == Kind::keyword || kind == Kind::sign) &&
         std::ranges::find(spellings, text) != spellings.end();
}

bool Token::starts_declaration() const { return kind == Kind::keyword && declarations().contains(text); }
bool Token::starts_statement() const { return kind == Kind::keyword && statements().contains(text); }

bool ends_value(const Token& token) {
  return token.kind == Token::Kind::keyword || token.kind == Token::Kind::sign
             ? token.closes() || token.is({"sit"})
             : true;
}

bool starts_sentence(const Tokens& tokens, std::size_t index) {
  const Token& token = tokens[index];
  if (!token.starts_declaration() && !token.starts_statement()) return false;
  if (token.is({"draw"}) && tokens[index + 1].kind != Token::Kind::name) return false;
  if (index == 0) return true;
  const Token& previous = tokens[index - 1];
  if (token.is({"from"})) {
    // It may be the middle of a `subtract`. The search stops at the statement before.
    for (int depth = 0; index-- > 0 && depth >= 0;) {
      depth += static_cast<int>(tokens[index].closes()) - static_cast<int>(tokens[index].opens());
      if (depth == 0 && tokens[index].is({"subtract", "take", "draw"})) return false;
      if (depth == 0 && tokens[index].starts_statement() && !tokens[index].is({"if"})) break;
    }
  }
  const bool ends_premises =
      previous.is({"board", "players"}) && index > 1 && tokens[index - 2].is({"with", ","});
  if (ends_premises || previous.is({"setup", "limit", "view", "notation", "move", "turn"})) {
    // These end a sentence only as the last target of a `drop` or a `with`.
    return token.starts_declaration();
  }
  return ends_value(previous) || previous.is({"{", "conceal", "draw", "win", "lose", "wins"});
}

std::string_view form_of(std::string_view keyword) {
  for (const Forms* forms : {&declarations(), &statements(), &values()}) {
    if (const auto found = forms->find(keyword); found != forms->end()) return found->second;
  }
  return {};
}

std::vector<std::string> first_words(bool of_declarations) {
  std::vector<std::string> words;
  for (const auto& [word, form] : of_declarations ? declarations() : statements()) words.emplace_back(word);
  return words;
}

}  // namespace gamec::syntax
