#include "records/replay.h"

#include <fmt/format.h>

#include "game/error.h"
#include "game/position.h"
#include "game/position_builder.h"
#include "game/text.h"
#include "notation/moves.h"
#include "records/stones.h"

namespace gamec::records {
namespace {

constexpr int largest_board_with_tt = 19;

int sgf_number(char letter) {
  return letter >= 'a' && letter <= 'z'   ? letter - 'a'
         : letter >= 'A' && letter <= 'Z' ? 26 + letter - 'A'
                                          : -1;
}

const abi::Cell& sgf_point(const abi::Board& board, const std::string& text) {
  const abi::Cell* cell =
      text.size() == 2 ? cell_at(board, sgf_number(text[0]), board.rows - 1 - sgf_number(text[1])) : nullptr;
  if (cell == nullptr) cell = game::find_cell(board, text);
  if (cell == nullptr) throw game::Error(tr("{} is not a point of this board", game::quote(text)));
  return *cell;
}

std::string sgf_move(const abi::Board& board, const std::string& text) {
  const bool passes = text.empty() || text == "pass" || (text == "tt" && board.rows <= largest_board_with_tt);
  return passes ? "pass" : sgf_point(board, text).name;
}

void check_sgf_size(const abi::Board& board, const Game& game) {
  const std::optional<std::string> size = game.tag("SZ");
  if (!size) return;
  const std::vector<std::string> sides = game::split(*size, ':');
  if (game::whole_number(sides.front()) != std::ssize(board.column_names) ||
      game::whole_number(sides.back()) != board.rows) {
    throw game::Error(tr("its board is {}, but that of these rules is {} by {}", game::quote(*size),
                         board.column_names.size(), board.rows));
  }
}

game::State sgf_start(const abi::Description& description, const Game& game) {
  const abi::Board& board = description.board;
  std::map<int, Colour> stones;
  for (const Game::Entry& stone : game.stones) {
    const std::vector<std::string> corners = game::split(stone.text, ':');
    if (corners[0].empty()) continue;
    const abi::Cell& one = sgf_point(board, corners.front());
    const abi::Cell& other = sgf_point(board, corners.back());
    for (const abi::Cell& cell : board.cells) {
      if ((cell.column - one.column) * (cell.column - other.column) <= 0 &&
          (cell.row - one.row) * (cell.row - other.row) <= 0)
        stones[cell.bit] = stone.colour;
    }
  }
  const std::string named = game::upper_case(game.tag("PL").value_or(""));
  const std::int64_t handicap = game::whole_number(game.tag("HA").value_or("")).value_or(0);
  Colour first = game.moves.empty() ? Colour::unsaid : game.moves[0].colour;
  if (first == Colour::unsaid && !named.empty())
    first = named == "B" || named == "1" ? Colour::black : Colour::white;
  if (first == Colour::unsaid && handicap > 1) first = Colour::white;
  if (stones.empty() && handicap > 1 && first == Colour::white) {
    for (const int bit : handicap_points(board, handicap)) stones[bit] = Colour::black;
  }
  game::State state = description.start;
  if (!game.stones.empty() || !stones.empty()) {
    game::PositionBuilder builder(description);
    for (const auto& [bit, colour] : stones) {
      if (colour != Colour::empty) builder.put({player_of(description, colour), 0}, bit);
    }
    state = builder.state();
  }
  if (first != Colour::unsaid) state[description.schema.turn] = player_of(description, first);
  return state;
}

game::Position first_position(const abi::Description& description, const gamec_engine& engine,
                              const Game& game) {
  if (game.format == Format::sgf) check_sgf_size(description.board, game);
  try {
    if (const std::optional<std::string> whole = game.tag(position_tag))
      return game::read_played_position(description, *whole);
    if (game.format == Format::sgf) return sgf_start(description, game);
    const std::optional<std::string> fen = game.tag("FEN");
    return fen ? game::read_position(description, engine, *fen) : description.start;
  } catch (const game::Error& error) {
    throw game::Error(tr("its first position does not fit the rules: {}", error.what()));
  }
}

std::optional<int> resigner(const abi::Description& description, const Game& game) {
  if (game.format == Format::sgf) {
    const std::string result = game::upper_case(game.tag("RE").value_or(""));
    if (!result.starts_with("B+R") && !result.starts_with("W+R")) return std::nullopt;
    return player_of(description, result[0] == 'B' ? Colour::white : Colour::black);
  }
  const std::string how = game::lower_case(game.tag("Termination").value_or("normal"));
  if (how != "normal" && how.find("resign") == std::string::npos) return std::nullopt;
  const std::optional<std::string> result = game.tag("Result");
  return result == "1-0" || result == "2-0"   ? std::optional(1)
         : result == "0-1" || result == "0-2" ? std::optional(0)
                                              : std::nullopt;
}

[[noreturn]] void fail_past_end(const game::Match& match, const std::string& text) {
  const abi::Rule& end = match.description().ends[match.verdict()->end];
  throw game::Error(tr("{} comes after the end of the game (rule `{}`, {})", game::quote(text),
                       match.description().about.called(end.name), end.place));
}

void play_entry(game::Match& match, notation::MoveReader& reader, const Game::Entry& entry,
                const Explain& explain) {
  const abi::Description& description = match.description();
  const bool is_null = entry.text == "--" || entry.text == "Z0";
  if (is_null && !match.over() && pass_of(match) == nullptr)
    throw game::Error(tr("{} is a null move, and the rules allow no pass here", game::quote(entry.text)));
  const std::string text = is_null                          ? "pass"
                           : entry.colour == Colour::unsaid ? entry.text
                                                            : sgf_move(description.board, entry.text);
  if (text == "pass" && match.over()) return;
  if (entry.colour != Colour::unsaid) {
    const int player = player_of(description, entry.colour);
    if (text == "pass" && player != match.decider()) return;
    if (!make_way_for(match, player) && !match.over())
      throw game::Error(tr("{} plays {} out of turn", game::player_called(description, player), text));
  } else if (const game::Move* pass = pass_of(match);
             pass != nullptr && match.moves().size() == 1 && game::lower_case(text) != "pass") {
    match.play(game::Move(*pass));
  }
  if (match.over()) fail_past_end(match, text);
  const notation::Reading reading = reader.read(notation::scene_of(match), text);
  if (reading.legal.empty()) throw game::Error(refusal_of(match, text, reading, explain));
  reader.settle(notation::scene_of(match), text);
  match.play(reading.legal[0]);
}

// PGN numbers the rounds, and the others the moves.
std::string move_name(const game::Match& match, const Game& game, std::size_t index) {
  if (game.format != Format::pgn) return std::to_string(index + 1);
  const abi::Description& description = match.description();
  const int counter = description.schema.move_number;
  const std::size_t plies = match.past().size() + game::turn_owner(description, match.first_state());
  return tr_as("the number of a move, and whose it is", "{} of {}",
               1 + (counter != abi::absent ? match.state()[counter] : plies / 2),
               game::player_called(description, game::turn_owner(description, match.state())));
}

Replay replay_from_row(const abi::Description& description, const gamec_engine& engine, const Game& game,
                       const Explain& explain, std::optional<int> first_row) {
  Replay result{.problem = game.flaw};
  if (game.flaw) return result;
  try {
    game::Match& match = result.match.emplace(description, engine, first_position(description, engine, game));
    notation::MoveReader reader(notation::MoveReader::Source::record);
    reader.first_row = first_row;
    for (; result.moves < game.moves.size(); ++result.moves)
      play_entry(match, reader, game.moves[result.moves], explain);
    if (const std::optional<int> loser = resigner(description, game); loser && !match.over())
      match.resign(*loser);
  } catch (const game::Error& error) {
    result.problem = {error.what(), game.line};
    if (result.match)
      result.problem = {tr("move {}: {}", move_name(*result.match, game, result.moves), error.what()),
                        game.moves[result.moves].line};
  }
  return result;
}

}  // namespace

std::string refusal_of(const game::Match& match, std::string_view text, const notation::Reading& reading,
                       const Explain& explain) {
  const std::string reason =
      reading.attempts.empty() ? reading.lack
                               : explain(match.state(), match.history(), reading.texts(match.description()));
  return reason.empty() ? tr("{} is not a legal move", game::quote(text))
                        : tr("{} is not a legal move: {}", game::quote(text), reason);
}

Replay replay(const abi::Description& description, const gamec_engine& engine, const Game& game,
              const Explain& explain) {
  if (game::lower_case(game.tag("Format").value_or("")) == "iccs")
    return replay_from_row(description, engine, game, explain, 0);
  Replay first = replay_from_row(description, engine, game, explain, std::nullopt);
  if (!first.problem || notation::find_style(description, abi::MoveNotation::Style::iccs) == nullptr)
    return first;
  // The first moves may be legal whichever way the rows are numbered.
  Replay second = replay_from_row(description, engine, game, explain, 0);
  return second.moves > first.moves ? second : first;
}

}  // namespace gamec::records
