// SGF, versions 1 to 4. Of each game tree only the main line is kept.
#include <algorithm>

#include "game/text.h"
#include "i18n/tr.h"
#include "records/formats.h"

namespace gamec::records {
namespace {

constexpr std::size_t most_stones_set = 10'000;
constexpr std::size_t longest_name = 32;
constexpr std::size_t moves_to_a_line = 12;

std::size_t next_tree(std::string_view text) {
  for (std::size_t at = 0; (at = text.find('(', at)) != std::string_view::npos; ++at) {
    const std::size_t next = text.find_first_not_of(" \t\r\n", at + 1);
    if (next != std::string_view::npos && text[next] == ';') return at;
  }
  return std::string_view::npos;
}

class SgfReader {
 public:
  explicit SgfReader(std::string_view text) : rest_(text) {}

  std::vector<Game> read() {
    std::vector<Game> games;
    for (std::size_t start = 0; (start = next_tree(rest_)) != std::string_view::npos;) {
      while (start-- > 0) take();
      read_tree(add_game(games, Format::sgf, line_));
    }
    return games;
  }

 private:
  char take() {
    const char character = rest_.front();
    rest_.remove_prefix(1);
    if (character == '\n') ++line_;
    return character;
  }

  // The main line takes the first branch at each fork, and so ends at the first `)`.
  void read_tree(Game& game) {
    int depth = 0;
    bool is_main = true;
    std::string name;
    bool has_value = false;
    while (!rest_.empty()) {
      const int line = line_;
      const char character = take();
      if (character == '[') {
        const std::optional<std::string> value = take_value();
        if (!value) game.flaw = {tr("a value starts here, and no `]` ends it"), line};
        if (value && is_main) add(game, name, {*value, line});
        has_value = true;
      } else if (character >= 'A' && character <= 'Z') {
        if (std::exchange(has_value, false)) name.clear();
        if (name.size() < longest_name) name += character;
      } else if (character == '(') {
        ++depth;
      } else if (character == ')') {
        is_main = false;
        if (--depth == 0) return;
      } else if (character == ';') {
        name.clear();
      }
    }
    if (is_main && !game.flaw) game.flaw = {tr("the file ends before the `)` that ends this game"), line_};
  }

  std::optional<std::string> take_value() {
    std::string value;
    while (!rest_.empty()) {
      const char character = take();
      if (character == ']') return value;
      const bool is_escape = character == '\\' && !rest_.empty();
      const char meant = is_escape ? take() : character;
      if (!is_escape || meant != '\n') value += meant;
    }
    return std::nullopt;
  }

  static void add(Game& game, const std::string& name, Game::Entry value) {
    if (name == "B" || name == "W") {
      game.add_move(
          {std::string(game::trimmed(value.text)), value.line, name == "B" ? Colour::black : Colour::white});
    } else if (name == "AB" || name == "AW" || name == "AE") {
      value.colour = name == "AB" ? Colour::black : name == "AW" ? Colour::white : Colour::empty;
      if (!game.moves.empty() && !game.flaw)
        game.flaw = {tr("`{}` changes the board after a move, which no rule does", name), value.line};
      if (game.stones.size() < most_stones_set) {
        game.stones.push_back(value);
      } else if (!game.flaw) {
        game.flaw = {tr("a game sets up at most {} stones", most_stones_set), value.line};
      }
    } else if ((game.moves.empty() || name == "RE") && game.tags.size() < most_tags && !name.empty() &&
               !game.tag(name)) {
      game.set_tag(name, value.text);
    }
  }

  std::string_view rest_;
  int line_ = 1;
};

std::string property(const std::string& name, const std::string& value) {
  std::string text = name + "[";
  for (const char character : game::printable(value)) {
    if (character == ']' || character == '\\') text += '\\';
    text += character;
  }
  return text + "]";
}

}  // namespace

// Old files have a mail's header before the first tree.
bool is_sgf(std::string_view text) {
  const std::size_t start = next_tree(text);
  return start != std::string_view::npos &&
         text.substr(0, start).find_first_of("{\"") == std::string_view::npos;
}

std::vector<Game> read_sgf(std::string_view text) { return SgfReader(text).read(); }

std::string sgf_text(const Game& game) {
  std::string text = "(;";
  for (const auto& [name, value] : game.tags) text += property(name, value);
  for (const Colour colour : {Colour::black, Colour::white}) {
    std::string name = colour == Colour::black ? "\nAB" : "\nAW";
    for (const Game::Entry& stone : game.stones) {
      if (stone.colour == colour) text += property(std::exchange(name, ""), stone.text);
    }
  }
  for (std::size_t index = 0; const Game::Entry& move : game.moves)
    text += (index++ % moves_to_a_line == 0 ? "\n;" : ";") +
            property(move.colour == Colour::black ? "B" : "W", move.text);
  return text + ")\n";
}

}  // namespace gamec::records
