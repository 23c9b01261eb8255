#include "board/picture.h"

#include <algorithm>
#include <iterator>
#include <sstream>
#include <utility>

#include "i18n/tr.h"

namespace gamec::board {
namespace {

std::vector<std::string> tokens_of(std::string line, const IsMark& is_mark) {
  // Full-width forms keep a picture of Chinese characters in line.
  for (const auto& [wide, plain] : {std::pair<std::string, std::string>("\u3000", " "),
                                    {"－", " "},
                                    {"｜", " "},
                                    {"／", " "},
                                    {"＼", " "},
                                    {"＋", " "},
                                    {"．", "."},
                                    {"，", ","}}) {
    std::string rest = std::exchange(line, {});
    std::size_t from = 0;
    for (std::size_t at = 0; (at = rest.find(wide, from)) != std::string::npos; from = at + wide.size())
      line += rest.substr(from, at - from) + plain;
    line += rest.substr(from);
  }
  for (std::size_t at = 0; (at = line.find_first_of("-|/\\+", at)) != std::string::npos; ++at) {
    // A letter such as `+P` stands by itself; where anything is a mark, `+` is only ever a line.
    const bool is_letter =
        line[at] == '+' && (at == 0 || line[at - 1] == ' ') && is_mark(line.substr(at, 2)) && !is_mark("+");
    if (!is_letter) line[at] = ' ';
  }
  std::istringstream stream(line);
  return {std::istream_iterator<std::string>(stream), std::istream_iterator<std::string>()};
}

// "BB.W" is four marks, unless it is one.
std::vector<std::string> split(const std::vector<std::string>& tokens, const IsMark& is_mark) {
  std::vector<std::string> result;
  for (const std::string& token : tokens) {
    if (is_mark(token)) {
      result.push_back(token);
      continue;
    }
    for (const std::string_view character : characters_of(token)) result.emplace_back(character);
  }
  return result;
}

std::string with_case(std::string text, int (*change)(int)) {
  for (char& byte : text)
    byte = static_cast<unsigned char>(byte) < 0x80 ? static_cast<char>(change(byte)) : byte;
  return text;
}

Marks refusal(std::string code, const Span& span, std::string message, std::string hint = {}) {
  return {{}, Diagnostic{Severity::error, std::move(code), span, std::move(message), std::move(hint)}};
}

bool names_a_kind(const abi::Description& game, const std::string& mark) {
  return std::ranges::count(game.pieces, mark, &abi::Piece::name) > 0;
}

Marks unknown_mark(const abi::Description& game, const std::string& mark, const Span& span) {
  if (!names_a_kind(game, mark)) {
    return refusal("picture-mark", span, tr("`{}` stands for no piece", mark),
                   tr("`.` is an empty cell; give a piece this letter, or add `with \"{}\": OWNER PIECE` "
                      "after the picture",
                      mark));
  }
  return refusal(
      "picture-mark", span, tr("`{}` is a kind of piece, but this does not say whose it is", mark),
      tr(R"(give it a sign for each player, as in `piece {} "X" "x"`, or add `with "{}": {} {}` after the picture)",
         mark, mark, game.players[0], mark));
}

}  // namespace

Marks read_picture(const abi::Description& game, const std::string& text, const Span& span,
                   const IsMark& is_mark) {
  std::map<int, std::vector<int>, std::greater<>> rows;
  for (const abi::Cell& cell : game.board.cells) rows[cell.row + 1].push_back(cell.bit);
  Marks result;
  std::istringstream lines(text);
  auto row = rows.begin();
  int number = span.line;
  for (std::string line; std::getline(lines, line); ++number) {
    const std::vector<std::string> tokens = tokens_of(line, is_mark);
    if (tokens.empty() || (row == rows.end() && tokens == game.board.column_names)) continue;
    const std::string_view whole = span.source->line(number);
    const Span place{span.source, number, static_cast<int>(whole.find_first_not_of(" \t")) + 1, number,
                     columns_in(whole) + 1};
    if (row == rows.end()) {
      return refusal("picture-shape", place,
                     tr("the board has only {} rows, and this is one more", rows.size()));
    }
    const auto& [row_number, bits] = *row++;
    std::vector<std::string> found = split(tokens, is_mark);
    if (tokens[0] == std::to_string(row_number) && (found.size() != bits.size() || !is_mark(tokens[0])))
      found = split({tokens.begin() + 1, tokens.end()}, is_mark);
    for (const std::string& token : tokens) {
      if (!is_mark(token) && names_a_kind(game, token)) found = {token};
    }
    if (const auto odd = std::ranges::find_if_not(found, is_mark); odd != found.end())
      return unknown_mark(game, *odd, place);
    if (found.size() != bits.size()) {
      return refusal("picture-shape", place,
                     tr("row {} has {} cells, but {} are drawn here", row_number, bits.size(), found.size()));
    }
    for (std::size_t i = 0; i < bits.size(); ++i) result.by_bit.emplace_back(bits[i], found[i]);
  }
  if (row == rows.end()) return result;
  return refusal("picture-shape", span, tr("the picture ends before row {}", row->first),
                 tr("rows are drawn from the top down"));
}

std::map<std::string, std::pair<int, int>> usual_legend(const abi::Description& game) {
  std::map<std::string, std::pair<int, int>> legend;
  const int players = static_cast<int>(game.players.size());
  const auto add = [&](const std::string& mark, int player, std::size_t piece) {
    if (player < players) legend.emplace(mark, std::pair(player, static_cast<int>(piece)));
  };
  for (std::size_t i = 0; i < game.pieces.size(); ++i) {
    const abi::Piece& piece = game.pieces[i];
    if (!piece.letter.empty()) {
      add(piece.letter, 0, i);
      add(with_case(piece.letter, std::tolower), 1, i);
    }
    for (int player = 0; player < players && std::ssize(piece.glyphs) == players; ++player) {
      if (std::ranges::count(piece.glyphs, piece.glyphs[player]) == 1) add(piece.glyphs[player], player, i);
    }
  }
  std::vector<std::string> initials;
  initials.reserve(game.players.size());
  for (const std::string& name : game.players) {
    initials.push_back(with_case(split({name}, [](const std::string&) { return false; })[0], std::toupper));
  }
  for (int player = 0; player < players && game.pieces[0].letter.empty(); ++player) {
    if (std::ranges::count(initials, initials[player]) == 1) add(initials[player], player, 0);
  }
  return legend;
}

}  // namespace gamec::board
