// The table of the set IR's operations, which the graph, the printer, the verifier and the schedule read.
// `Op` in node.h says what each one means.
#pragma once

#include <array>
#include <string_view>

#include "ir/node.h"

namespace gamec::ir {

inline constexpr auto type_names =
    std::to_array<std::string_view>({"set", "integer", "flag", "order", "tuple"});
static_assert(type_names.size() == static_cast<std::size_t>(Type::tuple) + 1);

// A bit for each type that is allowed.
using Types = unsigned;
constexpr Types only(Type type) { return 1U << static_cast<unsigned>(type); }

struct Operation {
  enum class Kind : std::uint8_t { given, pure, memory, across_lanes, control };
  enum class Immediate : std::uint8_t { hidden, number, member, relation, relation_list, table };

  struct Signature {
    Types result = 0;
    std::array<Types, 3> operands{};  // those that it must have, and then zeros
    Types more = 0;                   // of any number of further operands
  };
  static constexpr Types like_result = only(Type::tuple) << 1;
  static constexpr int never = 1 << 25;

  Op op;
  std::string_view name;
  Kind kind;
  Signature signature;
  Immediate immediate;
  int cost;                           // roughly, in instructions, for choosing between two ways to a value
  int speculation;                    // what is wasted if it is worked out and then not needed, or `never`
  std::string_view why_not_in_lanes;  // in a rule author's terms; empty if it can run in lanes
};

inline constexpr auto operations =
    [] {
      using enum Operation::Kind;
      using enum Operation::Immediate;
      constexpr Types set = only(Type::set);
      constexpr Types integer = only(Type::integer);
      constexpr Types flag = only(Type::flag);
      constexpr Types order = only(Type::order);
      constexpr Types tuple = only(Type::tuple);
      constexpr Types value = set | integer | flag | order;
      constexpr Types same = Operation::like_result;
      constexpr Operation::Signature logic{set | flag, {same, same}};
      constexpr Operation::Signature arithmetic{integer, {integer, integer}};
      constexpr Operation::Signature comparison{flag, {integer, integer}};
      constexpr int never = Operation::never;
      constexpr std::string_view tables = "the rules need a table, as for a choice among shapes";
      constexpr std::string_view history = "the rules look at earlier positions";
      constexpr std::string_view calls = "some moves have to be tested one by one";
      constexpr std::string_view search = "a `repeat` that chooses has to be searched";
      constexpr std::string_view perft = "it follows every move, not one game";

      // clang-format off
  return std::to_array<Operation>({
    // op                 name               kind          signature                           immediate      cost speculation
    {Op::constant,        "constant",        given,        {value},                            number,        0,   0},
    {Op::parameter,       "parameter",       given,        {value},                            hidden,        0,   never},
    {Op::assume,          "assume",          given,        {value, {same}},                    hidden,        0,   0},

    {Op::unite,           "unite",           pure,         logic,                              hidden,        1,   1},
    {Op::intersect,       "intersect",       pure,         logic,                              hidden,        1,   1},
    {Op::except,          "except",          pure,         logic,                              hidden,        1,   1},
    {Op::select,          "select",          pure,         {value, {flag, same, same}},        hidden,        1,   1},

    {Op::step,            "step",            pure,         {set, {set}},                       relation,      2,   2},
    {Op::ray,             "ray",             pure,         {set, {set, set}},                  relation_list, 12,  12},
    {Op::fill,            "fill",            pure,         {set, {set, set}},                  relation,      100, never},
    {Op::first,           "first",           pure,         {set, {set}},                       hidden,        1,   1},
    {Op::nth,             "nth",             pure,         {set, {set, integer}},              hidden,        1,   2},
    {Op::cell,            "cell",            pure,         {set, {integer}},                   hidden,        1,   1},
    {Op::rotate,          "rotate",          pure,         {set, {set, integer}},              hidden,        1,   1},
    {Op::run_up,          "run_up",          pure,         {set, {set, set}},                  hidden,        2,   2},
    {Op::up_to_first,     "up_to_first",     pure,         {set, {set}},                       hidden,        1,   1},
    {Op::down_to_last,    "down_to_last",    pure,         {set, {set}},                       hidden,        1,   1},
    {Op::lookup,          "lookup",          pure,         {set | integer, {integer}},         table,         1,   1,     tables},

    {Op::any,             "any",             pure,         {flag, {set}},                      hidden,        1,   1},
    {Op::count,           "count",           pure,         {integer, {set}},                   hidden,        1,   1},
    {Op::bit,             "bit",             pure,         {integer, {set}},                   hidden,        1,   1},
    {Op::extract,         "extract",         pure,         {integer, {set, set}},              hidden,        1,   1,     tables},
    {Op::digest,          "digest",          pure,         {integer, {set}},                   number,        1,   2,     history},

    {Op::add,             "add",             pure,         arithmetic,                         hidden,        1,   1},
    {Op::subtract,        "subtract",        pure,         arithmetic,                         hidden,        1,   1},
    {Op::multiply,        "multiply",        pure,         arithmetic,                         hidden,        1,   1},
    {Op::multiply_halves, "multiply_halves", pure,         arithmetic,                         hidden,        1,   1},
    {Op::divide,          "divide",          pure,         arithmetic,                         hidden,        1,   20},
    {Op::remainder,       "remainder",       pure,         arithmetic,                         hidden,        1,   20},
    {Op::least,           "least",           pure,         arithmetic,                         hidden,        1,   1},
    {Op::greatest,        "greatest",        pure,         arithmetic,                         hidden,        1,   1},
    {Op::bit_and,         "bit_and",         pure,         arithmetic,                         hidden,        1,   1},
    {Op::bit_or,          "bit_or",          pure,         arithmetic,                         hidden,        1,   1},
    {Op::bit_xor,         "bit_xor",         pure,         arithmetic,                         hidden,        1,   1},
    {Op::shift_left,      "shift_left",      pure,         arithmetic,                         hidden,        1,   1},
    {Op::shift_right,     "shift_right",     pure,         arithmetic,                         hidden,        1,   1},
    {Op::equal,           "equal",           pure,         comparison,                         hidden,        1,   1},
    {Op::less,            "less",            pure,         comparison,                         hidden,        1,   1},

    {Op::buffer,          "buffer",          memory,       {integer},                          number,        1,   1},
    {Op::load,            "load",            memory,       {set | integer, {order, integer}},  number,        1,   1},
    {Op::load_half,       "load_half",       memory,       {integer, {order, integer}},        number,        1,   1,     history},
    {Op::store,           "store",           memory,       {order, {order, integer, set | integer}}, number,  1,   never},
    {Op::store_half,      "store_half",      memory,       {order, {order, integer, integer}}, number,        1,   never, history},
    {Op::clear,           "clear",           memory,       {order, {order, integer}},          number,        1,   never, history},
    {Op::after,           "after",           memory,       {value, {same}, value},             hidden,        1,   never},

    {Op::lane,            "lane",            across_lanes, {integer},                          hidden,        1,   1},
    {Op::lanes,           "lanes",           across_lanes, {integer},                          hidden,        1,   1},
    {Op::any_lane,        "any_lane",        across_lanes, {flag, {flag}},                     hidden,        1,   1},
    {Op::lane_sum,        "lane_sum",        across_lanes, {integer, {integer}},               hidden,        1,   1},
    {Op::lane_least,      "lane_least",      across_lanes, {integer, {integer}},               hidden,        1,   1},

    {Op::branch,          "branch",          control,      {tuple, {flag}, value},             hidden,        1,   1},
    {Op::loop,            "loop",            control,      {tuple, {flag}, value},             hidden,        100, never},
    {Op::function,        "function",        control,      {tuple, {}, value},                 number,        0,   0,     calls},
    {Op::call,            "call",            control,      {tuple, {tuple}, value},            hidden,        100, never, calls},
    {Op::recursion,       "recursion",       control,      {tuple, {integer}, value},          number,        100, never, search},
    {Op::again,           "again",           control,      {tuple, {}, value},                 number,        1,   never, search},
    {Op::recurse,         "recurse",         control,      {tuple, {order, integer}, integer}, hidden,        1,   never, perft},
    {Op::result,          "result",          control,      {value, {tuple}},                   member,        0,   0},
  });
      // clang-format on
    }();

static_assert(
    [] {
      for (std::size_t i = 0; i < operations.size(); ++i) {
        if (operations[i].op != static_cast<Op>(i)) return false;
      }
      return operations.back().op == Op::result;
    }(),
    "each operation needs a row, in the order of `Op`");

constexpr const Operation& operation(Op op) { return operations[static_cast<std::size_t>(op)]; }
constexpr std::string_view name_of(Type type) { return type_names[static_cast<std::size_t>(type)]; }

}  // namespace gamec::ir
