#include "notation/moves.h"

#include <algorithm>

#include "game/error.h"
#include "game/text.h"
#include "notation/coordinates.h"

namespace gamec::notation {
namespace {

using Style = abi::MoveNotation::Style;

constexpr std::size_t longest_written_move = 400;

std::optional<Reading> read_in(const Scene& scene, const abi::MoveNotation& notation, std::string_view text) {
  switch (notation.style) {
    case Style::san: return read_san(scene, notation, text);
    case Style::chinese:
    case Style::wxf: return read_by_columns(scene, text);
    case Style::numbered: return read_numbered(scene, text);
    case Style::iccs: break;
  }
  return read_coordinates(scene, text, 0);
}

// A text that names cells, with its rows numbered from 0 or from 1.
std::optional<Reading> read_from_row(const Scene& scene, std::string_view text, int first_row) {
  const abi::MoveNotation* san = find_style(scene.description, Style::san);
  std::optional<Reading> reading = read_coordinates(scene, text, first_row);
  if (san == nullptr || (reading && reading->attempts[0].cells.size() > 1)) return reading;
  std::string renumbered;
  for (const char character : text) {
    const bool is_row = first_row == 0 && character >= '0' && character <= '9';
    renumbered += is_row ? std::to_string(character - '0' + 1) : std::string(1, character);
  }
  return read_san(scene, *san, renumbered);
}

bool has_move(const std::optional<Reading>& reading) { return reading && !reading->legal.empty(); }

bool names_two_cells(const Scene& scene, std::string_view text) try {
  return game::read_typed_move(scene.description, text).cells.size() > 1;
} catch (const game::Error&) {
  return false;
}

bool takes_a_piece(const game::Match& match, const game::Move& move) {
  const abi::Description& description = match.description();
  const auto others = [&](const game::State& state) {
    return game::bits_of(description, state,
                         description.schema.owners[1 - game::turn_owner(description, match.state())])
        .size();
  };
  game::Cursor after = match.cursor();
  after.play(move);
  return others(after.state()) < others(match.state());
}

}  // namespace

const abi::MoveNotation* find_style(const abi::Description& description, Style style) {
  const auto found = std::ranges::find(description.notations.moves, style, &abi::MoveNotation::style);
  return found == description.notations.moves.end() ? nullptr : &*found;
}

// A person's `h2-e2`, or `h2 e2`, is always the move's own text, and so are the rows of `Hc3`.
bool MoveReader::may_count_from_zero(const Scene& scene, std::string_view text) const {
  if (find_style(scene.description, Style::iccs) == nullptr) return false;
  if (source_ != Source::typed) return read_from_row(scene, text, 0) || read_from_row(scene, text, 1);
  const auto has_two_cells = [&](int row) {
    const std::optional<Reading> reading = read_coordinates(scene, text, row);
    return reading && reading->attempts[0].cells.size() > 1;
  };
  return text.find('-') == std::string_view::npos && (has_two_cells(0) || has_two_cells(1));
}

std::vector<Reading> MoveReader::declared_readings(const Scene& scene, const std::string& text) const {
  std::vector<std::string> spellings{text};
  const std::string small = game::lower_case(text);
  // But `b1c3` is no bishop's move.
  if (source_ == Source::typed && (text == small || text == game::upper_case(text)) &&
      !names_two_cells(scene, text))
    spellings.insert(spellings.end(), {small, game::upper_case(small.substr(0, 1)) + small.substr(1)});
  std::vector<Reading> readings;
  const auto add = [&](std::optional<Reading> reading) {
    if (reading) readings.push_back(std::move(*reading));
  };
  if (source_ == Source::engine) add(read_coordinates(scene, text, 1));
  for (const std::string& spelling : spellings) {
    for (const abi::MoveNotation& notation : scene.description.notations.moves) {
      if (notation.style != Style::iccs) add(read_in(scene, notation, spelling));
    }
  }
  if (first_row != 1 && may_count_from_zero(scene, text)) add(read_from_row(scene, text, 0));
  return readings;
}

Reading MoveReader::read(const Scene& scene, std::string_view text) const {
  const std::string clean = game::plain(text);
  std::vector<Reading> readings;
  if (first_row == 0 && may_count_from_zero(scene, clean)) {
    readings.push_back(read_from_row(scene, clean, 0)
                           .value_or(Reading{.lack = tr("this game's rows have been numbered from 0")}));
  } else {
    if (!clean.empty() && clean.size() <= longest_written_move) readings = declared_readings(scene, clean);
    try {
      Reading own{game::moves_matching(scene.description, {scene.moves.begin(), scene.moves.end()}, text)};
      if (own.legal.empty()) own.attempts.push_back(game::read_typed_move(scene.description, text));
      const bool is_from_zero = first_row != 1 && may_count_from_zero(scene, clean);
      const bool leads = own.legal.empty() ? is_from_zero && source_ == Source::typed
                                           : source_ == Source::typed || is_from_zero;
      readings.insert(leads ? readings.begin() : readings.end(), std::move(own));
    } catch (const game::Error&) {
      if (readings.empty()) throw;
    }
  }
  const auto found = std::ranges::find_if(readings, [](const Reading& one) { return !one.legal.empty(); });
  if (found == readings.end()) return readings.front();
  if (found->legal.size() > 1) {
    throw game::Error(tr("{} could be {} or {}", game::quote(text),
                         game::move_text(scene.description, found->legal[0]),
                         game::move_text(scene.description, found->legal[1])));
  }
  return *found;
}

void MoveReader::settle(const Scene& scene, std::string_view text) {
  const std::string clean = game::plain(text);
  if (first_row || !may_count_from_zero(scene, clean)) return;
  const bool from_zero = has_move(read_from_row(scene, clean, 0));
  if (from_zero != has_move(read_from_row(scene, clean, 1))) first_row = from_zero ? 0 : 1;
}

std::string written(const game::Match& match, const abi::MoveNotation& notation, const game::Move& move) {
  const Scene scene = scene_of(match);
  std::vector<std::string> texts;
  switch (notation.style) {
    case Style::san: texts = san_texts(scene, notation, move, takes_a_piece(match, move)); break;
    case Style::chinese:
    case Style::wxf: texts = texts_by_columns(scene, notation, move); break;
    case Style::numbered: texts = numbered_texts(scene, move, takes_a_piece(match, move)); break;
    case Style::iccs: return coordinates_text(match, move, 0);
  }
  for (const std::string& text : texts) {
    const std::optional<Reading> reading = read_in(scene, notation, game::plain(text));
    if (reading && reading->is_only(move)) return text;
  }
  return match.text(move);
}

}  // namespace gamec::notation
