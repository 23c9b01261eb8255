// The C functions for states, moves, texts and views.
#include <algorithm>

#include "api/linked_game.h"
#include "api/table.h"
#include "game/chance.h"
#include "game/position.h"
#include "game/split_mix.h"

using namespace gamec;
using namespace gamec::api;

namespace {

constexpr std::uint64_t longest_playout = 10'000'000;
constexpr int deepest_perft = 1000;

template <typename Make>
auto or_null(const Make& make) noexcept -> decltype(make()) {
  try {
    return make();
  } catch (...) {
    return nullptr;
  }
}

}  // namespace

const mygame_info* mygame_describe() {
  return or_null([] { return &built_game().info(); });
}

const char* mygame_status_text(std::int64_t status) {
  const auto faults = [] {
    static const std::vector<std::string> texts = [] {
      std::vector<std::string> all;
      for (const gamec::abi::FaultSite& fault : built_game().description.faults) all.push_back(fault.shown());
      return all;
    }();
    return &texts;
  };
  return status_text(status, status > first_rule_status ? nullptr : or_null(faults));
}

mygame_state* mygame_new() {
  return or_null([] { return new mygame_state{Table(built_game(), built_game().description.start)}; });
}

mygame_state* mygame_clone(const mygame_state* state) {
  return state == nullptr ? nullptr : or_null([&] { return new mygame_state{state->table}; });
}

void mygame_free(mygame_state* state) { delete state; }

int mygame_reset(mygame_state* state) {
  return changing(state, [](Table& table) -> int {
    table = Table(table.game(), table.game().description.start);
    return MYGAME_OK;
  });
}

int mygame_copy(mygame_state* to, const mygame_state* from) {
  return changing(to, [&](Table& table) -> int {
    require_argument(from != nullptr);
    table.copy(from->table);
    return MYGAME_OK;
  });
}

const char* mygame_error(const mygame_state* state) {
  return state == nullptr ? mygame_status_text(MYGAME_BAD_ARGUMENT) : state->error.c_str();
}

std::int32_t mygame_player(const mygame_state* state) {
  return state == nullptr ? MYGAME_NOBODY : state->table.player();
}

int mygame_is_over(const mygame_state* state) {
  return reading(state, [](const Table& table) { return table.over() ? 1 : 0; });
}

int mygame_winners(const mygame_state* state) {
  return reading(state, [](const Table& table) { return table.winners(); });
}

int mygame_rewards(const mygame_state* state, float* rewards) {
  return reading(state, [&](const Table& table) -> int {
    require_argument(rewards != nullptr);
    table.write_rewards(rewards);
    return MYGAME_OK;
  });
}

std::uint64_t mygame_hash(const mygame_state* state) {
  if (state == nullptr) return 0;
  const abi::Schema& schema = state->table.game().description.schema;
  std::uint64_t hash = schema.position_words;
  const game::State& words = state->table.cursor().state();
  for (int i = 0; i < schema.position_words; ++i) hash = game::scrambled(hash + 1) ^ words[i];
  return game::scrambled(hash);
}

std::int64_t mygame_moves(const mygame_state* state, const mygame_move** moves) {
  return reading(state, [&](const Table& table) {
    if (moves != nullptr) *moves = reinterpret_cast<const mygame_move*>(table.moves()[0].data());
    return static_cast<std::int64_t>(table.moves().size());
  });
}

int mygame_apply(mygame_state* state, const mygame_move* move) {
  return changing(state, [&](Table& table) -> int {
    table.play(table.legal(view_of(table.game(), move)));
    return MYGAME_OK;
  });
}

int mygame_apply_unchecked(mygame_state* state, const mygame_move* move) {
  return changing(state, [&](Table& table) -> int {
    require_argument(move != nullptr);
    table.play(
        game::MoveView(reinterpret_cast<const std::uint32_t*>(move), table.game().description.move_words));
    return MYGAME_OK;
  });
}

int mygame_was_concealed(const mygame_state* state) {
  return reading(state, [](const Table& table) { return table.was_concealed() ? 1 : 0; });
}

int mygame_move_cells(const mygame_move* move, std::int32_t* cells) {
  return guarded([&] {
    require_argument(cells != nullptr);
    int count = 0;
    for (const std::uint32_t cell : cells_in(view_of(built_game(), move))) {
      cells[count++] = built_game().actions.cell_number(cell);
    }
    return count;
  });
}

std::int64_t mygame_chance_outcomes(const mygame_state* state, const mygame_move** moves,
                                    double* probability) {
  return reading(state, [&](const Table& table) {
    require_argument(probability != nullptr);
    if (table.player() != MYGAME_CHANCE) throw Failure{MYGAME_UNAVAILABLE};
    if (!game::are_equally_likely(table.moves())) throw Failure{MYGAME_UNEVEN_ODDS};
    *probability = game::Odds(table.moves()).probability(0);
    return mygame_moves(state, moves);
  });
}

