#include "search/worlds.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <optional>
#include <utility>

namespace gamec::search {
namespace {

constexpr int unplayable = std::numeric_limits<int>::max();
constexpr int redraws_between_worlds = 3;

// What the others learn of a concealed move: the word that it says, if any.
game::Move outline(const abi::Description& description, game::MoveView move) {
  game::Move seen(move.size());
  const int word = static_cast<int>(move[GAMEC_MOVE_LABEL]) - 1;
  if (std::ranges::count(description.moves[move[GAMEC_MOVE_RULE]].said, word) > 0) {
    seen[GAMEC_MOVE_LABEL] = move[GAMEC_MOVE_LABEL];
  }
  return seen;
}

int differing_bits(const abi::Description& description, const game::State& left, const game::State& right) {
  int bits = 0;
  for (int word = 0; word < description.layout.position_words; ++word) {
    bits += std::popcount(left[word] ^ right[word]);
  }
  return bits;
}

// An attempt to explain the record. It stops at the first step that would have looked different.
struct Replay {
  Walker walker;
  std::vector<game::State> before;  // each step tried
  std::vector<game::Move> moves;
  int misfit = 0;  // of the last step tried

  [[nodiscard]] std::pair<std::size_t, int> merit() const { return {before.size(), -misfit}; }
};

class Guesser {
 public:
  Guesser(const Sight& sight, Random& random, const std::function<bool(std::uint64_t)>& may_go_on)
      : sight_(sight), random_(random), may_go_on_(may_go_on) {}

  // Keeps every redraw that fits no worse. A secret that was later shown is thus found bit by bit.
  std::optional<Replay> first_world(const Walker& origin) {
    Replay best{origin, {}, std::vector<game::Move>(sight_.steps.size())};
    go_on(best);
    while (best.misfit != 0) {
      const std::vector<std::size_t> secrets = secrets_of(best);
      if (secrets.empty() || !may_go_on_(effort_)) return std::nullopt;
      // The latest secret is the likeliest to be at fault.
      const std::size_t step =
          random_.below(2) == 0 ? secrets.back() : secrets[random_.below(secrets.size())];
      if (Replay other = redrawn(best, step); other.merit() >= best.merit()) best = std::move(other);
    }
    return best;
  }

  // Redraws each secret in turn, where the new choice fits too. False if there was nothing to draw, or no
  // time.
  bool vary(Replay& world) {
    const std::vector<std::size_t> secrets = secrets_of(world);
    for (const std::size_t step : secrets) {
      for (int attempt = 0; attempt < redraws_between_worlds; ++attempt) {
        if (!may_go_on_(effort_)) return false;
        if (Replay other = redrawn(world, step); other.misfit == 0) {
          world = std::move(other);
          break;
        }
      }
    }
    return !secrets.empty();
  }

 private:
  [[nodiscard]] std::vector<std::size_t> secrets_of(const Replay& replay) const {
    std::vector<std::size_t> steps;
    for (std::size_t step = 0; step < replay.before.size(); ++step) {
      if (sight_.steps[step].concealed) steps.push_back(step);
    }
    return steps;
  }

  Replay redrawn(const Replay& old, std::size_t step) {
    Replay replay{old.walker, {old.before.begin(), old.before.begin() + std::ptrdiff_t(step)}, old.moves};
    replay.walker.return_to(old.before[step]);
    replay.moves[step].clear();
    go_on(replay);
    return replay;
  }

  void go_on(Replay& replay) {
    while (replay.misfit == 0 && replay.before.size() < sight_.steps.size()) {
      const std::size_t step = replay.before.size();
      replay.before.push_back(replay.walker.state());
      replay.misfit = take_step(replay.walker, sight_.steps[step], replay.moves[step]);
    }
    if (replay.misfit == 0 && (replay.walker.standing().over || replay.walker.decider() != sight_.seat)) {
      replay.misfit = 1;
    }
  }

  // Plays the guess if it is still legal, or else a new one. Returns how different the step looks.
  int take_step(Walker& walker, const Sight::Step& seen, game::Move& guess) {
    const abi::Description& description = walker.description();
    effort_ += 1 + walker.list(listed_).moves;
    std::optional<std::size_t> chosen;
    for (std::size_t index = 0, candidates = 0; index < listed_.size(); ++index) {
      const game::MoveView move = listed_[index];
      if (!same_move(seen.concealed ? outline(description, move) : move, seen.move)) continue;
      const bool guessed = !guess.empty() && same_move(move, guess);
      if (guessed || random_.below(++candidates) == 0) chosen = index;
      if (guessed) break;
    }
    if (!chosen) return unplayable;
    guess.assign(listed_[*chosen].begin(), listed_[*chosen].end());
    const int decider = walker.decider();
    const int knower = decider == abi::chance ? game::turn_owner(description, walker.state()) : decider;
    if ((walker.play(guess) && knower != sight_.seat) != seen.concealed) return unplayable;
    return differing_bits(description, walker.view(sight_.seat), seen.view);
  }

  const Sight& sight_;
  Random& random_;
  const std::function<bool(std::uint64_t)>& may_go_on_;
  MoveList listed_;
  std::uint64_t effort_ = 0;
};

}  // namespace

Sight sight_of(const game::Match& match) {
  Walker walker(match.description(), match.engine(), match.first_state());
  Sight sight{.seat = match.decider(), .first_view = walker.view(match.decider())};
  for (const game::Ply& ply : match.past()) {
    walker.play(ply.move);
    const bool concealed = match.is_concealed_from(ply, sight.seat);
    sight.steps.push_back(
        {concealed ? outline(match.description(), ply.move) : ply.move, concealed, walker.view(sight.seat)});
  }
  return sight;
}

std::vector<Walker> guess_worlds(const abi::Description& description, const gamec_engine& engine,
                                 const Sight& sight, std::size_t count, Random& random,
                                 const std::function<bool(std::uint64_t)>& may_go_on) {
  // The set-up is in the rules, for all to read. Of any other first position the seat knows only its view.
  Walker origin(description, engine, description.start);
  if (origin.view(sight.seat) != sight.first_view) origin = Walker(description, engine, sight.first_view);

  Guesser guesser(sight, random, may_go_on);
  std::optional<Replay> world = guesser.first_world(origin);
  if (!world)
    return {Walker(description, engine, sight.steps.empty() ? sight.first_view : sight.steps.back().view)};
  std::vector<Walker> worlds{world->walker};
  while (worlds.size() < count && guesser.vary(*world)) worlds.push_back(world->walker);
  return worlds;
}

}  // namespace gamec::search
