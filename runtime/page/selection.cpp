#include "page/selection.h"

#include <algorithm>
#include <map>
#include <set>

#include "draw/svg_cells.h"

namespace gamec::page {
namespace {

constexpr std::size_t most_forms = 40;

bool has(const std::vector<int>& bits, int bit) { return std::ranges::find(bits, bit) != bits.end(); }

// The same wherever the shape lies.
std::vector<draw::Place> form_of(const abi::Board& board, const std::vector<int>& shape) {
  const draw::Place origin = draw::place_of(board, shape.front());
  std::vector<draw::Place> form;
  for (const int bit : shape) {
    const draw::Place place = draw::place_of(board, bit);
    form.push_back({place.across - origin.across, place.up - origin.up});
  }
  return form;
}

// The cell by which a shape is held: the first of those nearest to its middle.
int handle_of(const abi::Board& board, const std::vector<int>& shape) {
  const draw::Point middle = draw::middle_of(board, shape);
  return *std::ranges::min_element(
      shape, {}, [&](int bit) { return std::lround(16 * (draw::centre_of(board, bit) - middle).length()); });
}

}  // namespace

struct Selection::Candidate {
  Candidate(const abi::Description& description, const game::Move& move)
      : move(&move), label(game::move_label(description, move)), route(game::move_cells(move)) {
    const int shape_after = description.moves[game::rule_of(move)].shape_after;
    if (shape_after == abi::absent || shape_after >= std::ssize(route)) return;
    shape.assign(route.begin() + shape_after, route.end());
    route.resize(shape_after);
  }

  [[nodiscard]] std::size_t size() const { return route.size() + shape.size(); }

  [[nodiscard]] bool begins_with(const std::vector<int>& cells) const {
    for (std::size_t i = 0; i < cells.size(); ++i) {
      if (i < route.size() ? route[i] != cells[i] : !has(shape, cells[i])) return false;
    }
    return true;
  }

