#include "interpret/interpreter.h"

#include <random>
#include "game/history.h"
#include "game/stack.h"

namespace gamec::interpret {
namespace {

using model::Game;

struct Legal {
  int rule = 0;
  Text text;
  std::int64_t weight = 1;
};

// Of several rules that allow one text, the earliest is played.
std::vector<Legal> legal_moves(const Game& game, const Position& position, const std::uint64_t* history,
                               Observer* observer = nullptr) {
  std::vector<Legal> found;
  std::set<Text> texts;
  for_each_move({game, history, observer}, position, [&](int rule, const Run& run) {
    if (texts.insert(run.text).second) found.push_back({rule, run.text, run.weight});
  });
  return found;
}

Run run_through(const Game& game, const model::Block& block, const Position& position,
                const std::uint64_t* history, Observer* observer = nullptr) {
  Run result{position};
  Evaluator terms(game, history, observer);
  for_each_run(terms, block, position, [&](Run& run) {
    result = std::move(run);
    return false;
  });
  return result;
}

void pass_turn(const Game& game, Run& run, int following, const std::uint64_t* history, Observer* observer) {
  Position& position = run.position;
  const bool turn_goes_on = run.next_stage != abi::absent && run.next_turn == abi::absent;
  position.words[position.schema().stage] = std::max(run.next_stage, 0);
  if (turn_goes_on) return;
  position.words[position.schema().turn] = run.next_turn != abi::absent ? run.next_turn : following;
  const Run opening = arrange(game, game.before_turn[position.turn()], position, history, observer);
  position = opening.position;
  run.steps.insert(run.steps.end(), opening.steps.begin(), opening.steps.end());
  if (opening.fault != abi::absent) run.fault = opening.fault;
}

void record(const Game& game, Position& position, std::uint64_t* history) {
  if (position.schema().history_size == abi::absent) return;
  std::vector<game::Key> keys;
  for (const model::History& kept : game.histories) {
    if (kept.is_read) keys.push_back(Evaluator(game, history).key(kept, {&position}));
  }
  game::add_entry(game.description, position.words.data(), history, keys);
}

bool has_room(const Position& position, const std::uint64_t* history, std::uint64_t entries) {
  const int size = position.schema().history_size;
  return size == abi::absent || position.words[size] + entries <= history[0];
}

Legal decoded(const Game& game, const std::uint32_t* words) {
  Legal move{static_cast<int>(words[GAMEC_MOVE_RULE] & GAMEC_RULE_MASK), {words[GAMEC_MOVE_LABEL]}};
  for (int i = GAMEC_MOVE_CELLS; i < game.description.move_words && words[i] != 0; ++i)
    move.text.cells.push_back(static_cast<int>(words[i]) - 1);
  return move;
}

std::optional<Run> run_move(const Game& game, const Position& position, const std::uint64_t* history,
                            const Legal& move, Observer* observer) {
  const int owner = position.turn();
  std::optional<Run> run =
      follow({game, history, observer}, game.moves[move.rule].bodies[owner], position, move.text);
  if (!run) return run;
  const abi::Schema& schema = position.schema();
  if (schema.last_mover != abi::absent) run->position.words[schema.last_mover] = owner + 1;
  if (schema.move_count != abi::absent) ++run->position.words[schema.move_count];
  pass_turn(game, *run, (owner + 1) % game.players(), history, observer);
  if (schema.move_number != abi::absent && run->position.turn() == 0 &&
      (owner != 0 ||
       (game.players() == 1 && (run->next_stage == abi::absent || run->next_turn != abi::absent))))
    ++run->position.words[schema.move_number];
  return run;
}

std::int64_t play(const Game& game, Position& position, std::uint64_t* history, const Legal& move,
                  Observer* observer = nullptr) {
  if (!has_room(position, history, 1)) return GAMEC_HISTORY_FULL;
  std::optional<Run> run = run_move(game, position, history, move, observer);
  if (!run) return GAMEC_NO_MOVE;
  if (run->fault != abi::absent) return GAMEC_FIRST_FAULT - run->fault;
  record(game, run->position, history);
  position = run->position;
  return run->concealed ? GAMEC_CONCEALED : GAMEC_OK;
}

std::int64_t verdict(const Game& game, const Position& position, const std::uint64_t* history, bool blocked,
                     bool adjudicates = true, Observer* observer = nullptr) {
  Evaluator terms(game, history, observer);
  terms.blocked = blocked;
  const Environment at{&position};
  const int everyone = (1 << game.players()) - 1;
  for (int index = 0; index < std::ssize(game.ends); ++index) {
    const model::End& end = game.ends[index];
    if (end.adjudicates && !adjudicates) continue;
    int holders = 0;
    for (int player = 0; player < game.players(); ++player) {
      const bool holds =
          end.conditions.empty()
              ? std::cmp_greater_equal(position.words[position.schema().move_count], game.move_limit)
              : terms.number(end.conditions[player], at) != 0;
      if (holds) holders |= 1 << player;
    }
    if (holders == 0) continue;
    int winners = end.outcome == Outcome::win    ? holders
                  : end.outcome == Outcome::lose ? everyone & ~holders
                                                 : 0;
    std::vector<std::int64_t> scores;
    scores.reserve(end.scores.size());
    for (const model::Term* score : end.scores) scores.push_back(terms.number(score, at));
    for (int player = 0; player < std::ssize(scores); ++player) {
      const bool lowest_wins = end.outcome == Outcome::lowest;
      if (scores[player] == (lowest_wins ? std::ranges::min(scores) : std::ranges::max(scores)))
        winners |= 1 << player;
    }
    if (!game.description.one_side) {
      if (winners == everyone) winners = 0;
    } else if (end.outcome != Outcome::draw) {
      winners = end.outcome == Outcome::lose ? GAMEC_VERDICT_LOST : everyone;
    }
    return ((index + 1) << GAMEC_VERDICT_END_SHIFT) | winners;
  }
  // Without asking, one must suppose that an adjudication has ended a game that has no move.
  const bool may_be_over = !adjudicates && std::ranges::any_of(game.ends, &model::End::adjudicates);
  return blocked && !may_be_over ? GAMEC_NO_MOVE : 0;
}

std::int64_t count_sequences(const Game& game, const Position& position, std::uint64_t* history,
                             std::uint64_t depth) {
  const std::vector<Legal> moves = legal_moves(game, position, history);
  if (const std::int64_t result = verdict(game, position, history, moves.empty(), false); result != 0)
    return std::min<std::int64_t>(result, 0);
  if (depth <= 1) return std::ssize(moves);
  std::int64_t total = 0;
  for (const Legal& move : moves) {
    Position next = position;
    std::int64_t result = play(game, next, history, move);
    if (result >= 0)
      result =
          game::with_stack(stack_for_a_step, [&] { return count_sequences(game, next, history, depth - 1); });
    if (result < 0) return result;
    total += result;
  }
  return total;
}

const Legal& drawn(const std::vector<Legal>& moves, std::mt19937_64& random) {
  std::vector<double> weights;
  for (const Legal& move : moves) weights.push_back(static_cast<double>(move.weight));
  return moves[std::discrete_distribution<std::size_t>(weights.begin(), weights.end())(random)];
}

std::int64_t play_out(const Game& game, Position position, std::uint64_t* history, std::mt19937_64 random,
                      std::uint64_t budget, gamec_tally& tally) {
  for (;; --budget, ++tally.moves) {
    const std::vector<Legal> moves = legal_moves(game, position, history);
    std::int64_t result = verdict(game, position, history, moves.empty());
    if (result > 0) {
      for (int player = 0; player < game.players(); ++player) tally.wins[player] += (result >> player) & 1;
      if ((result & GAMEC_VERDICT_WINNERS) == 0)
        ++((result & GAMEC_VERDICT_LOST) != 0 ? tally.losses : tally.draws);
      return GAMEC_OK;
    }
    if (result == 0 && budget == 0) {
      ++tally.unfinished;
      return GAMEC_OK;
    }
    if (result == 0) result = play(game, position, history, drawn(moves, random));
    if (result < 0) return result;
  }
}

const Game& game_of(const void* context) { return *static_cast<const Game*>(context); }

}  // namespace

void for_each_move(Evaluator terms, const Position& position,
                   const std::function<void(int, const Run&)>& visit) {
  bool has_found = false;
  for (const bool otherwise : {false, true}) {
    if (has_found) break;
    for (const int rule : terms.game.offered(position.stage(), otherwise)) {
      for_each_run(terms, terms.game.moves[rule].bodies[position.turn()], position, [&](const Run& run) {
        has_found = true;
        visit(rule, run);
        return true;
      });
    }
  }
}

Run arrange(const Game& game, const model::Block& block, const Position& position,
            const std::uint64_t* history, Observer* observer) {
  Run run = run_through(game, block, position, history, observer);
  if (run.next_stage != abi::absent) run.position.words[position.schema().stage] = run.next_stage;
  if (run.next_turn != abi::absent) run.position.words[position.schema().turn] = run.next_turn;
  return run;
}

Run set_up(const Game& game, Observer* observer) {
  Run run = run_through(game, game.setup, Position(game), nullptr, observer);
  pass_turn(game, run, 0, nullptr, observer);
  return run;
}

Run retrace(const Game& game, const Position& position, const std::uint64_t* history,
            const std::uint32_t* move, Observer& observer) {
  return run_move(game, position, history, decoded(game, move), &observer).value_or(Run{position});
}

void wander(const Game& game, std::uint64_t seed, Observer& observer, const Visit& visit) try {
  std::mt19937_64 random(seed);
  Position position(game, game.description.start.data());
  game::History history(game.description);
  game::begin_game(game.description, engine(game), position.words, history);
  for (std::vector<Text> played;;) {
    const std::vector<Legal> moves = legal_moves(game, position, history.data(), &observer);
    if (verdict(game, position, history.data(), moves.empty(), true, &observer) != 0) return;
    visit(position, history.data(), played);
    const Legal& move = moves[random() % moves.size()];
    played.push_back(move.text);
    history.reserve(position.words, 1);
    if (play(game, position, history.data(), move, &observer) < 0) return;
  }
} catch (const Observer::OutOfPatience&) {
  return;
}

bool is_blocked(const Game& game, const Position& position, const std::uint64_t* history) {
  return legal_moves(game, position, history).empty();
}

bool is_quick(const Game& game, const Position& position, const std::uint64_t* history,
              std::int64_t work) try {
  Observer observer{.patience = work};
  Evaluator terms(game, history, &observer);
  for_each_move(terms, position, [](int, const Run&) {});
  for (const model::End& end : game.ends) {
    for (const model::Term* condition : end.conditions) terms.number(condition, {&position});
  }
  return true;
} catch (const Observer::OutOfPatience&) {
  return false;
}

gamec_engine engine(const Game& played) {
  gamec_engine table{&played};
  table.begin = [](const void* context, std::uint64_t* state, std::uint64_t* history) -> std::int64_t {
    Position position(game_of(context), state);
    std::fill(position.words.begin() + position.schema().position_words, position.words.end(), 0);
    if (!has_room(position, history, 1)) return GAMEC_HISTORY_FULL;
    if (position.schema().history_size != abi::absent)
      std::fill(history + 1, history + GAMEC_HISTORY_HEADER, 0);
    record(game_of(context), position, history);
    std::ranges::copy(position.words, state);
    return GAMEC_OK;
  };
  table.moves = [](const void* context, const std::uint64_t* state, const std::uint64_t* history,
                   std::uint32_t* out, std::uint64_t room) -> std::int64_t {
    const Game& game = game_of(context);
    const std::vector<Legal> moves = legal_moves(game, Position(game, state), history);
    for (std::size_t i = 0; i < moves.size() && i < room; ++i, out += game.description.move_words) {
      std::fill_n(out, game.description.move_words, 0);
      out[GAMEC_MOVE_RULE] = moves[i].rule + ((moves[i].weight - 1) << GAMEC_WEIGHT_SHIFT);
      out[GAMEC_MOVE_LABEL] = moves[i].text.label;
      std::ranges::transform(moves[i].text.cells, out + GAMEC_MOVE_CELLS, [](int bit) { return bit + 1; });
    }
    return std::ssize(moves);
  };
  table.judge = [](const void* context, const std::uint64_t* state, const std::uint64_t* history,
                   std::uint64_t blocked) {
    return verdict(game_of(context), Position(game_of(context), state), history, blocked != 0);
  };
  table.apply = [](const void* context, std::uint64_t* state, std::uint64_t* history,
                   const std::uint32_t* words) {
    const Game& game = game_of(context);
    Position position(game, state);
    const std::int64_t result = play(game, position, history, decoded(game, words));
    std::ranges::copy(position.words, state);
    return result;
  };
  table.view = [](const void* context, std::uint64_t* state, const std::uint64_t* history,
                  std::uint64_t player) -> std::int64_t {
    const Game& game = game_of(context);
    const Run run = run_through(game, game.views[player], Position(game, state), history);
    if (run.fault != abi::absent) return GAMEC_FIRST_FAULT - run.fault;
    std::ranges::copy(run.position.words, state);
    return GAMEC_OK;
  };
  table.scores = [](const void* context, const std::uint64_t* state, const std::uint64_t* history,
                    std::int64_t* out, std::uint64_t end) -> std::int64_t {
    const Game& game = game_of(context);
    const Position position(game, state);
    const std::vector<const model::Term*> terms = end != 0 ? game.ends[end - 1].stakes : game.shown_scores();
    for (int player = 0; player < game.players(); ++player)
      out[player] = terms.empty() ? 0 : Evaluator(game, history).number(terms[player], {&position});
    return GAMEC_OK;
  };
  table.playouts = [](const void* context, const std::uint64_t* state, std::uint64_t* history,
                      std::uint64_t seed, std::uint64_t first, std::uint64_t count, std::uint64_t budget,
                      gamec_tally* tally) -> std::int64_t {
    const Position start(game_of(context), state);
    if (!has_room(start, history, budget)) return GAMEC_HISTORY_FULL;
    const std::uint64_t base = std::mt19937_64(seed)();
    for (std::uint64_t number = first; number < first + count; ++number) {
      const std::int64_t result =
          play_out(game_of(context), start, history, std::mt19937_64(base + number), budget, *tally);
      if (result < 0) return result;
    }
    return GAMEC_OK;
  };
  table.perft = [](const void* context, const std::uint64_t* state, std::uint64_t* history,
                   std::uint64_t depth) -> std::int64_t {
    const Position start(game_of(context), state);
    return has_room(start, history, depth) ? count_sequences(game_of(context), start, history, depth)
                                           : std::int64_t{GAMEC_HISTORY_FULL};
  };
  table.admit = [](const void* context, std::uint64_t* state, const std::uint64_t* history,
                   std::uint64_t in_notation) -> std::int64_t {
    const Game& game = game_of(context);
    Position position(game, state);
    for (const auto* blocks : {&game.on_notation, &game.on_position}) {
      if (blocks == &game.on_notation && in_notation == 0) continue;
      const Run run = run_through(game, (*blocks)[position.turn()], position, history);
      if (run.fault != abi::absent) return GAMEC_FIRST_FAULT - run.fault;
      position = run.position;
    }
    std::ranges::copy(position.words, state);
    return GAMEC_OK;
  };
  return table;
}

}  // namespace gamec::interpret
