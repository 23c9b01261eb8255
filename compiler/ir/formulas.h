// Boolean formulas in a canonical form (reduced ordered decision diagrams). The graph keeps one for each
// set and flag, and so knows when two are equal, disjoint or nested, however they were written.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace gamec::ir {

using Formula = int;

class Formulas {
 public:
  static constexpr Formula never = 0;
  static constexpr Formula always = 1;

  Formula variable() { return make(++variables_, never, always); }
  Formula choose(Formula condition, Formula then, Formula otherwise);
  Formula both(Formula a, Formula b) { return choose(a, b, never); }
  Formula either(Formula a, Formula b) { return choose(a, always, b); }
  Formula except(Formula a, Formula b) { return choose(b, never, a); }

  // Whether it has grown too large to be worth keeping.
  bool is_unwieldy(Formula formula);

 private:
  struct Decision {
    int variable = 0;  // the newest is nearest the root, so that older formulas stay shared
    Formula low = never;
    Formula high = never;
    Formula next = never;  // in its bucket
    int visit = 0;
  };
  struct Result {
    std::array<Formula, 3> question{};
    Formula answer = never;
  };

  Formula make(int variable, Formula low, Formula high);
  int size(Formula formula);

  // Plain arrays, since a node-based map here took a third of the time to compile chess.
  std::vector<Decision> decisions_ = {{}, {}};
  std::vector<Formula> buckets_ = std::vector<Formula>(256);
  std::vector<Result> results_ = std::vector<Result>(256);  // a cache, which may forget
  int variables_ = 0;
  int visit_ = 0;
};

}  // namespace gamec::ir
