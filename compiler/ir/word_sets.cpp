#include "ir/word_sets.h"

namespace gamec::ir {

WordSets::WordSets(const Graph& graph)
    : graph_(graph), words_(graph.words()), front_(words_), next_(words_), reached_(words_) {}

void WordSets::assign(Word* out, const CellSet& cells) const {
  for (int i = 0; i < words_; ++i) out[i] = cells.word(i);
}

bool WordSets::any(const Word* set) const {
  return std::any_of(set, set + words_, [](Word word) { return word != 0; });
}

std::int64_t WordSets::count(const Word* set) const {
  std::int64_t total = 0;
  for (int i = 0; i < words_; ++i) total += std::popcount(set[i]);
  return total;
}

std::int64_t WordSets::bit(const Word* set, std::int64_t index) const {
  for (int i = 0; i < words_; ++i) {
    for (Word rest = set[i]; rest != 0; rest &= rest - 1) {
      if (index-- == 0) return (64 * i) + std::countr_zero(rest);
    }
  }
  return std::int64_t{64} * words_;
}

void WordSets::cell(Word* out, std::int64_t bit) const {
  std::fill_n(out, words_, 0);
  if (bit >= 0 && bit < std::int64_t{64} * words_) out[bit / 64] = Word{1} << (bit % 64);
}

void WordSets::shift(Word* out, const Word* set, std::int64_t distance) const {
  assign(out, shifted(CellSet(std::span(set, words_)), static_cast<int>(distance)) & graph_.board());
}

void WordSets::step(Word* out, const Word* from, std::int64_t relation) {
  if (relation >= std::ssize(transfers_)) transfers_.resize(relation + 1);
  std::vector<Transfer>& transfers = transfers_[relation];
  if (transfers.empty()) {
    for (const auto& [distance, sources] : graph_.relation(relation).shifts) {
      const auto rotation = static_cast<int>(floor_remainder(distance, 64));
      sources.for_each([&, far = distance](int bit) {
        const Transfer one{bit / 64, (bit + far) / 64, rotation};
        if (transfers.empty() ||
            std::tie(transfers.back().from, transfers.back().to, transfers.back().rotation) !=
                std::tie(one.from, one.to, one.rotation))
          transfers.push_back(one);
        transfers.back().bits |= Word{1} << (bit % 64);
      });
    }
  }
  std::fill_n(out, words_, 0);
  for (const Transfer& one : transfers) out[one.to] |= std::rotl(from[one.from] & one.bits, one.rotation);
}

void WordSets::rays(Word* out, const Word* from, const Word* over, std::span<const int> relations) {
  std::fill_n(out, words_, 0);
  for (const int relation : relations) {
    std::ranges::fill(reached_, 0);
    std::copy_n(from, words_, front_.begin());
    while (any(front_.data())) {
      step(next_.data(), front_.data(), relation);
      for (int i = 0; i < words_; ++i) {
        front_[i] = next_[i] & ~reached_[i] & over[i];
        out[i] |= reached_[i] |= next_[i];
      }
    }
  }
}

void WordSets::fill(Word* out, const Word* from, const Word* over, int relation) {
  rays(out, from, over, {&relation, 1});
  for (int i = 0; i < words_; ++i) out[i] = from[i] | (out[i] & over[i]);
}

}  // namespace gamec::ir
