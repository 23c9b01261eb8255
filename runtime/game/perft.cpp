#include "game/perft.h"

namespace gamec::game {
namespace {

std::int64_t try_perft(const gamec_engine& engine, const State& state, History history, int depth) {
  if (depth == 0) return 1;
  history.reserve(state, depth);
  return engine.perft(engine.context, state.data(), history.data(), depth);
}

}  // namespace

std::uint64_t perft(const Match& match, int depth) {
  if (match.over()) return depth == 0 ? 1 : 0;
  const std::int64_t count = try_perft(match.engine(), match.state(), match.history(), depth);
  if (count >= 0) return count;
  // The engine does not say where it failed, so go down the branch that fails again.
  for (const Move& move : match.moves()) {
    Match next = match;
    next.play(move);
    perft(next, depth - 1);
  }
  match.fail(count);
}

std::uint64_t perft(const abi::Description& description, const gamec_engine& engine, const State& position,
                    int depth) {
  State state = position;
  History history(description);
  if (begin_game(description, engine, state, history) >= 0) {
    if (const std::int64_t count = try_perft(engine, state, history, depth); count >= 0) return count;
  }
  return perft(Match(description, engine, position), depth);
}

}  // namespace gamec::game
