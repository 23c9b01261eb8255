// The rules are written out with every constant set and direction moved, in a form that ignores the order of
// unions, sums and alternatives. If that is the same as the form of the rules unmoved, so is their meaning.
// Whatever depends on the order of the cells, and any construct that is not known here, spoils the proof.
#include "symmetry/invariance.h"

#include <algorithm>
#include <map>
#include <numeric>
#include <optional>

#include "model/parts.h"

namespace gamec::symmetry {
namespace {

using namespace model;

using Form = std::vector<std::int64_t>;
using Forms = std::map<Form, std::int64_t>;  // each has a number, so equal forms have equal numbers

constexpr std::int64_t most_steps = 400'000;

struct Unproved {};

enum Sign : std::uint8_t { of_set, of_direction, of_term, of_path, of_statement, of_block, of_binding };

class Writer {
 public:
  Writer(const Game& game, const std::vector<int>& map, Forms& forms)
      : game_(game), map_(map), forms_(forms) {}

  Form rules() {
    Form all;
    for (const Move& move : game_.moves) {
      for (const Block& body : move.bodies) all.push_back(number_of(body));
    }
    for (const Block& opening : game_.before_turn) all.push_back(number_of(opening));
    for (const End& end : game_.ends) {
      for (const auto* terms : {&end.conditions, &end.scores, &end.stakes}) {
        for (const Term* term : *terms) all.push_back(number_of(term));
      }
    }
    return all;
  }

 private:
  std::int64_t numbered(Sign sign, std::size_t which, Form form) {
    if (++steps_ > most_steps) throw Unproved();
    form.insert(form.end(), {static_cast<std::int64_t>(which), sign});
    return forms_.try_emplace(std::move(form), forms_.size()).first->second;
  }

  static Form sorted(Form form) {
    std::ranges::sort(form);
    return form;
  }

  std::int64_t number_of(const CellSet& cells) {
    Form bits;
    cells.for_each([&](int bit) { bits.push_back(map_[bit]); });
    return numbered(of_set, 0, sorted(std::move(bits)));
  }

  std::int64_t number_of_direction(int direction) {
    if (direction == in_place) return -1;
    if (const auto known = directions_.find(direction); known != directions_.end()) return known->second;
    Form next(map_.size(), no_cell);
    game_.geometry.all.for_each([&](int bit) {
      if (const int to = game_.geometry.directions[direction].next[bit]; to != no_cell)
        next[map_[bit]] = map_[to];
    });
    return directions_[direction] = numbered(of_direction, 0, std::move(next));
  }

  // Only the first cell of several would be read.
  std::int64_t number_of_single(const Term* cells) {
    if (cells != nullptr && cells->range.high > 1) throw Unproved();
    return number_of(cells);
  }

  // The operands of a chain of one operation whose order does not matter.
  template <typename Chain, typename Operation>
  Form operands(const Chain& chain, Operation Chain::* operation) {
    Form all;
    for (std::vector<const Term*> left{chain.left, chain.right}; !left.empty();) {
      if (++steps_ > most_steps) throw Unproved();
      const Term* term = left.back();
      left.pop_back();
      if (const auto* inner = as<Chain>(*term); inner != nullptr && inner->*operation == chain.*operation) {
        left.insert(left.end(), {inner->left, inner->right});
      } else {
        all.push_back(number_of(term));
      }
    }
    all = sorted(std::move(all));
    all.push_back(static_cast<std::int64_t>(chain.*operation));
    return all;
  }

  Form form_of(const Logic& logic) {
    if (logic.connective != Connective::except) return operands(logic, &Logic::connective);
    return {number_of(logic.left), number_of(logic.right), static_cast<std::int64_t>(logic.connective)};
  }

  Form form_of(const Arithmetic& sum) {
    using enum Operator;
    if (sum.operation == add || sum.operation == multiply || sum.operation == least ||
        sum.operation == greatest)
      return operands(sum, &Arithmetic::operation);
    return {number_of(sum.left), number_of(sum.right), static_cast<std::int64_t>(sum.operation)};
  }

  // Its variable goes by how far out it was bound, since each copy of a definition has its own.
  Form form_of(const Gather& gather) {
    const std::int64_t over = number_of(gather.over);
    const std::int64_t outer = std::exchange(scope_, numbered(of_binding, 0, {scope_, gather.local}));
    bound_.push_back(gather.local);
    const std::int64_t each = number_of(gather.each);
    bound_.pop_back();
    scope_ = outer;
    return {over, each};
  }

  Form form_of(const Variable& variable) const {
    const auto binding = std::find(bound_.rbegin(), bound_.rend(), variable.local);
    return {binding == bound_.rend() ? variable.local : -1 - (binding - bound_.rbegin())};
  }

  [[nodiscard]] bool keeps_set_up() const {
    const abi::Description& description = game_.description;
    return std::ranges::all_of(description.schema.stored(), [&](const abi::Stored& stored) {
      return !stored.is_set || std::ranges::all_of(description.board.cells, [&](const abi::Cell& cell) {
        return abi::has_bit(description.start, stored.offset, cell.bit) ==
               abi::has_bit(description.start, stored.offset, map_[cell.bit]);
      });
    });
  }