std::int64_t mygame_chance_odds(const mygame_state* state, double* probabilities, std::size_t size) {
  return reading(state, [&](const Table& table) {
    require_argument(probabilities != nullptr || size == 0);
    if (table.player() != MYGAME_CHANCE) throw Failure{MYGAME_UNAVAILABLE};
    const std::size_t count = table.moves().size();
    const game::Odds odds(table.moves());
    for (std::size_t i = 0; count <= size && i < count; ++i) probabilities[i] = odds.probability(i);
    return static_cast<std::int64_t>(count);
  });
}

std::int64_t mygame_play_chance(mygame_state* state, std::uint64_t* random) {
  return changing(state, [&](Table& table) {
    require_argument(random != nullptr);
    return table.play_chance(*random);
  });
}

std::int64_t mygame_move_text(const mygame_move* move, char* text, std::size_t size) {
  return guarded([&] {
    return hand_over(game::move_text(built_game().description, view_of(built_game(), move)), text, size);
  });
}

int mygame_read_move(const mygame_state* state, const char* text, mygame_move* move) {
  return reading(state, [&](const Table& table) -> int {
    require_argument(move != nullptr);
    std::ranges::copy(table.legal(text), reinterpret_cast<std::uint32_t*>(move));
    return MYGAME_OK;
  });
}

int mygame_play(mygame_state* state, const char* text) {
  return changing(state, [&](Table& table) -> int {
    table.play(table.legal(text));
    return MYGAME_OK;
  });
}

int mygame_set_position(mygame_state* state, const char* text) {
  return changing(state, [&](Table& table) -> int {
    require_argument(text != nullptr);
    try {
      table = Table(table.game(), game::read_position(table.game().description, table.game().engine, text));
    } catch (const game::EngineFault&) {
      throw;
    } catch (const game::Error& error) {
      throw Failure{MYGAME_BAD_POSITION, error.what()};
    }
    return MYGAME_OK;
  });
}

std::int64_t mygame_position_text(const mygame_state* state, std::int32_t viewer, char* text,
                                  std::size_t size) {
  return reading(state, [&](const Table& table) {
    const abi::Description& description = table.game().description;
    game::Position shown = table.view(viewer);
    // The past of a game with secrets holds them too.
    if (!table.keeps_secrets_from(viewer))
      shown = game::position_of(description, table.cursor().state(), table.cursor().history());
    return hand_over(game::position_text(description, shown), text, size);
  });
}

int mygame_board(const mygame_state* state, std::int32_t viewer, std::int32_t* pieces, std::int32_t* owners) {
  return reading(state, [&](const Table& table) -> int {
    require_argument(pieces != nullptr && owners != nullptr);
    const abi::Description& description = table.game().description;
    const game::State shown = table.view(viewer);
    if (description.board.is_absent) return MYGAME_OK;
    for (const abi::Cell& cell : description.board.cells) {
      const std::optional<game::Occupant> found = game::occupant(description, shown, cell.bit);
      *pieces++ = found ? found->piece : -1;
      *owners++ = found && found->owner < std::ssize(description.players) ? found->owner : MYGAME_NOBODY;
    }
    return MYGAME_OK;
  });
}

int mygame_scores(const mygame_state* state, std::int32_t viewer, std::int64_t* scores) {
  return reading(state, [&](const Table& table) -> int {
    require_argument(scores != nullptr);
    if (!table.game().description.has_scores) throw Failure{MYGAME_UNAVAILABLE};
    game::State shown = table.view(viewer);
    if (table.keeps_secrets_from(viewer)) {
      game::Cursor(table.game().description, table.game().engine, std::move(shown)).write_scores(scores);
    } else {
      table.cursor().write_scores(scores);
    }
    return MYGAME_OK;
  });
}

int mygame_playouts(const mygame_state* state, std::uint64_t seed, std::uint64_t first, std::uint64_t count,
                    std::uint64_t max_moves, mygame_tally* tally) {
  return reading(state, [&](const Table& table) -> int {
    require_argument(tally != nullptr && max_moves >= 1 && max_moves <= longest_playout);
    require_argument(first + count >= first);
    if (table.over()) throw Failure{MYGAME_GAME_OVER};
    if (count == 0) return MYGAME_OK;
    const gamec_tally played = table.cursor().playouts(seed, first, count, max_moves);
    tally->moves += played.moves;
    tally->draws += played.draws;
    tally->unfinished += played.unfinished;
    static_assert(sizeof tally->wins == sizeof played.wins);
    for (int player = 0; player < GAMEC_MAX_PLAYERS; ++player) tally->wins[player] += played.wins[player];
    return MYGAME_OK;
  });
}

std::int64_t mygame_perft(const mygame_state* state, std::int32_t depth) {
  return reading(state, [&](const Table& table) -> std::int64_t {
    require_argument(depth >= 0 && depth <= deepest_perft);
    return static_cast<std::int64_t>(table.cursor().perft(depth));
  });
}
