#include "records/writing.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include <cctype>
#include "game/error.h"
#include "game/notation.h"
#include "game/position.h"
#include "game/text.h"
#include "notation/moves.h"
#include "records/replay.h"
#include "records/stones.h"
#include "records/tags.h"

namespace gamec::records {
namespace {

using Style = abi::MoveNotation::Style;

std::string format_name(Format format) {
  const std::string_view name = abi::RecordNotation::format_names[static_cast<int>(format)];
  return format == Format::transcript ? tr("a transcript") : game::upper_case(name);
}

std::string capitalised(const std::string& word) {
  return game::upper_case(word.substr(0, 1)) + word.substr(1);
}

Colour colour_of(const abi::Description& description, int player) {
  return player == player_of(description, Colour::black) ? Colour::black : Colour::white;
}

// At the first move that a player makes, since records have no lots.
game::Match rewound(game::Match match) {
  const auto is_chosen = [](const game::Ply& ply) { return ply.decider != abi::chance; };
  while (match.resigner() || std::ranges::any_of(match.past(), is_chosen)) match.undo();
  return match;
}

std::string whole_position(const game::Match& match) {
  return game::position_text(match.description(),
                             game::position_of(match.description(), match.state(), match.history()));
}

std::string sgf_letters(const abi::Board& board, int bit) {
  const auto letter = [](int number) {
    return static_cast<char>(number < 26 ? 'a' + number : 'A' + number - 26);
  };
  const abi::Cell& cell = *game::find_cell(board, bit);
  return {letter(cell.column), letter(board.rows - 1 - cell.row)};
}

void add_sgf(const game::Match& match, Game& record) {
  const abi::Description& description = match.description();
  const game::Match first = rewound(match);
  const auto columns = std::ssize(description.board.column_names);
  const int rows = description.board.rows;
  record.set_tag("SZ", columns == rows ? std::to_string(rows) : fmt::format("{}:{}", columns, rows));
  for (const abi::Cell& cell : description.board.cells) {
    if (const std::optional<game::Occupant> piece = game::occupant(description, first.state(), cell.bit))
      record.stones.push_back(
          {sgf_letters(description.board, cell.bit), 0, colour_of(description, piece->owner)});
  }
  const Colour starter = colour_of(description, game::turn_owner(description, first.state()));
  if (starter == Colour::white && record.stones.size() > 1 &&
      std::ranges::count(record.stones, Colour::white, &Game::Entry::colour) == 0)
    record.set_tag("HA", std::to_string(record.stones.size()));
  if (!record.stones.empty() || starter == Colour::white)
    record.set_tag("PL", starter == Colour::black ? "B" : "W");
  for (const game::Ply& ply : std::span(match.past()).subspan(first.past().size())) {
    const std::vector<int> cells = game::move_cells(ply.move);
    record.moves.push_back({cells.empty() ? "" : sgf_letters(description.board, cells[0]), 0,
                            colour_of(description, ply.decider)});
  }
  if (match.over()) record.set_tag("RE", sgf_result(match));
}

void add_pgn(const game::Match& match, const Writing& writing, Game& record) {
  const abi::Description& description = match.description();
  const std::vector<abi::MoveNotation>& styles = description.notations.moves;
  const abi::MoveNotation* style = writing.moves != nullptr || styles.empty() ? writing.moves : styles.data();
  if (style != nullptr && style->style != Style::san && style->style != Style::numbered) {
    const std::string name(abi::MoveNotation::style_names[static_cast<int>(style->style)]);
    record.set_tag("Format", style->style == Style::chinese ? capitalised(name) : game::upper_case(name));
  }
  game::Match now = rewound(match);
  const std::optional<std::string> fen = game::notation_text(description, now.state());
  if (fen && (fen != game::notation_text(description, description.start) || record.tag("Variant") ||
              record.tag(rules_tag))) {
    record.set_tag("SetUp", "1");
    record.set_tag("FEN", *fen);
  }
  const int counter = description.schema.move_number;
  std::uint64_t round = 1 + (counter == abi::absent ? 0 : now.state()[counter]);
  while (now.past().size() < match.past().size()) {
    const game::Move& move = match.past()[now.past().size()].move;
    const int mover = game::turn_owner(description, now.state());
    std::string text = style != nullptr ? notation::written(now, *style, move) : now.text(move);
    now.play(move);
    if (style != nullptr && style->style == Style::san && writing.in_check &&
        writing.in_check(now.state(), now.history()))
      text += now.over() && now.verdict()->winners == std::vector{mover} ? "#" : "+";
    const bool is_numbered = mover == 0 || record.moves.empty();
    record.moves.push_back(
        {(is_numbered ? fmt::format("{}{} ", round, mover == 0 ? "." : "...") : "") + text});
    round += mover;
  }
  if (match.over()) {
    const std::vector<int>& winners = match.verdict()->winners;
    record.set_tag("Result", winners.size() != 1 ? "1/2-1/2" : winners[0] == 0 ? "1-0" : "0-1");
  }
}

// The others describe the position, the rules or the result, and are written afresh.
bool is_about_the_occasion(const std::string& name, Format format) {
  constexpr std::array sgf{"AN", "BR", "BT", "CP", "DT", "EV", "GC", "GN", "ON", "OT",
                           "PB", "PC", "PW", "RO", "SO", "TM", "US", "WR", "WT"};
  constexpr std::array pgn{"fen",      "format", "gamec", "gamecposition", "gametype",
                           "plycount", "result", "setup", "termination",   "variant"};
  if (format == Format::sgf) return std::ranges::count(sgf, name) > 0;
  const auto is_plain = [](unsigned char c) { return std::isalnum(c) != 0 || c == '_'; };
  return !name.empty() && std::ranges::all_of(name, is_plain) &&
         std::ranges::count(pgn, game::lower_case(name)) == 0;
}

Game heading(const game::Match& match, const Writing& writing) {
  const std::vector<std::string>& players = match.description().players;
  Game record{.format = writing.format};
  if (writing.format == Format::sgf) {
    record.tags = {{"FF", "4"}, {"CA", "UTF-8"}};
  } else {
    record.tags = {{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}};
    for (const std::string& player : players) {
      if (is_about_the_occasion(player, writing.format)) record.set_tag(capitalised(player), "?");
    }
    record.set_tag("Result", "*");
  }
  for (const auto& [name, value] : writing.tags) {
    const bool is_result =
        writing.format == Format::sgf ? name == "RE" : name == "Result" || name == "Termination";
    if (is_about_the_occasion(name, writing.format) || (is_result && writing.is_as_read))
      record.set_tag(name, value);
  }
  return record;
}

bool reads_back(const game::Match& match, const std::string& text) {
  const std::vector<Game> games = read_games(text);
  if (games.size() != 1) return false;
  const Replay again =
      replay(match.description(), match.engine(), games[0], [](const auto&...) { return std::string(); });
  if (again.problem) return false;
  const game::Match first = rewound(match);
  return whole_position(rewound(*again.match)) == whole_position(first) &&
         again.match->resigner() == match.resigner() &&
         std::ranges::equal(std::span(match.past()).subspan(first.past().size()), again.match->past(), {},
                            &game::Ply::move, &game::Ply::move);
}

}  // namespace

std::string sgf_result(const game::Match& match) {
  const abi::Description& description = match.description();
  const std::vector<std::int64_t> scores = match.scores();
  const std::int64_t lead = scores.empty() ? 0 : scores[0] - scores[1];
  if (match.over() ? match.verdict()->winners.size() != 1 : lead == 0) return "0";
  const int winner = match.over() ? match.verdict()->winners[0] : lead > 0 ? 0 : 1;
  const double margin = static_cast<double>(winner == 0 ? lead : -lead) / score_divisor(description);
  return fmt::format("{}+{}", colour_of(description, winner) == Colour::black ? 'B' : 'W',
                     match.resigner() ? "R"
                     : margin > 0     ? fmt::format("{}", margin)
                                      : "");
}

std::string record_text(const game::Match& match, const Writing& writing) {
  const abi::Description& description = match.description();
  const abi::RecordNotation* notation = notation_for(description, writing.format);
  if (notation == nullptr)
    throw game::Error(
        tr("{} declares no notation for {}", description.about.id, format_name(writing.format)));
  Game record = heading(match, writing);
  add_rules_tags(description, *notation, record);
  if (writing.format == Format::sgf) {
    add_sgf(match, record);
  } else if (writing.format == Format::transcript) {
    for (const game::Ply& ply : match.past()) {
      if (!game::move_cells(ply.move).empty()) record.moves.push_back({match.text(ply.move)});
    }
  } else {
    add_pgn(match, writing, record);
  }
  const bool has_tags = writing.format != Format::transcript;
  if (std::string text = text_of(record);
      reads_back(match, text) && (has_tags || !record.tag(rules_tag) || notation->is_inherited))
    return text;
  record.set_tag(position_tag, whole_position(rewound(match)));
  if (std::string text = text_of(record); has_tags && reads_back(match, text)) return text;
  throw game::Error(
      tr("{} cannot hold all of this game; a name with another ending saves it in gamec's own format",
         format_name(writing.format)));
}

}  // namespace gamec::records
