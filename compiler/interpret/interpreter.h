// Plays a game straight from its model. It is the reference that native code is tested against.
#pragma once

#include "abi/engine.h"
#include "interpret/runner.h"

namespace gamec::interpret {

// The game must outlive the table.
gamec_engine engine(const model::Game& played);

// Calls `visit` for each run of each rule on offer. Several rules may allow one text.
void for_each_move(Evaluator terms, const Position& position,
                   const std::function<void(int rule, const Run&)>& visit);

// Runs the set-up and begins the first turn.
Run set_up(const model::Game& game, Observer* observer = nullptr);

// Plays a legal move and begins the next turn, but records nothing in the history.
Run retrace(const model::Game& game, const Position& position, const std::uint64_t* history,
            const std::uint32_t* move, Observer& observer);

// Runs statements that choose nothing, and carries out a `next` among them without starting a turn.
Run arrange(const model::Game& game, const model::Block& block, const Position& position,
            const std::uint64_t* history, Observer* observer = nullptr);

// Plays one random game for as long as the observer has patience, showing `visit` each position with its
// history and the moves that led to it.
using Visit =
    std::function<void(const Position&, const std::uint64_t* history, const std::vector<Text>& played)>;
void wander(const model::Game& game, std::uint64_t seed, Observer& observer, const Visit& visit);

// Whether it can find a position's moves and try its end rules within so much work.
bool is_quick(const model::Game& game, const Position& position, const std::uint64_t* history,
              std::int64_t work);

// Whether whoever must decide has no legal move.
bool is_blocked(const model::Game& game, const Position& position, const std::uint64_t* history);

}  // namespace gamec::interpret
