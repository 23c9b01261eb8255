#include "solver/packing.h"

namespace gamec::solver {

Packing::Packing(const abi::Description& description, const Settings& settings)
    : images_(1 + settings.symmetries.size()), sources_(settings.spare_bits) {
  const abi::Schema& schema = description.schema;
  const auto bits_for = [](std::uint64_t range) {
    return range == 0 ? 0 : ~std::uint64_t{0} >> std::countl_zero(range);
  };
  std::vector<Part> words(schema.state_words);
  std::vector<int> sets(schema.state_words, abi::absent);  // the offset of the set that each word is in
  for (const abi::Stored& stored : schema.stored()) {
    if (stored.is_set) {
      std::fill_n(&sets[stored.offset], schema.set_words, stored.offset);
      for (const abi::Cell& cell : description.board.cells)
        words[stored.offset + (cell.bit / 64)].mask |= std::uint64_t{1} << (cell.bit % 64);
    } else if (!abi::is_counter(stored.role)) {
      const auto least = static_cast<std::uint64_t>(stored.minimum);
      words[stored.offset] = {.mask = bits_for(static_cast<std::uint64_t>(stored.maximum) - least),
                              .least = least};
    }
  }
  if (settings.move_limit > 0) words[schema.move_count].mask = bits_for(settings.move_limit);

  std::vector<std::uint32_t> own_places(64 * words.size());
  for (int word = 0; word < std::ssize(words); ++word) {
    if (words[word].mask == 0) continue;
    parts_.push_back({word, 64 * static_cast<int>(parts_.size()), words[word].mask, words[word].least});
    for (std::uint64_t rest = words[word].mask; rest != 0; rest &= rest - 1) {
      own_places[(64 * word) + std::countr_zero(rest)] = sources_.size();
      sources_.push_back((64 * word) + std::countr_zero(rest));
    }
  }
  key_words_ = std::max<std::size_t>(1, (sources_.size() + 63) / 64);

  places_.resize(64 * parts_.size() * images_);
  for (const Part& part : parts_) {
    const int set = 64 * sets[part.word];
    for (std::uint64_t rest = part.mask; rest != 0; rest &= rest - 1) {
      const int bit = (64 * part.word) + std::countr_zero(rest);
      for (std::size_t image = 0; image < images_; ++image) {
        const int moved = image == 0 || set < 0 ? bit : set + settings.symmetries[image - 1][bit - set];
        places_[((part.first + (bit % 64)) * images_) + image] =
            (64 * image * key_words_) + own_places[moved];
      }
    }
  }
}

Images Packing::images_of(const game::State& state) const {
  Images images(images_ * key_words_);
  change(game::State(state.size()).data(), state.data(), images.data());
  return images;
}

std::size_t Packing::orbit_size(const Images& images) const {
  std::size_t alike = 1;
  for (std::size_t image = 1; image < images_; ++image)
    alike +=
        std::ranges::equal(Key(images).first(key_words_), Key(images).subspan(image * key_words_, key_words_))
            ? 1
            : 0;
  return images_ / alike;
}

void Packing::unpack(Key key, game::State& state) const {
  for (const Part& part : parts_) state[part.word] = 0;
  for (std::size_t word = 0; word < key.size(); ++word) {
    for (std::uint64_t rest = key[word]; rest != 0; rest &= rest - 1)
      abi::set_bit(state, 0, sources_[(64 * word) + std::countr_zero(rest)], true);
  }
  for (const Part& part : parts_)
    state[part.word] = part.least + ((state[part.word] - part.least) & part.mask);
}

}  // namespace gamec::solver
