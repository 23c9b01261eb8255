#include "protocol/gtp_board.h"

#include "game/error.h"
#include "game/position.h"
#include "game/text.h"
#include "protocol/options.h"
#include "records/replay.h"
#include "records/stones.h"
#include "records/tags.h"

namespace gamec::protocol {
namespace {

constexpr std::string_view gtp_columns = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

bool has_own_columns(const abi::Board& board) {
  return board.look == abi::Look::hexagons || board.column_names.size() > gtp_columns.size();
}

// A pass that is not this player's to make changes nothing.
void play_in(game::Match& match, int player, const std::string& text) {
  if (text == "pass" && (match.over() || match.decider() != player)) return;
  if (!records::make_way_for(match, player)) throw game::Error("illegal move");
  const std::optional<game::Move> move = match.find(text);
  if (!move) throw game::Error("illegal move");
  match.play(*move);
}

}  // namespace

GtpBoard::GtpBoard(session::Compile compile, session::Rules rules)
    : compile_(std::move(compile)),
      thinker_(std::make_unique<Thinker>(std::move(rules))),
      match_(*thinker_->rules.description, thinker_->rules.engine) {
  require_fit(description(), "GTP");
}

void GtpBoard::rebuild(session::Rules rules, std::string first, Moves moves) {
  const abi::Description& described = *rules.description;
  require_fit(described, "GTP");
  game::Match match(described, rules.engine,
                    first.empty() ? described.start : game::read_played_position(described, first));
  for (const auto& [player, text] : moves) play_in(match, player, text);
  if (&described != &description()) thinker_ = std::make_unique<Thinker>(std::move(rules));
  match_ = std::move(match);
  first_ = std::move(first);
  moves_ = std::move(moves);
}

void GtpBoard::set_options(const game::Options& options, bool clears) {
  const game::Options present = game::record_of(match_).options;
  const bool changes = !std::ranges::is_permutation(game::overridden(present, options), present);
  rebuild(changes ? with_options(compile_, thinker_->rules, options) : thinker_->rules, clears ? "" : first_,
          clears ? Moves() : moves_);
}

void GtpBoard::clear() { rebuild(thinker_->rules, {}, {}); }

void GtpBoard::set_handicap(const std::vector<int>& bits) {
  game::State state = description().start;
  for (const int bit : bits) {
    if (game::occupant(description(), state, bit)) throw game::Error("bad vertex list");
    game::set_occupant(description(), state, bit,
                       game::Occupant{records::player_of(description(), records::Colour::black), 0});
  }
  state[description().schema.turn] = records::player_of(description(), records::Colour::white);
  rebuild(thinker_->rules, game::position_text(description(), state), {});
}

void GtpBoard::load(const records::Game& record) {
  if (records::notation_for(description(), record.format) == nullptr)
    throw game::Error("this game declares no such notation");
  const session::Rules rules =
      with_options(compile_, thinker_->rules, records::options_of(description(), record));
  const records::Replay read = records::replay(*rules.description, rules.engine, record, rules.explain);
  if (read.problem) throw game::Error(read.problem->text);
  Moves moves;
  for (const game::Ply& ply : read.match->past()) moves.emplace_back(ply.decider, read.match->text(ply.move));
  rebuild(rules, game::record_of(*read.match).position.value_or(""), moves);
}

std::optional<game::Match> GtpBoard::with_turn_of(int player) const {
  game::Match match = match_;
  return !match.over() && records::make_way_for(match, player) ? std::optional(match) : std::nullopt;
}

void GtpBoard::play(int player, const std::string& vertex) {
  if (moves_.size() >= records::most_moves)
    throw game::Error("a game has at most " + std::to_string(records::most_moves) + " moves");
  const abi::Cell* cell = cell_of(vertex);
  const bool is_vertex = vertex.size() > 1 && game::whole_number(vertex.substr(1));
  if (cell == nullptr && is_vertex && !game::whole_number(vertex)) throw game::Error("illegal move");
  const std::string text = cell != nullptr ? cell->name : game::lower_case(vertex);
  game::Match match = match_;
  play_in(match, player, text);
  match_ = std::move(match);
  moves_.emplace_back(player, text);
}

void GtpBoard::undo() {
  if (moves_.empty()) throw game::Error("cannot undo");
  rebuild(thinker_->rules, first_, {moves_.begin(), moves_.end() - 1});
}

std::string GtpBoard::vertex_of(int bit) const {
  const abi::Cell& cell = *game::find_cell(description().board, bit);
  return has_own_columns(description().board) ? cell.name
                                              : gtp_columns[cell.column] + std::to_string(cell.row + 1);
}

std::string GtpBoard::vertex_of(const game::Move& move) const {
  const std::vector<int> cells = game::move_cells(move);
  return cells.size() == 1 && game::move_label(description(), move).empty() ? vertex_of(cells[0])
                                                                            : match_.text(move);
}

const abi::Cell* GtpBoard::cell_of(const std::string& vertex) const {
  const abi::Board& board = description().board;
  if (has_own_columns(board)) return game::find_cell(board, vertex);
  const std::size_t column = gtp_columns.find(game::upper_case(vertex)[0]);
  const std::int64_t row = game::whole_number(vertex.substr(1)).value_or(0);
  return column == std::string_view::npos || row < 1 || row > board.rows
             ? nullptr
             : records::cell_at(board, static_cast<int>(column), static_cast<int>(row) - 1);
}

}  // namespace gamec::protocol
