#include "api/table.h"

#include <algorithm>
#include <array>
#include <limits>
#include <utility>

#include "game/chance.h"
#include "game/split_mix.h"
#include "game/text.h"

namespace gamec::api {
namespace {

constexpr std::size_t first_room = 32;
constexpr std::int64_t longest_run_of_chance = 1'000'000;

}  // namespace

game::MoveView view_of(const BuiltGame& game, const mygame_move* move) {
  require_argument(move != nullptr);
  const game::MoveView words(reinterpret_cast<const std::uint32_t*>(move), game.description.move_words);
  require_argument(!game::has_word(words) || words[GAMEC_MOVE_LABEL] <= game.description.words.size());
  for (const std::uint32_t cell : words.subspan(GAMEC_MOVE_CELLS)) {
    require_argument(cell == 0 || game.actions.cell_number(cell) >= 0);
  }
  return words;
}

Table::Table(const BuiltGame& game, game::Position position)
    : Table(game, game::Cursor(game.description, game.engine, std::move(position))) {}

Table::Table(const BuiltGame& game, game::Cursor cursor)
    : game_(&game), cursor_(std::move(cursor)), moves_(first_room) {
  look_ahead();
}

void Table::copy(const Table& other) {
  if (this == &other) return;
  moves_.make_room_for(other.moves_);
  chosen_.reserve(other.chosen_.size());
  cursor_ = other.cursor_;  // the last step that can fail
  moves_.copy(other.moves_);
  status_ = other.status_;
  concealed_ = other.concealed_;
  chosen_ = other.chosen_;
}

void Table::look_ahead() { status_ = cursor_.list(moves_, std::numeric_limits<std::size_t>::max()); }

int Table::player() const {
  static_assert(MYGAME_CHANCE == abi::chance);
  return over() ? MYGAME_NOBODY : cursor_.decider();
}

void Table::require_viewer(int viewer) const {
  require_argument(viewer == MYGAME_REFEREE || (viewer >= 0 && viewer < game_->info().player_count));
}

game::State Table::view(int viewer) const {
  require_viewer(viewer);
  return keeps_secrets_from(viewer) ? cursor_.view(viewer) : cursor_.state();
}

void Table::write_rewards(float* rewards) const {
  std::array<std::int64_t, GAMEC_MAX_PLAYERS> payoffs{};
  if (over()) cursor_.write_payoffs(status_.verdict, payoffs.data());
  for (int player = 0; player < game_->info().player_count; ++player)
    rewards[player] = static_cast<float>(payoffs[player]);
}

void Table::require_playing() const {
  if (over()) throw Failure{MYGAME_GAME_OVER};
}

game::MoveView Table::legal(game::MoveView wanted) const {
  require_playing();
  if (const game::MoveView found = moves_.find(wanted); !found.empty()) return found;
  throw Failure{MYGAME_ILLEGAL_MOVE, game::move_text(game_->description, wanted) + " is not a legal move"};
}

game::MoveView Table::legal(const char* text) const {
  require_argument(text != nullptr);
  require_playing();
  std::vector<game::Move> moves;
  try {
    moves = game::moves_matching(game_->description, moves_.copies(), text);
  } catch (const game::Error& error) {
    throw Failure{MYGAME_ILLEGAL_MOVE, error.what()};
  }
  if (moves.size() == 1) return legal(moves[0]);
  throw Failure{MYGAME_ILLEGAL_MOVE,
                game::quote(text) + (moves.empty() ? " is not a legal move" : " could be several moves")};
}

void Table::play(game::MoveView legal_move) {
  require_playing();
  before_ = cursor_.state();
  const bool concealed = cursor_.play(legal_move);
  try {
    look_ahead();
  } catch (...) {
    cursor_.return_to(before_);
    look_ahead();
    throw;
  }
  concealed_ = concealed;
  chosen_.clear();
}

std::int64_t Table::play_chance(std::uint64_t& random) {
  std::int64_t made = 0;
  for (; player() == MYGAME_CHANCE; ++made) {
    if (made == longest_run_of_chance) throw Failure{endless_chance_status};
    play(moves_[game::Odds(moves_).sample(game::next_random(random))]);
  }
  return made;
}

bool Table::is_under_way(game::MoveView legal_move) const {
  return std::ranges::equal(chosen_, legal_move.subspan(GAMEC_MOVE_CELLS, chosen_.size()));
}

}  // namespace gamec::api
