#include "syntax/token.h"

#include <algorithm>
#include <map>

#include "i18n/tr.h"

namespace gamec::syntax {
namespace {

using Forms = std::map<std::string_view, std::string_view>;

const Forms& declarations() {
  static const Forms forms = {
      {"game", translatable(R"(`game "ID" "OTHER NAME" extends "PARENT"`, where only the id is needed)")},
      {"use", translatable(R"(`use "FILE"`)")},
      {"note",
       translatable(
           R"(`note TOPIC "TEXT"`, with `"""` around several lines, or `note names [zh] NAME "TEXT"`)")},
      {"test", translatable(R"(`test "TITLE" { STEPS }` or `test "TITLE" with OPTION = VALUE { STEPS }`)")},
      {"replace",
       translatable("`replace` and then a whole declaration, as in `replace board squares(9, 9)`")},
      {"extend", translatable("`extend NAME with VALUE`")},
      {"drop", translatable("`drop NAME, NAME`")},
      {"players", translatable("`players NAME, NAME`")},
      {"board", translatable("`board squares(COLUMNS, ROWS)`, or another kind of board")},
      {"piece", translatable(R"(`piece NAME "LETTER", NAME "LETTER"`, where the letters may be left out)")},
      {"option", translatable("`option NAME: VALUES = DEFAULT`")},
      {"state", translatable("`state NAME: TYPE = VALUE`, with `per player`, `per cell` or `per piece` after "
                             "the type if needed")},
      {"pile",
       translatable("`pile NAME = CONTENTS`, with `of ITEMS` and `per player` after the name if needed")},
      {"stacks", translatable("`stacks up to HEIGHT`")},
      {"teams", translatable("`teams (PLAYER, PLAYER), (PLAYER, PLAYER)`")},
      {"history", translatable("`history NAME = VALUE, VALUE`")},
      {"notation", translatable("`notation FIELD, FIELD` or `notation NAME: PART, PART`")},
      {"stage", translatable("`stage NAME` or `stage NAME by PLAYER`")},
      {"region", translatable("`region NAME = CELLS`")},
      {"decoration",
       translatable(R"(`decoration NAME: FIGURE, FIGURE`, such as `red dot on c3` or `line along a1 c3`)")},
      {"define", translatable("`define NAME = VALUE` or `define NAME(PARAMETERS) = VALUE`")},
      {"action", translatable("`action NAME { … }` or `action NAME(PARAMETERS) { … }`")},
      {"move", translatable("`move NAME { … }`, `move NAME in STAGE { … }` or `move NAME: STATEMENT`")},
      {"otherwise", translatable("`otherwise move NAME { … }`")},
      {"setup", translatable(R"(`setup { … }` or `setup """PICTURE"""`)")},
      {"view", "`view { … }`"},
      {"rule",
       translatable("`rule NAME after MOVE { … }` or with `before`; inside a move, just `rule NAME { … }`")},
      {"end", translatable("`end NAME: win when CONDITION`, or with `lose`, `draw`, `highest SCORE wins` or "
                           "`lowest SCORE wins`")},
      {"limit", translatable("`limit NUMBER: draw` or `limit NUMBER: highest SCORE wins`")}};
  return forms;
}

const Forms& statements() {
  static const Forms forms = {
      {"choose", translatable("`choose NAME in CHOICES`, with `where CONDITION` if needed")},
      {"roll", translatable("`roll NAME in OUTCOMES`")},
      {"draw", translatable("`draw NAME from PILE`")},
      {"take", translatable("`take ITEM from PILE`")},
      {"from", translatable("`from CELLS along PATH`")},
      {"say", translatable(R"(`say "WORD"`)")},
      {"require", translatable("`require CONDITION`")},
      {"put", translatable("`put PIECE on CELLS` or `put OWNER PIECE on CELLS`")},
      {"remove", translatable("`remove CELLS`")},
      {"shift", translatable("`shift CELL to CELL`")},
      {"let", translatable("`let NAME = VALUE`")},
      {"set", translatable("`set NAME = VALUE`")},
      {"add", translatable("`add VALUE to NAME`")},
      {"subtract", translatable("`subtract VALUE from NAME`")},
      {"if", translatable("`if CONDITION { … } else { … }`; only as a statement may it lack the `else`")},
      {"for", translatable("`for NAME in CELLS { … }`")},
      {"repeat", translatable("`repeat NUMBER { … }`")},
      {"rule", ""},
      {"do", translatable("`do ACTION` or `do ACTION(ARGUMENTS)`")},
      {"next", translatable("`next STAGE` or `next turn PLAYER`")},
      {"forget", translatable("`forget HISTORY`")},
      {"conceal", "`conceal`"},
      {"yield", translatable("`yield CELLS`")},
      {"play", translatable(R"(`play "MOVE" "MOVE"`, in a test)")},
      {"expect",
       translatable(R"(`expect CONDITION`, `expect legal "MOVE"` or `expect PLAYER wins`, in a test)")}};
  return forms;
}

const Forms& values() {
  static const Forms forms = {
      {"every",
       translatable("`every NAME in SET where CONDITION give VALUE`, or without one of the last two")},
      {"match", translatable("`match VALUE { CASE: VALUE, else: VALUE }`")},
      {"possible", translatable("`possible MOVE` or `possible { … }`")},
      {"collect", translatable("`collect { … yield CELLS }`")}};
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
