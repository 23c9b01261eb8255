// The computer's choice of a move, in any game.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>

#include "game/match.h"
#include "search/parallel.h"
#include "search/proof.h"
#include "search/strength.h"
#include "search/studies.h"

namespace gamec::search {

struct Resources {
  int threads = available_cores();
  std::size_t bytes = std::size_t{48} << 20;     // for all the trees or tables together
  const std::atomic<bool>* interrupt = nullptr;  // once it is set, the best move so far is returned
  const Studies* studies = nullptr;  // unless they are prepared for the strength, it goes by random playouts
};

struct Choice {
  game::Move move;
  std::uint64_t playouts = 0;  // of a tree search
  int depth = 0;               // of any other; neither if there was nothing to think about
  std::uint64_t effort = 0;
  double expected = 0;           // from 0 for a loss to 1 for a win
  std::optional<Proof> proof;    // from before the move; never in a game with secrets or stakes
  std::optional<double> payoff;  // the mean, in a game with stakes
};

// For whoever decides now, from what that player has seen. Chance picks by its odds. The game must not be
// over. With the same seed and threads the move is the same, unless the strength's seconds end the search.
// Throws game::Fault if the rules go wrong in a line that it tries.
Choice choose_move(const game::Match& match, const Strength& strength, std::uint64_t seed,
                   const Resources& resources = {});

// The same for a seat that is to move in a game with secrets. The moves that look legal to it are offered to
// `accepts`, the best first, until one is accepted.
std::optional<Choice> try_moves(const game::Knowledge& knowledge, const Strength& strength,
                                std::uint64_t seed, const Resources& resources,
                                const std::function<bool(const game::Move&)>& accepts);

// "black wins within 5 moves", "it scores 62% in 40000 playouts" or "it scores 55%, looking 9 moves ahead".
// Empty if there was no search.
std::string prospects_text(const abi::Description& description, const Choice& choice);

}  // namespace gamec::search