  const game::Move* move;
  std::string label;
  std::vector<int> route;  // chosen in order
  std::vector<int> shape;  // and then these, in any order
};

std::vector<Selection::Candidate> Selection::candidates(const game::Sight& sight) const {
  std::vector<Candidate> found;
  for (const game::Move& move : sight.moves()) {
    Candidate one(sight.description(), move);
    if (one.begins_with(cells_) && label_.value_or(one.label) == one.label) found.push_back(std::move(one));
  }
  return found;
}

Prospect Selection::prospect(const game::Sight& sight) const {
  const abi::Board& board = sight.description().board;
  Prospect result;
  const std::vector<Candidate> fitting = candidates(sight);
  std::map<std::vector<draw::Place>, std::vector<const Candidate*>> by_form;
  std::set<std::string> shape_labels;
  std::set<int> targets;
  for (const Candidate& one : fitting) {
    if (one.size() == cells_.size()) result.complete.push_back(*one.move);
    if (cells_.size() < one.route.size()) {
      targets.insert(one.route[cells_.size()]);
      continue;
    }
    for (const int bit : one.shape) {
      if (std::find(cells_.begin() + std::ssize(one.route), cells_.end(), bit) == cells_.end())
        targets.insert(bit);
    }
    if (one.shape.empty() || cells_.size() > one.route.size()) continue;
    by_form[form_of(board, one.shape)].push_back(&one);
    shape_labels.insert(one.label);
  }
  if (shape_labels.size() == 1 && by_form.size() <= most_forms) {
    for (const auto& [form, placings] : by_form) {
      result.forms.push_back(placings.front()->shape);
      if (form_ != result.forms.size() - 1) continue;
      targets.clear();
      for (const Candidate* one : placings) {
        targets.insert(handle_of(board, one->shape));
        if (one->shape == placed_) result.complete = {*one->move};
      }
    }
  }
  result.targets = {targets.begin(), targets.end()};

  // The word after a route, such as a promotion, is asked for at its end.
  for (const Candidate& one : Selection().candidates(sight)) {
    const bool comes_first = !one.label.empty() && (one.size() == 1 || !one.shape.empty());
    if (comes_first && std::ranges::count(result.labels, one.label, &Prospect::Label::text) == 0)
      result.labels.push_back({one.label, one.shape});
  }
  return result;
}

// A single tap must not spend a word that the player never saw, unless there is no other.
std::optional<std::string> Selection::settled(const game::Sight& sight) const {
  const std::vector<Candidate> fitting = candidates(sight);
  if (fitting.size() != 1 || fitting[0].size() != cells_.size()) return std::nullopt;
  const Candidate& only = fitting[0];
  const auto agrees = [&](const Candidate& other) { return other.size() == 0 || other.label == only.label; };
  if (!only.label.empty() && !label_ && cells_.size() == 1 &&
      !std::ranges::all_of(Selection().candidates(sight), agrees))
    return std::nullopt;
  return game::move_text(sight.description(), *only.move);
}

// A player's piece can be picked up even if it has no move, so that the next tap can be told why not.
bool Selection::may_start(const game::Sight& sight, int bit) const {
  if (has(prospect(sight).targets, bit)) return true;
  const auto is_own = [&](int cell) {
    const std::optional<game::Occupant> piece = game::occupant(sight.description(), sight.state(), cell);
    return piece && piece->owner == game::turn_owner(sight.description(), sight.state());
  };
  const auto moves_a_piece = [&](const Candidate& one) {
    return one.route.size() > 1 && is_own(one.route.front());
  };
  return is_own(bit) && std::ranges::any_of(candidates(sight), moves_a_piece);
}

std::optional<std::string> Selection::place(const game::Sight& sight, int bit) {
  const abi::Board& board = sight.description().board;
  const Prospect now = prospect(sight);
  const std::vector<draw::Place> form = form_of(board, now.forms[*form_]);
  std::vector<int> best;
  for (const Candidate& one : candidates(sight)) {
    if (!has(one.shape, bit) || form_of(board, one.shape) != form) continue;
    if (best.empty() || handle_of(board, one.shape) == bit) best = one.shape;
  }
  if (!best.empty() && best == placed_) return game::move_text(sight.description(), now.complete.front());
  placed_ = best;
  if (!best.empty()) return std::nullopt;

  const draw::Place held = draw::place_of(board, handle_of(board, now.forms[*form_]));
  const draw::Place tapped = draw::place_of(board, bit);
  game::TypedMove attempt{cells_, label_.value_or("")};
  for (const int part : now.forms[*form_]) {
    const draw::Place from = draw::place_of(board, part);
    for (const abi::Cell& cell : board.cells) {
      if (draw::place_of(board, cell.bit) ==
          draw::Place{from.across - held.across + tapped.across, from.up - held.up + tapped.up})
        attempt.cells.push_back(cell.bit);
    }
  }
  if (attempt.cells.size() < cells_.size() + form.size())
    throw game::Error(tr("the shape would hang over the edge there"));
  return attempt.text(sight.description());
}

std::optional<std::string> Selection::tap(const game::Sight& sight, int bit) {
  if (form_) return place(sight, bit);
  const Prospect now = prospect(sight);
  if (has(now.targets, bit) || (cells_.empty() && may_start(sight, bit))) {
    cells_.push_back(bit);
    return settled(sight);
  }
  if (has(cells_, bit)) {
    if (bit == cells_.back() && now.complete.size() == 1)
      return game::move_text(sight.description(), now.complete.front());
    cells_.erase(std::ranges::find(cells_, bit), cells_.end());
    return std::nullopt;
  }
  // A tap on another piece is a change of mind.
  const std::optional<game::Occupant> piece = game::occupant(sight.description(), sight.state(), bit);
  for (const std::optional<std::string>& label : {label_, std::optional<std::string>()}) {
    Selection afresh;
    afresh.label_ = label;
    if (!piece || !has(afresh.prospect(sight).targets, bit)) continue;
    afresh.cells_ = {bit};
    *this = afresh;
    return std::nullopt;
  }
  game::TypedMove attempt{std::exchange(cells_, {}), label_.value_or("")};
  attempt.cells.push_back(bit);
  return attempt.text(sight.description());
}

std::optional<std::string> Selection::choose(const game::Sight& sight, const std::string& label) {
  const bool is_put_back = label_ == label;
  const std::vector<int> cells = cells_;
  *this = {};
  if (is_put_back) return std::nullopt;
  label_ = label;
  cells_ = cells;
  if (candidates(sight).empty()) cells_.clear();
  return settled(sight);
}

void Selection::turn_to(const game::Sight& sight, std::size_t form) {
  form_ = form == form_ || form >= prospect(sight).forms.size() ? std::nullopt : std::optional(form);
  placed_.clear();
}

}  // namespace gamec::page
