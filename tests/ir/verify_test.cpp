// The verifier accepts a graph with every kind of control, and refuses it once any one thing is broken.
#include "ir/verify.h"

#include "ir/analysis.h"
#include "optimise/optimise.h"
#include "support/catch.h"

namespace gamec::testing {
namespace {

using ir::Op;
using ir::Type;
using ir::Value;
using ir::Values;

struct Sample {
  std::uint64_t row = 0xff;
  ir::Graph graph{CellSet(std::span(&row, 1)), 1};
  Value number = graph.parameter(graph.new_scope(), Type::integer);
  Value stray = graph.parameter(graph.new_scope(), Type::integer);
  Value cells = graph.load(Type::set, graph.start_order(), number, 0);
  Value flag = graph.any(cells);
  int east = graph.intern(ir::Relation::translation(graph.board(), 1));
  ir::Entry entry{{number}, number, graph.start_order()};

  Sample() {
    add(graph.count(graph.ray(graph.step(cells, east), cells, {east})));
    add(graph.make(Op::lookup, Type::integer, {number}, graph.add_table({1, 2})));
    add(graph.branch(flag, {number}, {graph.number(3)})[0]);
    add(graph.repeat({number, number}, [&](Values& now) {
      now = {graph.add(now[0], now[1]), graph.add(now[1], 1)};
      return graph.less(now[0], number);
    })[0]);
    const Value argument = graph.parameter(graph.new_scope(), Type::integer);
    add(graph.call(graph.function({argument}, {graph.add(argument, 1)}), {number})[0]);
    const int scope = graph.new_scope();
    const Value total = graph.parameter(scope, Type::integer);
    const Value depth = graph.parameter(scope, Type::integer);
    const Value deeper = graph.result(graph.make(Op::again, Type::tuple, {total, depth}, scope), 0);
    add(graph.result(graph.make(Op::recursion, Type::tuple,
                                {graph.number(2), total, depth, number, number, deeper}, scope),
                     0));
    add(graph.result(graph.make(Op::recurse, Type::tuple, {entry.order, number}), 1));
  }

  void add(Value term) { entry.result = graph.add(entry.result, term); }

  // The graph makes no ill-formed node, so one has to be broken afterwards.
  [[nodiscard]] ir::Node& the(Op op) const {
    const Values nodes = ir::reachable({entry.result});
    return const_cast<ir::Node&>(**std::ranges::find(nodes, op, &ir::Node::op));
  }

  [[nodiscard]] ir::Node& result_of(Op op) const {
    const Values nodes = ir::reachable({entry.result});
    return const_cast<ir::Node&>(**std::ranges::find_if(
        nodes, [&](Value node) { return node->op == Op::result && node->a()->op == op; }));
  }

