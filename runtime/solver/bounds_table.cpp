#include "solver/bounds_table.h"

#include <sys/mman.h>

#include <algorithm>
#include <new>
#include <thread>

namespace gamec::solver {

void BoundsTable::Lock::wait() { std::this_thread::yield(); }

// The pages are mapped directly, so that the table can double without a second copy.
BoundsTable::BoundsTable(std::size_t key_words, std::size_t bytes)
    : key_words_(key_words),
      allowed_(bytes),
      stripes_(std::max<std::size_t>(1, bytes / (bucket_size * key_words * sizeof(std::uint64_t)))),
      locks_(most_stripes) {
  while (stripes_ > most_stripes) stripes_ /= 2;
  buckets_ = stripes_;
  void* const pages =
      mmap(nullptr, this->bytes(), PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (pages == MAP_FAILED) throw std::bad_alloc();
  words_ = static_cast<std::uint64_t*>(pages);
}

BoundsTable::~BoundsTable() { munmap(words_, bytes()); }

void BoundsTable::remember(Key key, std::uint64_t hash, Bounds bounds) {
  const Lock lock(*this, hash);
  std::uint64_t* entry = bucket_of(hash);
  std::uint64_t* place = entry;
  for (std::size_t way = 0; way < bucket_size; ++way, entry += key_words_) {
    const Bounds old = bounds_in(entry);
    if (holds(entry, key)) {
      bounds.wins_within = std::min<std::uint32_t>(bounds.wins_within, old.wins_within);
      bounds.safe_for = std::max<std::uint32_t>(bounds.safe_for, old.safe_for);
      bounds.cost = std::max<std::uint32_t>(bounds.cost, old.cost);
      place = entry;
      break;
    }
    if (old.cost < bounds_in(place).cost) place = entry;
  }
  for (std::size_t word = 0; word < key_words_; ++word) place[word] = key[word];
  place[0] |= std::bit_cast<std::uint32_t>(bounds);
}

// Bucket i splits into 2i and 2i + 1, so going down from the last overwrites nothing that is still needed.
void BoundsTable::grow() {
  void* const pages = mremap(words_, bytes(), 2 * bytes(), MREMAP_MAYMOVE);
  if (pages == MAP_FAILED) {
    allowed_ = bytes();  // a limit on the address space counts more than this table
    return;
  }
  words_ = static_cast<std::uint64_t*>(pages);
  buckets_ *= 2;
  madvise(pages, bytes(), MADV_HUGEPAGE);
  const std::size_t bucket_words = bucket_size * key_words_;
  std::vector<std::uint64_t> moved(bucket_words);
  for (std::size_t bucket = buckets_ / 2; bucket-- > 0;) {
    std::copy_n(words_ + (bucket * bucket_words), bucket_words, moved.begin());
    std::array halves{words_ + (2 * bucket * bucket_words), words_ + (((2 * bucket) + 1) * bucket_words)};
    std::fill_n(halves[0], 2 * bucket_words, 0);
    for (std::uint64_t* entry = moved.data(); entry != moved.data() + bucket_words; entry += key_words_) {
      if (entry[0] == 0) continue;
      const std::uint64_t first = std::exchange(entry[0], entry[0] >> spare_bits << spare_bits);
      std::uint64_t*& place = halves[scaled(hash_of({entry, key_words_}), buckets_) % 2];
      entry[0] = first;
      place = std::copy_n(entry, key_words_, place);
    }
  }
}

}  // namespace gamec::solver
