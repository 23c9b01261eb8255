// The set IR is one graph of values without jumps or variables. Control is structured, and memory is
// touched only through values of type `order`, so a pass is free to share, move or drop any node.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "base/cell_set.h"
#include "base/range.h"
#include "ir/formulas.h"

namespace gamec::ir {

enum class Type : std::uint8_t { set, integer, flag, order, tuple };

// Operands are a, b, c; `n` is the immediate. A cell is a set of one. Each has a row in operation.h.
enum class Op : std::uint8_t {
  constant,   // `bound`, or n
  parameter,  // of a loop, a function or the entry
  assume,     // a, with facts that the lowering knows

  unite,  // these three take sets or flags; of flags, b counts only if a leaves the answer open
  intersect,
  except,
  select,  // a ? b : c

  step,    // the image of a under relation n
  ray,     // from a, straight on through b, up to the first cell not in b, for each relation of list n
  fill,    // a, and all that it reaches through b by relation n
  first,   // the lowest cell of a
  nth,     // cell number b of a, from 0
  cell,    // the cell whose bit is a - 1, or none for 0
  rotate,  // the bits of a, moved up by b, which may be negative; on boards of one or two words
  run_up,  // a, which lies within b, and the bits of b that follow on from it without a gap in their word
  up_to_first,   // every bit up to the lowest of a, or all bits
  down_to_last,  // every bit down to the highest of a, or all bits
  lookup,        // entry a of table n

  any,
  count,
  bit,      // the bit of the cell a, or the number of bits in a set if there is none
  extract,  // the bits of a at the cells of b, packed together; on boards of one word
  digest,   // the part of a key's hash that the set a makes, if it starts at word n

  add,
  subtract,
  multiply,
  multiply_halves,  // the low 32 bits of each
  divide,           // rounds down
  remainder,
  least,
  greatest,
  bit_and,
  bit_or,
  bit_xor,
  shift_left,
  shift_right,  // fills with zeros
  equal,
  less,

  buffer,      // the address of n words on the stack
  load,        // after a, from address b + n
  load_half,   // 32 bits
  store,       // after a, c to address b + n
  store_half,  // 32 bits
  clear,       // after a, n words of zeros to address b
  after,       // a, once the other operands have been worked out

  lane,      // its number, or 0 in scalar code
  lanes,     // how many there are
  any_lane,  // the same in every lane
  lane_sum,
  lane_least,

  branch,     // condition, then each result if true, then each if false
  loop,       // go on?, then parameters, first values and next values; runs at least once
  function,   // n parameters, then results; it uses no other parameter
  call,       // function, then arguments
  recursion,  // their number, then parameters, first arguments, and results like the first few parameters
  again,      // the arguments of one more call of the recursion with scope n
  recurse,    // order, then the entry's own arguments; gives an order and the entry's result
  result      // member n of the tuple a
};

struct Node;
using Value = const Node*;
using Values = std::vector<Value>;

// What is known of a value.
struct Facts {
  CellSet bound;        // a set lies within this
  Range range;          // of an integer
  bool single = false;  // at most one cell
  bool nonempty = false;
  bool scarce = false;  // it has few cells in most positions; only a guess
};

struct Node : Facts {
  Op op = Op::constant;
  Type type = Type::integer;
  Values operands;
  std::int64_t immediate = 0;

  int id = 0;               // above those of its operands
  int cost = 0;             // roughly, in instructions, counting shared operands again
  int origin = -1;          // the rule that first asked for it, for profiles
  Formula formula = 0;      // of a set or flag
  std::vector<int> scopes;  // sorted: those whose parameters it depends on

  [[nodiscard]] Value a() const { return operands[0]; }
  [[nodiscard]] Value b() const { return operands[1]; }
  [[nodiscard]] Value c() const { return operands[2]; }
  [[nodiscard]] bool is_constant() const { return op == Op::constant; }
  [[nodiscard]] bool is_true() const { return is_constant() && type == Type::flag && immediate != 0; }
  [[nodiscard]] bool is_nothing() const { return is_constant() && immediate == 0 && bound.empty(); }
  [[nodiscard]] bool depends_on(int scope) const { return std::ranges::binary_search(scopes, scope); }

  // A branch or loop has a condition and then equal runs of operands.
  [[nodiscard]] std::span<const Value> run(std::size_t index) const {
    const std::size_t length = (operands.size() - 1) / (op == Op::loop ? 3 : 2);
    return std::span(operands).subspan(1 + (index * length), length);
  }
  [[nodiscard]] int scope() const { return static_cast<int>(immediate / 2); }  // of a loop

  // Such a loop goes on in every lane while any lane asks for it.
  [[nodiscard]] bool is_uniform() const { return immediate % 2 != 0; }
};

// A function of the engine. Its parameters are words, in the order of the C declaration.
struct Entry {
  Values parameters;
  Value result = nullptr;
  Value order = nullptr;

  bool operator==(const Entry&) const = default;
};

}  // namespace gamec::ir
