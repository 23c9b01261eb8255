// Moves by piece, column, direction and number: 炮二平五, or C2.5 as the World Xiangqi Federation writes it.
// Each player counts the columns from the right. The number is steps along a column, or else the column
// reached.
#include <algorithm>
#include <array>
#include <cstdlib>

#include <tuple>
#include "game/text.h"
#include "notation/style.h"

namespace gamec::notation {
namespace {

constexpr std::u32string_view numerals = U"一二三四五六七八九";
constexpr std::size_t longest_text = 24;

// Which of several like pieces on one column.
enum class Place : std::uint8_t { any, front, middle, rear, counted };

struct Words {
  std::optional<int> kind;
  int column = 0;
  Place place = Place::any;
  int count = 0;  // from the front, and from the right where several columns have more than one
  int ahead = 0;  // 1, 0 or -1
  int number = 0;
};

bool is_among(char32_t character, std::u32string_view choices) {
  return choices.find(character) != std::u32string_view::npos;
}

int number_of(char32_t character) {
  if (character >= '1' && character <= '9') return static_cast<int>(character - '0');
  return is_among(character, numerals) ? static_cast<int>(numerals.find(character)) + 1 : 0;
}

// All but the last two characters, which come in many orders: 前车, 车前, +R, R+, 前九, 二兵, Pb, 29.
bool read_piece(const abi::Description& description, std::string_view text, Words& words) {
  std::vector<int> numbers;
  bool number_leads = false;
  while (!text.empty()) {
    if (!words.kind && (words.kind = take_kind(description, text))) {
      number_leads = !numbers.empty();
      continue;
    }
    const char32_t character = game::take_character(text);
    if (const int number = number_of(character)) {
      numbers.push_back(number);
      continue;
    }
    if (words.place != Place::any) return false;
    words.place = is_among(character, U"前+")     ? Place::front
                  : is_among(character, U"中.=")  ? Place::middle
                  : is_among(character, U"后後-") ? Place::rear
                                                  : Place::counted;
    if (words.place == Place::counted && (!words.kind || !is_among(character, U"ABCDE"))) return false;
    words.count = static_cast<int>(character - 'A') + 1;
  }
  if (number_leads || numbers.size() == 2) {
    if (words.place != Place::any) return false;
    words.place = Place::counted;
    words.count = numbers.front();
    numbers.erase(numbers.begin());
  }
  if (!numbers.empty()) words.column = numbers.front();
  return numbers.size() <= 1 && (words.kind || (words.place != Place::any && words.column != 0));
}

std::optional<Words> read_words(const abi::Description& description, std::string_view typed) {
  if (typed.size() > longest_text) return std::nullopt;
  const std::string capitals = game::upper_case(typed.substr(0, typed.find_last_not_of("!?#") + 1));
  std::u32string characters;
  for (std::string_view rest = capitals; !rest.empty();) {
    if (const char32_t character = game::take_character(rest); character != ' ') characters += character;
  }
  if (characters.size() < 3) return std::nullopt;
  const char32_t direction = characters[characters.size() - 2];
  Words words{.ahead = is_among(direction, U"进進+") - is_among(direction, U"退-"),
              .number = number_of(characters.back())};
  if (words.number == 0 || (words.ahead == 0 && !is_among(direction, U"平.="))) return std::nullopt;
  std::string head;
  for (const char32_t character : characters.substr(0, characters.size() - 2))
    game::append_character(head, character);
  return read_piece(description, head, words) ? std::optional(words) : std::nullopt;
}

int column_number(const Scene& scene, const abi::Cell& cell) {
  return scene.mover() == 0 ? static_cast<int>(scene.description.board.column_names.size()) - cell.column
                            : cell.column + 1;
}

int advance_of(const Scene& scene, const abi::Cell& cell) {
  return scene.mover() == 0 ? cell.row : -cell.row;
}

// The mover's pieces of a kind that share a column with another, in the order in which they are counted.
std::vector<abi::Cell> in_tandem(const Scene& scene, int kind, int column) {
  const std::vector<abi::Cell> all = scene.own_pieces(kind);
  std::vector<abi::Cell> found;
  for (const abi::Cell& cell : all) {
    if (std::ranges::count(all, cell.column, &abi::Cell::column) > 1 &&
        (column == 0 || column_number(scene, cell) == column))
      found.push_back(cell);
  }
  std::ranges::sort(found, {}, [&](const abi::Cell& cell) {
    return std::pair(column_number(scene, cell), -advance_of(scene, cell));
  });
  return found;
}

int count_of(const std::vector<abi::Cell>& tandem, const abi::Cell& cell) {
  const auto found = std::ranges::find(tandem, cell.bit, &abi::Cell::bit);
  return found == tandem.end() ? 0 : static_cast<int>(found - tandem.begin()) + 1;
}

Place place_of(const Scene& scene, const abi::Cell& cell) {
  const std::vector<abi::Cell> tandem =
      in_tandem(scene, *scene.own_kind(cell.bit), column_number(scene, cell));
  if (tandem.empty()) return Place::any;
  const int count = count_of(tandem, cell);
  return count == 1 ? Place::front : count == std::ssize(tandem) ? Place::rear : Place::middle;
}

bool is_meant(const Scene& scene, const Words& words, const abi::Cell& cell) {
  if (words.column != 0 && column_number(scene, cell) != words.column) return false;
  if (words.place == Place::counted)
    return count_of(in_tandem(scene, *scene.own_kind(cell.bit), words.column), cell) == words.count;
  return words.place == Place::any || words.place == place_of(scene, cell);
}

// The direction and the number that tell a step.
std::pair<int, int> step_words(const Scene& scene, const abi::Cell& start, const abi::Cell& finish) {
  const int gain = advance_of(scene, finish) - advance_of(scene, start);
  return {(gain > 0) - (gain < 0),
          start.column == finish.column ? std::abs(gain) : column_number(scene, finish)};
}

}  // namespace

std::optional<Reading> read_by_columns(const Scene& scene, std::string_view text) {
  const std::optional<Words> words = read_words(scene.description, text);
  if (!words) return std::nullopt;
  std::vector<game::TypedMove> attempts;
  bool has_piece = false;
  for (const abi::Cell& start : scene.own_pieces(words->kind)) {
    if (!is_meant(scene, *words, start)) continue;
    has_piece = true;
    for (const abi::Cell& finish : scene.description.board.cells) {
      if (step_words(scene, start, finish) == std::pair(words->ahead, words->number))
        attempts.push_back({{start.bit, finish.bit}});
    }
  }
  // For a refusal: a kind that has slanting moves was probably meant to make one, and not a long one.
  const auto slants = [&](std::span<const int> cells) {
    return cells.size() == 2 && scene.cell(cells[0]).column != scene.cell(cells[1]).column &&
           scene.cell(cells[0]).row != scene.cell(cells[1]).row;
  };
  const bool kind_slants = std::ranges::any_of(scene.moves, [&](const game::Move& move) {
    const std::vector<int> cells = game::move_cells(move);
    return slants(cells) && scene.own_kind(cells[0]) == words->kind;
  });
  std::ranges::sort(attempts, {}, [&](const game::TypedMove& attempt) {
    const abi::Cell& start = scene.cell(attempt.cells[0]);
    const abi::Cell& finish = scene.cell(attempt.cells[1]);
    const int rows = std::abs(finish.row - start.row);
    return std::tuple(slants(attempt.cells) != kind_slants,
                      std::abs(rows + std::abs(finish.column - start.column) - 3), start.bit, finish.bit);
  });
  Reading reading = reading_of(scene, attempts);
  reading.lack =
      has_piece ? tr("it would leave the board, or go nowhere") : lack_of_piece(scene, words->kind);
  return reading;
}

std::vector<std::string> texts_by_columns(const Scene& scene, const abi::MoveNotation& notation,
                                          const game::Move& move) {
  const std::vector<int> cells = game::move_cells(move);
  const std::optional<int> kind = cells.size() == 2 ? scene.own_kind(cells[0]) : std::nullopt;
  if (!kind) return {};
  const abi::Cell& start = scene.cell(cells[0]);
  const abi::Cell& finish = scene.cell(cells[1]);
  const bool is_chinese = notation.style == abi::MoveNotation::Style::chinese;
  const auto numeral = [&](int number, int player) {
    if (!is_chinese || number < 1 || number > std::ssize(numerals)) return std::to_string(number);
    std::string text;
    game::append_character(text, player == 0 ? numerals[number - 1] : U'０' + number);
    return text;
  };
  const auto [ahead, number] = step_words(scene, start, finish);
  const std::string step =
      (is_chinese ? std::array{"退", "平", "进"} : std::array{"-", ".", "+"})[ahead + 1] +
      numeral(number, scene.mover());
  const std::string piece = spelling_of(scene.description, notation, {scene.mover(), *kind});
  const std::string column = numeral(column_number(scene, start), scene.mover());
  const Place place = place_of(scene, start);
  if (place == Place::any) return {piece + column + step};

  std::vector<std::string> texts;
  // Two pieces that go diagonally are told apart by their direction.
  if (std::abs(finish.row - start.row) == std::abs(finish.column - start.column))
    texts.push_back(piece + column + step);
  const std::vector<abi::Cell> tandem = in_tandem(scene, *kind, 0);
  const std::string mark =
      (is_chinese ? std::array{"前", "中", "后"} : std::array{"+", ".", "-"})[static_cast<int>(place) - 1];
  if (tandem.size() <= 3) texts.push_back((is_chinese ? mark + piece : piece + mark) + step);
  const int count = count_of(tandem, start);
  texts.push_back((is_chinese ? numeral(count, 0) + piece : piece + static_cast<char>('a' + count - 1)) +
                  step);
  return texts;
}

}  // namespace gamec::notation
