// PGN, and PDN, which differs in its results and in how its moves look.
#include <algorithm>
#include <array>

#include "game/text.h"
#include "i18n/tr.h"
#include "records/formats.h"

namespace gamec::records {
namespace {

constexpr std::size_t line_width = 79;
constexpr std::string_view figures = "0123456789";

bool is_figures(std::string_view text) {
  return !text.empty() && text.find_first_not_of(figures) == std::string_view::npos;
}

// Such as `$14`, `!?`, `+/-` and `±`, which judge a move.
bool is_annotation(std::string_view word) {
  if (word == "--") return false;
  if (word.starts_with('$') || word == "e.p." || word == "N" || word == "D") return true;
  while (!word.empty()) {
    const char32_t character = game::take_character(word);
    if (std::u32string_view(U"!?+-=/#.~±∓⩲⩱∞□‼⁇⁉⁈→↑⇆⨀…").find(character) == std::u32string_view::npos)
      return false;
  }
  return true;
}

class PgnReader {
 public:
  explicit PgnReader(std::string_view text) : rest_(text) {}

  std::vector<Game> read() {
    while (!rest_.empty()) step();
    end_game();
    return std::move(games_);
  }

 private:
  enum class Part : std::uint8_t { between_games, tags, moves };

  void skip(std::size_t count) {
    count = std::min(count, rest_.size());
    line_ += static_cast<int>(std::ranges::count(rest_.substr(0, count), '\n'));
    starts_line_ = count > 0 && rest_[count - 1] == '\n';
    rest_.remove_prefix(count);
  }

  void flaw(const std::string& why, int line) {
    if (part_ != Part::between_games && !games_.back().flaw) games_.back().flaw = {why, line};
  }

  void end_game() {
    if (variations_ > 0) flaw(tr("a variation starts here, and no `)` ends it"), variation_line_);
    variations_ = 0;
    part_ = Part::between_games;
    half_move_.clear();
  }

  void step() {
    const char next = rest_.front();
    if (next == ';' || (next == '%' && starts_line_)) return skip(rest_.find('\n'));
    if (next == '{') return skip_comment();
    if (next == '[' && (variations_ == 0 || starts_line_)) return read_tag();
    if (next == '(' && part_ != Part::between_games && variations_++ == 0) variation_line_ = line_;
    if (next == ')' && variations_ == 0) flaw(tr("this `)` ends no variation"), line_);
    if (next == ')' && variations_ > 0) --variations_;
    std::size_t length = std::min(rest_.find_first_of(" \t\r\n{};()[]\x1a"), rest_.size());
    // The brackets of `e8(Q)` start no variation.
    if (length > 0 && rest_.size() > length + 2 && rest_[length] == '(' && rest_[length + 2] == ')' &&
        rest_[length + 1] >= 'A')
      length += 3;
    if (variations_ == 0) {
      for (const std::string& word : game::words_of(game::plain(rest_.substr(0, length)))) read_word(word);
    }
    skip(std::max<std::size_t>(length, 1));
  }

  // A comment that is never closed ends with its game.
  void skip_comment() {
    std::size_t end = 0;
    while ((end = rest_.find_first_of("}\n", end + 1)) != std::string_view::npos && rest_[end] != '}') {
      if (rest_.substr(end).starts_with("\n[Event \"")) break;
    }
    if (end == std::string_view::npos || rest_[end] != '}')
      flaw(tr("a comment starts here, and no `}` ends it"), line_);
    skip(end == std::string_view::npos ? end : end + 1);
  }

  void read_tag() {
    // A quote ends the value only before `]`, since many programs do not escape those inside it.
    std::size_t end = 1;
    std::optional<std::size_t> open;
    std::optional<std::size_t> close;
    for (; end < rest_.size() && rest_[end] != '\n' && !(rest_[end] == ']' && (close || !open)); ++end) {
      if (rest_[end] == '"') {
        (open ? close : open) = end;
      } else if (rest_[end] != ' ' && rest_[end] != '\r') {
        close.reset();
      }
    }
    const bool is_whole = close && end < rest_.size() && rest_[end] == ']';
    const std::string name(game::trimmed(rest_.substr(1, open.value_or(1) - 1)));
    if (is_whole) {
      add_tag(name, rest_.substr(*open + 1, *close - *open - 1));
    } else {
      if (part_ == Part::between_games && open) begin_game(Part::tags);
      flaw(tr("{} is not a tag, such as `[White \"Name\"]`", game::quote(rest_.substr(0, end + 1))), line_);
    }
    skip(end + 1);
  }

