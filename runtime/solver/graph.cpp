#include "solver/graph.h"

#include <algorithm>
#include <limits>
#include <numeric>
#include <utility>

#include "solver/expectation.h"

namespace gamec::solver {
namespace {

constexpr std::uint32_t never = std::numeric_limits<std::uint32_t>::max();
constexpr std::size_t first_slots = 1024;

// At the peak, which is in work_back: beside its key, a position has a node, a start, a count, a place in the
// queue, a distance and an outcome. A move is held in both directions.
constexpr std::size_t bytes_for_a_position = 8 + 4 + 4 + 4 + 4 + 2;
constexpr std::size_t bytes_for_a_shared_win = 4;
constexpr std::size_t bytes_for_a_move = 8;

}  // namespace

Graph::Graph(game::Cursor start, Packing packing, std::size_t bytes)
    : cursor_(std::move(start)),
      packing_(std::move(packing)),
      width_(packing_.key_words()),
      bytes_(bytes),
      position_bytes_(bytes_for_a_position + (8 * width_) +
                      (has_shared_wins(cursor_.description()) ? bytes_for_a_shared_win : 0)),
      move_bytes_(bytes_for_a_move + (cursor_.description().has_weights ? sizeof(std::uint32_t) : 0)),
      slots_(first_slots) {
  // Pages that are never touched cost nothing, and growing would hold two copies at once.
  const std::size_t most_positions = bytes / position_bytes_;
  keys_.reserve(most_positions * width_);
  nodes_.reserve(most_positions);
  successors_.reserve(bytes / move_bytes_);
  if (cursor_.description().has_weights) weights_.reserve(bytes / move_bytes_);
  ::operator delete(::operator new(bytes));  // for the rest, which comes later

  index_of(packing_.least(packing_.images_of(cursor_.state()).data()));
}

std::size_t Graph::slot_of(Key wanted) const {
  const std::size_t mask = slots_.size() - 1;
  std::size_t slot = (hash_of(wanted) >> 28) & mask;
  while (slots_[slot] != 0 && !std::ranges::equal(key(slots_[slot] - 1), wanted)) slot = (slot + 1) & mask;
  return slot;
}

Graph::Index Graph::index_of(Key wanted) {
  Index& slot = slots_[slot_of(wanted)];
  if (slot == 0) {
    keys_.insert(keys_.end(), wanted.begin(), wanted.end());
    slot = size();
  }
  return slot - 1;
}

bool Graph::make_room(std::size_t more) {
  const std::size_t positions = size() + more;
  const std::size_t moves = successors_.size() + more;
  std::size_t slots = slots_.size();
  while (slots < 2 * positions) slots *= 2;
  const std::size_t needed = (positions * position_bytes_) + (moves * move_bytes_) + (slots * sizeof(Index));
  if (needed > bytes_ || moves >= never) return false;
  if (slots > slots_.size()) {
    slots_ = std::vector<Index>();
    slots_.resize(slots);
    for (std::size_t index = 0; index < size(); ++index) slots_[slot_of(key(index))] = index + 1;
  }
  return true;
}

Graph::Growth Graph::grow(std::uint64_t moves) {
  game::State state = cursor_.state();
  game::MoveList listed;
  game::State previous = state;
  Images images = packing_.images_of(state);
  Images next = images;
  std::vector<std::uint64_t> children;
  const auto child = [&](std::size_t index) { return Key(children.data() + (index * width_), width_); };
  while (nodes_.size() < size()) {
    if (moves_tried_ >= moves) return Growth::unfinished;
    packing_.unpack(key(nodes_.size()), state);
    cursor_.return_to(state);
    const game::Status status = cursor_.list(listed);
    if (!make_room(listed.size())) return Growth::too_large;
    packing_.change(previous.data(), state.data(), images.data());
    previous = state;
    positions_ += packing_.orbit_size(images);
    nodes_.push_back(
        {static_cast<Index>(listed.size()), status.outcome(), static_cast<std::int8_t>(cursor_.decider())});

    // The look-ups miss the cache, so they are all begun before any is needed.
    children.resize(listed.size() * width_);
    for (std::size_t i = 0; i < listed.size(); ++i) {
      cursor_.return_to(state);
      cursor_.play(listed[i]);
      next = images;
      packing_.change(state.data(), cursor_.state().data(), next.data());
      std::ranges::copy(packing_.least(next.data()), &children[i * width_]);
      if (cursor_.description().has_weights) weights_.push_back(game::weight_of(listed[i]));
      __builtin_prefetch(&slots_[(hash_of(child(i)) >> 28) & (slots_.size() - 1)]);
    }
    for (std::size_t i = 0; i < listed.size(); ++i) successors_.push_back(index_of(child(i)));
    moves_tried_ += listed.size();
  }
  return Growth::complete;
}

std::optional<std::vector<Expectation>> Graph::expectations(const std::vector<game::State>& states,
                                                            const std::function<bool()>& may_go_on) {
  const std::size_t players = cursor_.description().players.size();
  const std::size_t held = (keys_.size() * sizeof(keys_[0])) + (nodes_.size() * sizeof(Node)) +
                           ((slots_.size() + successors_.size() + weights_.size()) * sizeof(Index));
  if (held + (size() * (bytes_for_an_expectation + (2 * players * sizeof(double)))) > bytes_)
    return std::nullopt;
  Network network{.players = players, .starts = {0}, .targets = successors_, .weights = weights_};
  network.starts.reserve(size() + 1);
  std::vector<double> values(size() * 2 * players);
  game::State state = cursor_.state();
  std::vector<std::int64_t> paid(players);
  for (std::size_t index = 0; index < size(); ++index) {
    network.starts.push_back(network.starts.back() + nodes_[index].moves);
    network.deciders.push_back(nodes_[index].decider);
    if (nodes_[index].moves > 0) continue;
    packing_.unpack(key(index), state);
    cursor_.return_to(state);
    cursor_.write_payoffs(cursor_.status().verdict, paid.data());
    for (std::size_t player = 0; player < players; ++player) {
      values[(2 * index * players) + player] = static_cast<double>(paid[player]);
      values[(((2 * index) + 1) * players) + player] =
          game::wins(nodes_[index].outcome, static_cast<int>(player)) ? 1 : 0;
    }
  }
  if (!work_out_expectations(network, values, may_go_on)) return std::nullopt;
  std::vector<Expectation> found;
  for (const game::State& wanted : states) {
    const double* value = &values[2 * players * find(wanted)];
    found.push_back({.payoffs = {value, value + players}, .odds = {value + players, value + (2 * players)}});
  }
  return found;
}

Graph::Predecessors Graph::predecessors() const {
  Predecessors result{std::vector<Index>(size() + 1), std::vector<Index>(successors_.size())};
  for (const Index target : successors_) ++result.starts[target];
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  auto target = successors_.begin();
  for (Index source = 0; source < size(); ++source) {
    for (Index move = 0; move < nodes_[source].moves; ++move)
      result.sources[--result.starts[*target++]] = source;
  }
  return result;
}

// A position is won once one move leads to a win, if a winner decides; otherwise, once every move does.
template <typename Reached>
void Graph::attract(Goal goal, const Reached& reached) const {
  std::vector<Index> wanting(size());
  std::vector<Index> won;
  won.reserve(size());
  for (Index index = 0; index < size(); ++index) {
    const Node& node = nodes_[index];
    wanting[index] = game::wins(goal, node.decider) ? 1 : node.moves;
    if (fulfils(node.outcome, goal)) won.push_back(index);
  }
  Index distance = 0;
  for (std::size_t next = 0; next < won.size(); ++distance) {
    for (const std::size_t end = won.size(); next < end; ++next) {
      const Index index = won[next];
      reached(index, distance);
      for (Index edge = predecessors_.starts[index]; edge < predecessors_.starts[index + 1]; ++edge) {
        const Index source = predecessors_.sources[edge];
        if (wanting[source] > 0 && --wanting[source] == 0) won.push_back(source);
      }
    }
  }
}

void Graph::work_back() {
  predecessors_ = predecessors();
  successors_ = std::vector<Index>();
  distances_.resize(size());
  forced_.resize(size());
  for (const Goal goal : basic_goals(cursor_.description())) {
    attract(goal, [&](Index index, Index distance) {
      distances_[index] = forced_[index] == 0 ? distance : never;
      forced_[index] |= goal;
    });
  }
}

Graph::Index Graph::find(const game::State& state) const {
  return slots_[slot_of(packing_.least(packing_.images_of(state).data()))] - 1;
}

std::optional<std::uint32_t> Graph::distance(const game::State& state, Goal goal) {
  const Index index = find(state);
  if (forced_.at(index) == goal && distances_[index] != never) return distances_[index];
  if (!has_shared_wins(cursor_.description())) return std::nullopt;
  if (other_goal_ != goal) {
    other_distances_.assign(size(), never);
    attract(goal, [&](Index reached, Index distance) { other_distances_[reached] = distance; });
    other_goal_ = goal;
  }
  return other_distances_[index] == never ? std::nullopt : std::optional(other_distances_[index]);
}

Value Graph::value(const game::State& state) {
  const game::Outcome forced = forced_.at(find(state));
  return {forced, forced == 0 ? 0 : distance(state, forced).value_or(0)};
}

}  // namespace gamec::solver