  [[nodiscard]] std::string fault() const {
    try {
      ir::verify(graph, entry, "the test");
    } catch (const std::logic_error& error) {
      return error.what();
    }
    return "";
  }
};

struct Damage {
  const char* fault;
  void (*cause)(Sample& s);
};

const auto damages = std::to_array<Damage>({
    {"the entry has no last order", [](Sample& s) { s.entry.order = s.number; }},
    {"other than a word", [](Sample& s) { s.entry.result = s.flag; }},
    {"not made before it", [](Sample& s) { s.the(Op::count).operands[0] = nullptr; }},
    {"not made before it", [](Sample& s) { s.the(Op::step).operands[0] = &s.the(Op::ray); }},

    {"has 0 operands, not 1", [](Sample& s) { s.the(Op::count).operands.clear(); }},
    {"has 2 operands, not 1", [](Sample& s) { s.the(Op::count).operands.push_back(s.cells); }},
    {"cannot be of type flag", [](Sample& s) { s.the(Op::count).type = Type::flag; }},
    {"cannot take type integer as operand 1", [](Sample& s) { s.the(Op::ray).operands[1] = s.number; }},
    {"cannot take type flag as operand 1",
     [](Sample& s) {
       s.the(Op::ray).op = Op::unite;
       s.the(Op::unite).operands[1] = s.flag;
     }},

    {"names relation 9", [](Sample& s) { s.the(Op::step).immediate = 9; }},
    {"names list 9", [](Sample& s) { s.the(Op::ray).immediate = 9; }},
    {"names table -1", [](Sample& s) { s.the(Op::lookup).immediate = -1; }},
    {"names member 1", [](Sample& s) { s.result_of(Op::branch).immediate = 1; }},
    {"differs in type from its member", [](Sample& s) { s.result_of(Op::recurse).immediate = 0; }},
    {"has no members", [](Sample& s) { s.result_of(Op::call).operands[0] = &s.the(Op::function); }},

    {"sides that differ", [](Sample& s) { s.the(Op::branch).operands.pop_back(); }},
    {"sides that differ", [](Sample& s) { s.the(Op::branch).operands[2] = s.cells; }},
    {"runs of operands that differ", [](Sample& s) { s.the(Op::loop).operands.pop_back(); }},
    {"do not match the parameters", [](Sample& s) { s.the(Op::loop).operands[3] = s.cells; }},
    {"do not match the parameters", [](Sample& s) { s.the(Op::loop).operands[5] = s.cells; }},
    {"has too few operands", [](Sample& s) { s.the(Op::function).immediate = 3; }},
    {"does not call a function", [](Sample& s) { s.the(Op::call).operands[0] = &s.the(Op::loop); }},
    {"do not match the parameters", [](Sample& s) { s.the(Op::call).operands.pop_back(); }},
    {"has too few operands", [](Sample& s) { s.the(Op::recursion).operands.resize(4); }},
    {"do not match the parameters", [](Sample& s) { s.the(Op::recursion).operands.back() = s.cells; }},
    {"do not match the parameters", [](Sample& s) { s.the(Op::again).operands.pop_back(); }},
    {"more than its recursion gives", [](Sample& s) { s.result_of(Op::again).immediate = 1; }},
    {"do not match the parameters", [](Sample& s) { s.the(Op::recurse).operands.push_back(s.number); }},

    {"outside its loop or function", [](Sample& s) { s.add(s.the(Op::loop).run(0)[0]); }},
    {"outside its loop or function", [](Sample& s) { s.the(Op::function).operands[1] = s.number; }},
    {"not a parameter of its scope", [](Sample& s) { s.the(Op::loop).operands[1] = s.stray; }},
    {"binds a parameter twice", [](Sample& s) { s.the(Op::loop).operands[1] = s.the(Op::loop).c(); }},
    {"starts from one of its own", [](Sample& s) { s.the(Op::loop).operands[3] = s.the(Op::loop).b(); }},
    {"is bound by nothing", [](Sample& s) { s.add(s.graph.parameter(s.number->scopes[0], Type::integer)); }},
    {"is outside its recursion", [](Sample& s) { s.the(Op::again).immediate = 99; }},
    {"is outside its recursion",
     [](Sample& s) {
       s.add(s.graph.result(s.graph.make(Op::again, Type::tuple, {s.number}, s.number->scopes[0]), 0));
     }},
});

}  // namespace

TEST_CASE("each kind of ill-formed graph is refused") {
  REQUIRE(Sample().fault().empty());
  for (const Damage& damage : damages) {
    CAPTURE(&damage - damages.data());
    Sample sample;
    damage.cause(sample);
    CHECK_THAT(sample.fault(), contains(damage.fault));
  }
}

TEST_CASE_METHOD(Sample, "a fault is laid at the stage that made it") {
  const optimise::Pass careless{
      "careless", [](ir::Graph& graph, const ir::Entry& old, const optimise::Options&) {
        return ir::Entry{old.parameters, graph.as_integer(graph.any(old.result)), old.order};
      }};
  const std::array pipeline = {optimise::passes().back(), careless, optimise::passes().back()};
  int sound = 0;
  const auto observer = [&](const optimise::Pass&, const ir::Entry&) { ++sound; };
  CHECK_THROWS_WITH(optimise::optimise(graph, entry, {}, observer, pipeline),
                    contains("after the pass `careless`: `any`"));
  CHECK(sound == 1);
  add(stray);
  CHECK_THROWS_WITH(optimise::optimise(graph, entry, {}), contains("after lowering"));
}

TEST_CASE_METHOD(Sample, "the options choose the passes") {
  const auto names = [&](const optimise::Options& options) {
    std::string all;
    optimise::optimise(graph, entry, options, [&](const optimise::Pass& pass, const ir::Entry&) {
      all += std::string(pass.name) + " ";
    });
    return all;
  };
  CHECK(names({.improve = false, .tables = true}) == "rays fills ");
  CHECK_THAT(names({}), contains("factor") && !contains("tables"));
  CHECK_THAT(names({.tables = true}), contains("tables"));
}

TEST_CASE_METHOD(Sample, "an entry that cannot run in lanes says why") {
  const auto why = [&](Value result) {
    return std::string(ir::why_not_in_lanes({{number}, result, entry.order}).value_or(""));
  };
  CHECK(why(&result_of(Op::loop)).empty());
  CHECK_THAT(why(&result_of(Op::call)), contains("one by one"));
  CHECK_THAT(why(&result_of(Op::recursion)), contains("`repeat`"));
}

}  // namespace gamec::testing
