#include "solver/descent.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "abi/history.h"
#include "game/split_mix.h"
#include "search/move_gist.h"

namespace gamec::solver {
namespace {

constexpr std::size_t digest_words = 2;
constexpr int success_bits = 14;
constexpr std::size_t hands = std::size_t{1} << 14;
constexpr std::uint64_t moves_between_pauses = 1024;
constexpr std::uint32_t worth_looking_first = 4;  // moves to go
constexpr std::uint64_t worth_looking_up = 50;    // moves usually tried below a position
constexpr std::uint64_t costs_kept = 256;

// 128 bits for the entries that the rules can still read. They can only count them, so order is left out.
std::array<std::uint64_t, digest_words> history_digest(const game::Cursor& cursor) {
  const abi::Description& description = cursor.description();
  const game::State& state = cursor.state();
  std::array<std::uint64_t, digest_words> digest{};
  for (std::size_t which = 0; which < description.histories.size(); ++which) {
    const abi::History& kept = description.histories[which];
    const int start = description.schema.history_starts[which];
    const std::uint64_t* keys =
        cursor.history().data() + GAMEC_HISTORY_HEADER + kept.offset + (abi::HistoryRecord::key / 2);
    for (std::uint64_t entry = state[start]; entry < state[description.schema.history_size]; ++entry) {
      std::uint64_t one = game::scrambled(start);
      std::uint64_t other = ~one;
      for (const std::uint64_t word :
           std::span(keys + (entry * description.history_entry_words), kept.key_words)) {
        one = game::scrambled(one ^ word);
        other = game::scrambled(other + word);
      }
      digest[0] += one;
      digest[1] += other;
    }
  }
  return digest;
}

Packing::Settings with_spare_bits(Packing::Settings settings) {
  settings.spare_bits = Commons::spare_bits;
  return settings;
}

std::uint32_t one_more(std::uint32_t moves) {
  return moves == forever ? forever : std::min(moves + 1, forever - 1);
}

std::uint32_t tag_of(std::uint32_t text) { return std::max<std::uint32_t>(1, text >> 25); }

std::optional<Answer> answer_from(Bounds bounds, std::uint32_t within) {
  if (bounds.wins_within <= within) return Answer{true, bounds.wins_within};
  return bounds.safe_for >= within ? std::optional(Answer{false, bounds.safe_for}) : std::nullopt;
}

// These are a few words, for which a call of memmove would take longer than the loop.
void copy_words(const std::vector<std::uint64_t>& from, std::uint64_t* to) {
  for (const std::uint64_t word : from) *to++ = word;
}

}  // namespace

Commons::Commons(const abi::Description& description, Packing::Settings settings, std::size_t bytes,
                 Ordering order)
    : packing(description, with_spare_bits(std::move(settings))),
      key_words(packing.key_words() + (description.history_entry_words > 0 ? digest_words : 0)),
      table(key_words, bytes),
      ordering(std::move(order)),
      in_hand(hands) {}

Descent::Descent(Commons& commons, game::Cursor cursor)
    : commons_(commons),
      cursor_(std::move(cursor)),
      scratch_(commons.packing.images_of(cursor_.state())),
      successes_(std::size_t{2} << success_bits) {}

Answer Descent::ask(const game::Cursor& cursor, Goal goal, std::uint32_t within, bool has_company,
                    std::function<bool()> may_go_on) {
  cursor_ = cursor;
  goal_ = goal;
  has_company_ = has_company;
  may_go_on_ = std::move(may_go_on);
  return search(within, 0);
}

Descent::Counts Descent::take_counts() {
  const Counts told = std::exchange(told_, counts_);
  return {counts_.moves - told.moves, counts_.entries - told.entries, counts_.horizons - told.horizons};
}

inline void Descent::write_key(const std::uint64_t* images, std::uint64_t* key) const {
  const Key least = commons_.packing.least(images);
  key[0] = least[0] | (std::uint64_t{goal_} << BoundsTable::spare_bits);
  for (std::size_t word = 1; word < least.size(); ++word) key[word] = least[word];
  if (commons_.key_words > least.size()) std::ranges::copy(history_digest(cursor_), key + least.size());
}

inline bool Descent::attacks() const {
  const abi::Description& description = cursor_.description();
  const game::State& state = cursor_.state();
  return game::wins(
      goal_, description.stages[state[description.schema.stage]].deciders[state[description.schema.turn]]);
}

Answer Descent::at_end(game::Outcome outcome) const {
  return fulfils(outcome, goal_) ? Answer{true, 0} : Answer{false, forever};
}

std::int64_t& Descent::successes_of(const Frame& frame, std::uint32_t text) {
  return successes_[(2 * (text >> (32 - success_bits))) + (frame.is_attacking ? 1 : 0)];
}

void Descent::pause_if_told() const {
  if (!may_go_on_()) throw Paused{};
}

inline void Descent::play(const Frame& frame, std::size_t move) {
  if (++counts_.moves % moves_between_pauses == 0) [[unlikely]]
    pause_if_told();
  cursor_.return_to(frame.state);
  cursor_.play(frame.moves[move]);
}

// A winner needs one move that wins, and anyone else needs one that does not.
bool Descent::settles(Frame& frame, Answer answer) {
  if (answer.wins == frame.is_attacking) return true;
  frame.bound =
      frame.is_attacking ? std::min(frame.bound, answer.moves) : std::max(frame.bound, answer.moves);
  return false;
}

Answer Descent::search(std::uint32_t within, std::size_t depth) {
  if (within == 0) {
    const game::Status status = cursor_.status();
    counts_.horizons += status.over() ? 0 : 1;
    return status.over() ? at_end(status.outcome()) : Answer{false, 0};
  }
  if (frames_.size() == depth) {
    frames_.push_back(std::make_unique<Frame>(Frame{.state = cursor_.state(),
                                                    .images = scratch_,
                                                    .key = std::vector<std::uint64_t>(commons_.key_words),
                                                    .recent_cost = 2 * costs_kept * worth_looking_up}));
  }
  Frame& frame = *frames_[depth];
  if (const game::Status status = cursor_.list(frame.moves); status.over()) return at_end(status.outcome());
  copy_words(cursor_.state(), frame.state.data());
  frame.is_attacking = attacks();
  frame.bound = frame.is_attacking ? forever : 0;
  frame.children.resize(frame.moves.size());
  for (std::uint32_t index = 0; index < frame.children.size(); ++index)
    frame.children[index] = {.index = index, .text = search::Gist(frame.moves[index]).hash};
  if (commons_.ordering.is_fixed) std::ranges::sort(frame.children, {}, &Child::text);

  // An end that is one move away is found sooner than an entry in the table, and so is one move that escapes
  // at the horizon.
  const bool looks_first = within >= worth_looking_first && cursor_.history().data() == nullptr;
  Bounds bounds;
  if (within == 1 && !frame.is_attacking) return try_children(within, depth, bounds);
  if (const std::optional<Answer> end = looks_first ? look_for_ends(depth) : std::nullopt) return *end;
  if (!looks_first) find_key(depth);
  bounds = commons_.table.recall(frame.key, frame.hash);
  if (const std::optional<Answer> known = answer_from(bounds, within)) return *known;

  const std::uint64_t tried_before = counts_.moves;
  const std::optional<Answer> told = looks_first && frame.recent_cost >= costs_kept * worth_looking_up
                                         ? look_up_children(frame, within)
                                         : std::nullopt;
  const Answer answer = told ? *told : try_children(within, depth, bounds);
  if (answer.wins) bounds.wins_within = answer.moves;
  if (!answer.wins) bounds.safe_for = answer.moves;
  bounds.cost = std::min<std::uint32_t>(std::bit_width(1 + counts_.moves - tried_before), 31);
  frame.recent_cost += counts_.moves - tried_before - (frame.recent_cost / costs_kept);
  commons_.table.remember(frame.key, frame.hash, bounds);
  ++counts_.entries;
  return answer;
}

inline void Descent::find_key(std::size_t depth) {
  Frame& frame = *frames_[depth];
  if (depth == 0) {
    frame.images = commons_.packing.images_of(frame.state);
  } else {
    const Frame& parent = *frames_[depth - 1];
    copy_words(parent.images, frame.images.data());
    commons_.packing.change(parent.state.data(), frame.state.data(), frame.images.data());
  }
  write_key(frame.images.data(), frame.key.data());
  frame.hash = hash_of(frame.key);
  commons_.table.prefetch(frame.hash);
}

// Plays every move, keeps the states, and drops the moves that end the game the wrong way. Unless the
// likeliest settles it, it also finds the key, whose entry arrives meanwhile.
std::optional<Answer> Descent::look_for_ends(std::size_t depth) {
  Frame& frame = *frames_[depth];
  std::vector<Child>& children = frame.children;
  const std::size_t words = frame.state.size();
  if (frame.states.size() < children.size() * words) frame.states.resize(children.size() * words);
  if (const auto likely = std::ranges::find(children, frame.finisher, &Child::text); likely != children.end())
    std::iter_swap(children.begin(), likely);
  const gamec_engine& engine = cursor_.engine();
  std::size_t kept = 0;
  for (Child child : children) {
    play(frame, child.index);
    // Without counting moves it may miss an end, which the search then finds.
    if (commons_.ordering.by_replies ||
        engine.judge(engine.context, cursor_.state().data(), nullptr, 0) != 0) {
      const game::Status status = cursor_.status();
      if (status.over() && settles(frame, at_end(status.outcome()))) {
        frame.finisher = child.text;
        return Answer{frame.is_attacking, one_more(at_end(status.outcome()).moves)};
      }
      if (status.over()) continue;
      child.rank =
          (attacks() == frame.is_attacking ? -1 : 1) * (static_cast<std::int64_t>(status.moves) << 40);
    }
    copy_words(cursor_.state(), &frame.states[child.index * words]);
    if (kept == 0) find_key(depth);
    children[kept++] = child;
  }
  if (kept == 0) return Answer{!frame.is_attacking, one_more(frame.bound)};
  children.resize(kept);
  return std::nullopt;
}

// The look-ups miss the cache, so they are all begun before any is needed, and cost more than a small search.
std::optional<Answer> Descent::look_up_children(Frame& frame, std::uint32_t within) {
  const std::size_t words = commons_.key_words;
  if (frame.keys.size() < frame.moves.size() * words) frame.keys.resize(frame.moves.size() * words);
  const auto key_of = [&](const Child& child) { return std::span(&frame.keys[child.index * words], words); };
  for (Child& child : frame.children) {
    copy_words(frame.images, scratch_.data());
    commons_.packing.change(frame.state.data(), &frame.states[child.index * frame.state.size()],
                            scratch_.data());
    write_key(scratch_.data(), key_of(child).data());
    child.hash = hash_of(key_of(child));
    commons_.table.prefetch(child.hash);
  }
  std::size_t kept = 0;
  for (const Child& child : frame.children) {
    const std::optional<Answer> known =
        answer_from(commons_.table.recall(key_of(child), child.hash), within - 1);
    if (known && settles(frame, *known)) return Answer{frame.is_attacking, one_more(known->moves)};
    if (!known) frame.children[kept++] = child;
  }
  frame.children.resize(kept);
  return std::nullopt;
}

Answer Descent::try_children(std::uint32_t within, std::size_t depth, Bounds& bounds) {
  Frame& frame = *frames_[depth];
  order_children(frame, within, bounds.best_move);
  for (std::size_t place = 0; place < frame.children.size(); ++place) {
    Child child = frame.children[place];
    // A later move that another thread is at is left until last, when it will probably be known (ABDADA).
    std::atomic<std::uint64_t>* const hand =
        has_company_ && child.hash != 0 ? &commons_.in_hand[(child.hash >> 32) % hands] : nullptr;
    if (hand != nullptr && place > 0 && !child.is_put_off &&
        hand->load(std::memory_order_relaxed) == child.hash) {
      child.is_put_off = true;
      frame.children.push_back(child);
      continue;
    }
    if (hand != nullptr) hand->store(child.hash, std::memory_order_relaxed);
    const std::uint64_t entries = counts_.entries;
    play(frame, child.index);
    const Answer answer = search(within - 1, depth + 1);
    if (hand != nullptr) hand->store(0, std::memory_order_relaxed);
    frame.children[place].was_work = counts_.entries != entries || within < worth_looking_first;
    if (!settles(frame, answer)) continue;
    bounds.best_move = tag_of(child.text);
    learn_from_cut(frame, place);
    return {frame.is_attacking, one_more(answer.moves)};
  }
  return {!frame.is_attacking, one_more(frame.bound)};
}

// The move that settled this position last time usually does again; then come those that have settled others.
void Descent::order_children(Frame& frame, std::uint32_t within, std::uint32_t best_move) {
  if (frame.children.size() < 2) return;
  const std::vector<int>& ranks = commons_.ordering.ranks;
  for (Child& child : frame.children) {
    const int cell = ranks.empty() ? search::Gist::no_cell : search::last_cell(frame.moves[child.index]);
    child.rank += cell == search::Gist::no_cell ? -successes_of(frame, child.text) : ranks[cell];
    if (ranks.empty() && tag_of(child.text) == best_move)
      child.rank = std::numeric_limits<std::int64_t>::min();
  }
  const auto order = [](const Child& child) { return std::pair(child.rank, child.text); };
  if (within == 1) {
    // At the last move, the first tried nearly always settles it, or none does.
    std::iter_swap(frame.children.begin(), std::ranges::min_element(frame.children, {}, order));
  } else {
    std::ranges::sort(frame.children, {}, order);
  }
}

// A move gains a point from each that was tried in vain before it. One that lost at once was never a rival.
void Descent::learn_from_cut(const Frame& frame, std::size_t cut) {
  for (std::size_t place = 0; place < cut; ++place) {
    if (!frame.children[place].was_work) continue;
    --successes_of(frame, frame.children[place].text);
    ++successes_of(frame, frame.children[cut].text);
  }
}

}  // namespace gamec::solver