  void begin_game(Part part) {
    end_game();
    add_game(games_, Format::pgn, line_);
    part_ = part;
  }

  void add_tag(const std::string& name, std::string_view escaped) {
    // Words before the first tag are a preface, unless they were numbered as moves are.
    if (games_.size() == 1 && games_[0].tags.empty() && !has_numbers_ && part_ != Part::tags) {
      end_game();
      games_.clear();
    }
    if (part_ != Part::tags || (name == "Event" && games_.back().tag(name))) begin_game(Part::tags);
    std::string value;
    for (std::size_t at = 0; at < escaped.size(); ++at) {
      if (escaped[at] == '\\' && at + 1 < escaped.size() &&
          (escaped[at + 1] == '"' || escaped[at + 1] == '\\'))
        ++at;
      value += escaped[at];
    }
    if (games_.back().tags.size() < most_tags) games_.back().tags.emplace_back(name, value);
  }

  [[nodiscard]] bool is_result(const std::string& word) const {
    constexpr std::array results{"*", "1-0", "0-1", "1/2-1/2", "½-½", "1/2", "2-0", "0-2", "1-1"};
    if (std::ranges::count(results, word) > 0) return true;
    // A score such as `34-30` looks like a move, but nothing follows it.
    if (games_.back().tag("Result") != word) return false;
    const std::size_t next = rest_.find_first_not_of(" \t\r\n", word.size());
    return next == std::string_view::npos || rest_[next] == '[';
  }

  void read_word(std::string word) {
    const std::size_t digits = word.find_first_not_of(figures);
    const bool is_numbered = digits > 0 && digits != std::string::npos && word[digits] == '.';
    if (part_ == Part::between_games) {
      // What follows a result is a signature, unless it is the first move of a game without tags.
      if (!games_.empty() && !(is_numbered && word.starts_with("1."))) return;
      begin_game(Part::moves);
    }
    part_ = Part::moves;
    has_numbers_ = has_numbers_ || is_numbered;
    if (is_numbered) word.erase(0, word.find_first_not_of('.', digits));
    if (word.starts_with("...")) word.erase(0, 3);
    if (is_numbered) half_move_.clear();
    // Some programs leave no space before the result.
    const bool has_result = (word.ends_with("1-0") || word.ends_with("0-1")) && word[0] >= 'A';
    if (has_result) read_move(word.substr(0, word.size() - 3));
    if (!word.empty()) read_move(has_result ? word.substr(word.size() - 3) : word);
  }

  void read_move(std::string word) {
    Game& current = games_.back();
    // Draughts' moves are often spaced out, as in `11 - 15` and `9x 2`. Any other bare number counts the
    // moves.
    const auto is_sign = [](char sign) { return sign == '-' || sign == 'x'; };
    const std::string before = std::exchange(half_move_, "");
    if (!before.empty() && (is_sign(before.back()) || (is_sign(word.front()) && word != "--")))
      word = before + word;
    if (word.find_first_not_of("0123456789-x") == std::string::npos && is_figures(word.substr(0, 1)) &&
        (is_figures(word) || is_sign(word.back()))) {
      half_move_ = word.substr(0, line_width);
    } else if (is_result(word)) {
      if (!current.tag("Result") || current.tag("Result") == "*") current.set_tag("Result", word);
      end_game();
    } else if (!is_annotation(word)) {
      word.erase(std::min(word.find('$'), word.size()));
      current.add_move({word, line_});
    }
  }

  std::string_view rest_;
  int line_ = 1;
  bool starts_line_ = true;
  Part part_ = Part::between_games;
  bool has_numbers_ = false;
  int variations_ = 0;
  int variation_line_ = 0;
  std::string half_move_;
  std::vector<Game> games_;
};

}  // namespace

std::vector<Game> read_pgn(std::string_view text) { return PgnReader(text).read(); }

std::string pgn_text(const Game& game) {
  std::string text;
  for (const auto& [name, value] : game.tags) {
    text += "[" + name + " \"";
    for (const char character : game::printable(value)) {
      if (character == '"' || character == '\\') text += '\\';
      text += character == '\n' ? ' ' : character;
    }
    text += "\"]\n";
  }
  text += "\n";
  std::size_t width = 0;
  const auto add = [&](const std::string& word) {
    if (width > 0) text += width + 1 + word.size() > line_width ? '\n' : ' ';
    width = (text.back() == '\n' ? 0 : width + 1) + word.size();
    text += word;
  };
  for (const Game::Entry& move : game.moves) add(move.text);
  add(game.tag("Result").value_or("*"));
  return text + "\n";
}

}  // namespace gamec::records