  std::int64_t number_of(const Term* term) {
    if (term == nullptr) return -1;
    if (const auto known = known_.find({term, scope_}); known != known_.end()) return known->second;
    Form form = match(
        *term, [](const Number& it) { return Form{it.value}; },
        [&](const Cells& it) { return Form{number_of(it.set)}; },
        [&](const Stored& it) { return Form{it.slot, it.copy, number_of_single(it.at)}; },
        [](const Owned& it) { return Form{it.owner}; }, [](const OfKind& it) { return Form{it.kind}; },
        [&](const Equal& it) { return sorted({number_of(it.left), number_of(it.right)}); },
        [&](const First& it) { return Form{number_of_single(it.cells)}; },
        [&](const Walk& it) { return Form{number_of(it.from), number_of(it.path), it.picks ? 1 : 0}; },
        [&](const Elsewhen& it) {
          if (it.when == Elsewhen::When::at_start && !keeps_set_up()) throw Unproved();
          return Form{static_cast<std::int64_t>(it.when), it.levels, number_of(it.value)};
        },
        [&]<typename Other>(const Other& it) -> Form {
          if constexpr (OneOf<Other, Variable, Logic, Arithmetic, Gather>) return form_of(it);
          if constexpr (OneOf<Other, Occupied, TurnOwner, Stage, LastMover, Blocked, Less, Any, Count,
                              Conditional, LookAhead>)
            return form_of(parts_of(*term));
          throw Unproved();
        });
    form.push_back(static_cast<std::int64_t>(term->sort));
    return known_[{term, scope_}] = numbered(of_term, term->form.index(), std::move(form));
  }

  void add_alternatives(const Path* path, Form& all) {
    const auto* either = as<Either>(*path);
    if (either == nullptr) return all.push_back(number_of(path));
    for (const Path* part : either->parts) add_alternatives(part, all);
  }

  std::int64_t number_of(const Path* path) {
    if (const auto known = known_.find({path, scope_}); known != known_.end()) return known->second;
    Form form = match(
        *path, [&](const Step& it) { return Form{number_of_direction(it.direction), number_of(it.onto)}; },
        [&](const Either&) {
          Form all;
          add_alternatives(path, all);
          return sorted(std::move(all));
        },
        [&]<typename Other>(const Other&) -> Form {
          if constexpr (OneOf<Other, Sequence, Some, Fork>) return form_of(parts_of(*path));
          throw Unproved();
        });
    form.push_back(path->picks ? 1 : 0);
    return known_[{path, scope_}] = numbered(of_path, path->form.index(), std::move(form));
  }

  Form form_of(const Parts& parts) {
    Form form;
    for (const Term* term : parts.terms) form.push_back(number_of(term));
    for (const Path* path : parts.paths) form.push_back(number_of(path));
    for (const Block* block : parts.blocks) form.push_back(number_of(*block));
    return form;
  }

  // A statement is only ever the same as itself, so all that must be compared is what a map can change.
  std::int64_t number_of(const Block& block) {
    Form all;
    for (const Statement& statement : block) {
      Form form = form_of(parts_of(statement));
      if (const auto* choice = as_choice<FromShapes>(statement)) {
        Form shapes;
        for (const CellSet& shape : *choice->shapes) shapes.push_back(number_of(shape));
        form.push_back(numbered(of_block, 1, sorted(std::move(shapes))));
      }
      all.push_back(numbered(of_statement, reinterpret_cast<std::uintptr_t>(&statement), std::move(form)));
    }
    return numbered(of_block, 0, std::move(all));
  }

  const Game& game_;
  const std::vector<int>& map_;
  Forms& forms_;
  std::map<std::pair<const void*, std::int64_t>, std::int64_t> known_;  // in a scope
  std::map<int, std::int64_t> directions_;
  std::vector<int> bound_;
  std::int64_t scope_ = -1;
  std::int64_t steps_ = 0;
};

// A shape is written in board order, so it may have the text of chosen cells, and hide that move but not its
// image.
bool may_confuse_texts(const Game& game) {
  bool has_shapes = false;
  bool has_cells = false;
  for (const Move& move : game.moves) {
    for (const Block& body : move.bodies) {
      for_each_statement(body, [&](const Statement& statement) {
        has_shapes = has_shapes || as_choice<FromShapes>(statement) != nullptr;
        has_cells = has_cells || as_choice<FromCells>(statement) != nullptr;
      });
    }
  }
  return has_shapes && has_cells;
}

}  // namespace

std::vector<std::vector<int>> respected(const Game& game, const std::vector<std::vector<int>>& maps) {
  // A cell that is kept for each cell is a number, which moving the sets would not change.
  const auto names_cells = [](const abi::Slot& slot) {
    return slot.holds_cells() && slot.has(abi::Axis::cell);
  };
  std::vector<std::vector<int>> found;
  if (maps.empty() || std::ranges::any_of(game.schema().slots, names_cells) ||
      game.description.history_entry_words > 0 || may_confuse_texts(game))
    return found;
  Forms forms;
  const auto rules_under = [&](const std::vector<int>& map) -> std::optional<Form> {
    try {
      return Writer(game, map, forms).rules();
    } catch (const Unproved&) {
      return std::nullopt;
    }
  };
  std::vector<int> identity(maps[0].size());
  std::iota(identity.begin(), identity.end(), 0);
  const std::optional<Form> unmoved = rules_under(identity);
  for (const std::vector<int>& map : maps) {
    if (unmoved && map != identity && rules_under(map) == unmoved) found.push_back(map);
  }
  return found;
}

}  // namespace gamec::symmetry
