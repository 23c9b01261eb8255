// The game that `gamec build` links to this runtime.
#include <type_traits>

#include "api/built_game.h"

extern "C" {
extern const char gamec_built_facts[];
extern const std::size_t gamec_built_facts_size;
std::remove_pointer_t<decltype(gamec_engine::begin)> gamec_built_begin;
std::remove_pointer_t<decltype(gamec_engine::moves)> gamec_built_moves;
std::remove_pointer_t<decltype(gamec_engine::judge)> gamec_built_judge;
std::remove_pointer_t<decltype(gamec_engine::apply)> gamec_built_apply;
std::remove_pointer_t<decltype(gamec_engine::view)> gamec_built_view;
std::remove_pointer_t<decltype(gamec_engine::scores)> gamec_built_scores;
std::remove_pointer_t<decltype(gamec_engine::playouts)> gamec_built_playouts;
std::remove_pointer_t<decltype(gamec_engine::perft)> gamec_built_perft;
extern const decltype(gamec_engine::playouts) gamec_built_many_playouts;  // in lanes, if that is faster
}

namespace gamec::api {
namespace {

// With fewer games than this, most lanes would stand idle.
constexpr std::uint64_t fewest_games_in_lanes = 64;

std::int64_t playouts(const void* context, const std::uint64_t* state, std::uint64_t* history,
                      std::uint64_t seed, std::uint64_t first, std::uint64_t count, std::uint64_t budget,
                      gamec_tally* tally) {
  const auto play = count < fewest_games_in_lanes ? gamec_built_playouts : gamec_built_many_playouts;
  return play(context, state, history, seed, first, count, budget, tally);
}

}  // namespace

const BuiltGame& built_game() {
  // It is never destroyed, so a thread that is still playing when the program exits comes to no harm.
  static const BuiltGame* const game =
      new BuiltGame(unpack({gamec_built_facts, gamec_built_facts_size}), {.begin = gamec_built_begin,
                                                                          .moves = gamec_built_moves,
                                                                          .judge = gamec_built_judge,
                                                                          .apply = gamec_built_apply,
                                                                          .view = gamec_built_view,
                                                                          .scores = gamec_built_scores,
                                                                          .playouts = playouts,
                                                                          .perft = gamec_built_perft});
  return *game;
}

}  // namespace gamec::api
