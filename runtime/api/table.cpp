#include "api/table.h"

#include <algorithm>
#include <utility>

#include "game/error.h"
#include "game/match.h"
#include "game/text.h"

namespace gamec::api {
namespace {

constexpr std::size_t first_room = 32;
constexpr std::int64_t longest_run_of_chance = 1'000'000;

}  // namespace

std::uint64_t mixed(std::uint64_t number) {
  number = (number ^ (number >> 30)) * 0xbf58476d1ce4e5b9;
  number = (number ^ (number >> 27)) * 0x94d049bb133111eb;
  return number ^ (number >> 31);
}

game::MoveView view_of(const mygame_move* move) {
  require_argument(move != nullptr);
  const BuiltGame& game = built_game();
  const game::MoveView words(reinterpret_cast<const std::uint32_t*>(move), game.description.move_words);
  require_argument(!game::has_word(words) || words[GAMEC_MOVE_LABEL] <= game.description.words.size());
  for (const std::uint32_t cell : words.subspan(GAMEC_MOVE_CELLS)) {
    require_argument(cell == 0 || game.actions.cell_number(cell) >= 0);
  }
  return words;
}

Table::Table(const BuiltGame& game, game::State position)
    : game_(&game),
      state_(std::move(position)),
      history_(game.description),
      moves_(first_room * game.description.move_words) {
  checked(game::begin_game(game.description, game.engine, state_, history_));
  look_ahead();
}

void Table::copy(const Table& other) {
  if (this == &other) return;
  const std::size_t words = other.move_count_ * game_->description.move_words;
  if (moves_.size() < words) moves_.resize(other.moves_.size());
  chosen_.reserve(other.chosen_.size());
  history_ = other.history_;  // the last step that can fail
  state_ = other.state_;
  std::copy_n(other.moves_.begin(), words, moves_.begin());
  move_count_ = other.move_count_;
  verdict_ = other.verdict_;
  concealed_ = other.concealed_;
  chosen_ = other.chosen_;
}

void Table::look_ahead() {
  const gamec_engine& engine = game_->engine;
  const std::size_t words = game_->description.move_words;
  const auto list = [&] {
    return engine.moves(engine.context, state_.data(), history_.data(), moves_.data(), moves_.size() / words);
  };
  const std::int64_t count = list();
  // A fault among the moves of a finished game is none, since nobody can play them.
  const std::int64_t verdict =
      engine.judge(engine.context, state_.data(), history_.data(), count == 0 ? 1 : 0);
  if (verdict <= 0) {
    checked(count);
    checked(verdict);
    if (count * words > moves_.size()) {
      moves_.resize((count + (count / 4)) * words);
      list();
    }
  }
  verdict_ = verdict;
  move_count_ = over() ? 0 : count;
}

int Table::player() const {
  static_assert(MYGAME_CHANCE == abi::chance);
  return over() ? MYGAME_NOBODY : game::decider(game_->description, state_);
}

game::State Table::view(int viewer) const {
  require_argument(viewer == MYGAME_REFEREE || (viewer >= 0 && viewer < game_->info().player_count));
  game::State shown = state_;
  if (viewer != MYGAME_REFEREE && game_->description.has_secrets && !over()) {
    checked(game_->engine.view(game_->engine.context, shown.data(), history_.data(), viewer));
  }
  return shown;
}

void Table::write_rewards(float* rewards) const {
  for (int player = 0; player < game_->info().player_count; ++player) {
    const float decided = (winners() >> player & 1) != 0 ? 1 : -1;
    rewards[player] = winners() == 0 ? 0 : decided;
  }
}

void Table::require_playing() const {
  if (over()) throw Failure{MYGAME_GAME_OVER};
}

game::MoveView Table::legal(game::MoveView wanted) const {
  require_playing();
  for (std::size_t i = 0; i < move_count_; ++i) {
    if (std::ranges::equal(move(i).subspan(GAMEC_MOVE_LABEL), wanted.subspan(GAMEC_MOVE_LABEL)))
      return move(i);
  }
  throw Failure{MYGAME_ILLEGAL_MOVE, game::move_text(game_->description, wanted) + " is not a legal move"};
}

game::MoveView Table::legal(const char* text) const {
  require_argument(text != nullptr);
  require_playing();
  std::vector<game::Move> moves;
  moves.reserve(move_count_);
  for (std::size_t i = 0; i < move_count_; ++i) moves.emplace_back(move(i).begin(), move(i).end());
  try {
    moves = game::moves_matching(game_->description, moves, text);
  } catch (const game::Error& error) {
    throw Failure{MYGAME_ILLEGAL_MOVE, error.what()};
  }
  if (moves.size() == 1) return legal(moves[0]);
  throw Failure{MYGAME_ILLEGAL_MOVE,
                game::quote(text) + (moves.empty() ? " is not a legal move" : " could be several moves")};
}

void Table::play(const std::uint32_t* legal_move) {
  require_playing();
  before_ = state_;
  history_.reserve(state_, 1);
  const gamec_engine& engine = game_->engine;
  const std::int64_t result =
      checked(engine.apply(engine.context, state_.data(), history_.data(), legal_move));
  try {
    look_ahead();
  } catch (...) {
    state_.swap(before_);
    look_ahead();
    throw;
  }
  concealed_ = result == GAMEC_CONCEALED;
  chosen_.clear();
}

std::int64_t Table::play_chance(std::uint64_t& random) {
  std::int64_t made = 0;
  for (; player() == MYGAME_CHANCE; ++made) {
    if (made == longest_run_of_chance) throw Failure{endless_chance_status};
    random += 0x9e3779b97f4a7c15;
    play(move(mixed(random) % move_count_).data());
  }
  return made;
}

bool Table::is_under_way(game::MoveView legal_move) const {
  return std::ranges::equal(chosen_, legal_move.subspan(GAMEC_MOVE_CELLS, chosen_.size()));
}

}  // namespace gamec::api
