// The operations on sets, for sets that are runs of words. A result must not overlap an operand.
#pragma once

#include "ir/graph.h"

namespace gamec::ir {

class WordSets {
 public:
  using Word = std::uint64_t;

  explicit WordSets(const Graph& graph);

  void assign(Word* out, const CellSet& cells) const;
  template <typename Combine>
  void combine(Word* out, const Word* a, const Word* b, Combine combine) const {
    for (int i = 0; i < words_; ++i) out[i] = combine(a[i], b[i]);
  }

  [[nodiscard]] bool any(const Word* set) const;
  [[nodiscard]] std::int64_t count(const Word* set) const;
  [[nodiscard]] std::int64_t bit(const Word* set,
                                 std::int64_t index) const;  // past the last if there is none
  void cell(Word* out, std::int64_t bit) const;
  void shift(Word* out, const Word* set, std::int64_t distance) const;
  void step(Word* out, const Word* from, std::int64_t relation);
  void rays(Word* out, const Word* from, const Word* over, std::span<const int> relations);
  void fill(Word* out, const Word* from, const Word* over, int relation);

 private:
  // Some bits of one word that go to another.
  struct Transfer {
    int from = 0;
    int to = 0;
    int rotation = 0;
    Word bits = 0;
  };

  const Graph& graph_;
  int words_;
  std::vector<std::vector<Transfer>> transfers_;  // by relation, once it is used
  std::vector<Word> front_;
  std::vector<Word> next_;
  std::vector<Word> reached_;
};

}  // namespace gamec::ir
