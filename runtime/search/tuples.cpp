#include "search/tuples.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <tuple>

namespace gamec::search {
namespace {

constexpr int longest_tuple = 6;
constexpr std::size_t small_board = 25;
constexpr std::size_t most_cells_for_tuples = 1000;
constexpr std::size_t most_entries_in_place = 400'000;
constexpr double worth_of_a_piece = 0.7;  // on average, in logits

// Which tuples have the same weights, apart from symmetry.
enum class Sharing : std::uint8_t { shape, row, column, none };

class TupleMaker {
 public:
  TupleMaker(const abi::Description& description, Features& features)
      : description_(description),
        cells_(description.board.cells),
        lattice_(description.board),
        features_(features),
        traits_(features.traits) {}

  void make() {
    // Beside the pieces, one number on each cell is looked at in tuples: a height, say.
    bool has_number = false;
    for (int channel = 0; channel < std::ssize(features_.channels); ++channel) {
      const bool is_number = features_.channels[channel].planes.size() > 1;
      add_channel(channel, channel == 0 || (is_number && !has_number));
      has_number = has_number || is_number;
    }
    for (Tuple& tuple : features_.tuples) {
      const auto [table, is_new] = tables_.try_emplace(tuple.layers, features_.table_size);
      if (is_new) features_.table_size += tuple.entries * features_.views;
      tuple.table = table->second;
    }
  }

 private:
  struct Image {
    const Tuple* tuple = nullptr;
    std::vector<int> powers;  // for each cell of the original
    bool swaps_seats = false;
  };

  void add_channel(int channel, bool has_patterns) {
    channel_ = channel;
    radix_ = features_.channels[channel].radix();
    known_.clear();
    const std::size_t singles = features_.tuples.size();
    for (const abi::Cell& cell : cells_) add({cell.bit});
    const std::size_t patterns = features_.tuples.size();
    if (has_patterns && cells_.size() <= most_cells_for_tuples) add_patterns();
    const std::size_t end = features_.tuples.size();

    const bool has_kinds = !features_.channels[channel].kinds.empty();
    add_layer(singles, patterns, Sharing::shape, 0.1F);
    add_layer(singles, patterns, Sharing::row, 0.004F);
    add_layer(singles, patterns, Sharing::column, 0.002F);
    add_layer(singles, patterns, Sharing::none, has_kinds ? 0.002F : 0.02F);
    if (channel == 0) guess_worths(patterns);

    // Many kinds on a large board make more patterns than a short study can see.
    const bool is_sparse = radix_ > 5 && cells_.size() > small_board;
    add_layer(patterns, end, Sharing::shape, is_sparse ? 0.001F : 0.02F);
    std::size_t entries = 0;
    for (std::size_t index = patterns; index < end; ++index) entries += features_.tuples[index].entries;
    if (!is_sparse && entries * features_.views <= most_entries_in_place)
      add_layer(patterns, end, Sharing::none, 0.01F);
  }

  void add(std::vector<int> cells) {
    std::vector<int> sorted = cells;
    std::ranges::sort(sorted);
    if (sorted.front() == Lattice::off_board || std::ranges::adjacent_find(sorted) != sorted.end() ||
        !known_.try_emplace(sorted, features_.tuples.size()).second)
      return;
    const auto entries = static_cast<int>(std::lround(std::pow(radix_, cells.size())));
    features_.tuples.push_back({.channel = channel_, .cells = std::move(cells), .entries = entries});
  }

  // Straight runs, blocks and crosses, as long as their tables stay small.
  void add_patterns() {
    const double most_entries = description_.one_side && cells_.size() <= small_board ? 7000 : 1100;
    const int length = std::min(longest_tuple, static_cast<int>(std::log(most_entries) / std::log(radix_)));
    if (length < 2) return;
    for (std::size_t way = 0; way < lattice_.steps().size(); way += 2) {
      for (const abi::Cell& cell : cells_) add_run(cell.bit, way, length);
    }
    std::vector<std::vector<Offset>> shapes;
    if (length == 4 || length == 5) shapes.push_back({{0, 0}, {1, 0}, {0, 1}, {1, 1}});
    if (length >= 5 && description_.board.has_edges)
      shapes.push_back({{0, -1}, {-1, 0}, {0, 0}, {1, 0}, {0, 1}});
    if (length == 6) {
      shapes.push_back({{0, 0}, {1, 0}, {2, 0}, {0, 1}, {1, 1}, {2, 1}});
      shapes.push_back({{0, 0}, {1, 0}, {0, 1}, {1, 1}, {0, 2}, {1, 2}});
    }
    for (const std::vector<Offset>& shape : shapes) {
      for (const abi::Cell& cell : cells_) {
        std::vector<int> cells;
        for (const Offset step : shape) cells.push_back(lattice_.beside(cell.bit, step));
        add(std::move(cells));
      }
    }
    // Drawn lines may bend, or skip points of the lattice.
    for (const abi::Line& line : description_.board.lines) {
      const std::ptrdiff_t size = std::min<std::ptrdiff_t>(length, std::ssize(line.bits));
      for (auto first = line.bits.begin(); size > 2 && line.bits.end() - first >= size; ++first)
        add({first, first + size});
    }
  }

  void add_run(int first, std::size_t way, int length) {
    std::vector<int> cells{first};
    while (std::ssize(cells) < length) {
      const int next = lattice_.beside(cells.back(), lattice_.steps()[way]);
      if (next == Lattice::off_board) break;
      cells.push_back(next);
    }
    const bool is_whole_line = lattice_.beside(first, lattice_.steps()[way + 1]) == Lattice::off_board;
    if (std::ssize(cells) == length || (is_whole_line && cells.size() >= 3)) add(std::move(cells));
  }

  [[nodiscard]] std::vector<Offset> key_of(const Tuple& tuple, Sharing sharing) const {
    const Offset first = lattice_.place_of(tuple.cells.front());
    const int columns = sharing == Sharing::shape || sharing == Sharing::row ? first.column : 0;
    const int rows = sharing == Sharing::shape || sharing == Sharing::column ? first.row : 0;
    std::vector<Offset> key;
    for (const int bit : tuple.cells)
      key.push_back({lattice_.place_of(bit).column - columns, lattice_.place_of(bit).row - rows});
    return key;
  }

  void add_layer(std::size_t begin, std::size_t end, Sharing sharing, float variance) {
    std::map<std::vector<Offset>, int> layers;
    std::vector<const Tuple*> examples;
    for (std::size_t index = begin; index < end; ++index) {
      Tuple& tuple = features_.tuples[index];
      const auto [layer, is_new] = layers.try_emplace(key_of(tuple, sharing), features_.ties.size());
      tuple.layers.push_back(layer->second);
      if (!is_new) continue;
      features_.ties.resize(features_.ties.size() + (tuple.entries * features_.views));
      examples.push_back(&tuple);
    }
    for (const Tuple* tuple : examples) tie(*tuple, images_of(*tuple, sharing), variance);
  }

  [[nodiscard]] std::vector<Image> images_of(const Tuple& tuple, Sharing sharing) const {
    std::vector<Image> images;
    for (const Isometry& symmetry : traits_.symmetries) {
      if ((symmetry.swaps_seats && channel_ != 0) || (sharing == Sharing::row && symmetry.axes[0].row != 0) ||
          (sharing == Sharing::column && symmetry.axes[1].column != 0))
        continue;
      std::vector<int> cells;
      for (const int bit : tuple.cells) cells.push_back(symmetry.cells[bit]);
      std::vector<int> sorted = cells;
      std::ranges::sort(sorted);
      const auto found = known_.find(sorted);
      if (found == known_.end()) continue;
      Image image{.tuple = &features_.tuples[found->second], .swaps_seats = symmetry.swaps_seats};
      for (const int bit : cells) {
        const auto place = std::ranges::find(image.tuple->cells, bit) - image.tuple->cells.begin();
        image.powers.push_back(static_cast<int>(std::lround(std::pow(radix_, place))));
      }
      images.push_back(std::move(image));
    }
    return images;
  }

  [[nodiscard]] int entry_in(const Image& image, int entry) const {
    const int pieces = features_.channels[channel_].pieces();
    int moved = 0;
    for (const int power : image.powers) {
      int digit = entry % radix_;
      entry /= radix_;
      if (image.swaps_seats && digit > 0 && digit <= 2 * pieces) digit += digit <= pieces ? pieces : -pieces;
      moved += digit * power;
    }
    return moved;
  }

  // The entry with nothing on any cell has no weight. What a lone piece is worth to one side of a zero-sum
  // game it costs the other, whoever is to move.
  void tie(const Tuple& tuple, const std::vector<Image>& images, float variance) {
    const int views = features_.views;
    const bool is_opposed = traits_.is_zero_sum && tuple.cells.size() == 1;
    for (int place = views; place < tuple.entries * views; ++place) {
      if (features_.ties[tuple.layers.back() + place] != 0) continue;
      features_.priors.push_back({0, variance});
      const auto weight = static_cast<int>(features_.priors.size());
      for (const Image& image : images) {
        const int view = (place % views) ^ (image.swaps_seats ? 1 : 0);
        int* const ties =
            &features_.ties[image.tuple->layers.back() + (entry_in(image, place / views) * views)];
        if (ties[view] != 0) continue;
        ties[view] = weight;
        if (is_opposed) ties[1 - view] = -weight;
      }
    }
  }

  void believe(const Tuple& single, std::size_t layer, int player, int kind, double worth) {
    const int digit = 1 + (player * features_.channels[0].pieces()) + kind;
    for (int view = 0; view < features_.views; ++view) {
      const int tie = features_.ties[single.layers[layer] + (digit * features_.views) + view];
      const double share = view == traits_.side_of[player] ? worth : -worth / (features_.views - 1);
      features_.priors[std::abs(tie) - 1].mean = static_cast<float>(tie < 0 ? -share : share);
    }
  }

  // Before any learning, a piece that can be taken is worth its moves and attacks, and a runner its way from
  // home.
  void guess_worths(std::size_t singles) {
    const bool attacks = traits_.captures == Traits::Captures::by_landing;
    const auto power = [&](int kind) {
      return attacks ? std::sqrt(traits_.reach[kind] * traits_.attacks[kind]) : traits_.reach[kind];
    };
    double reach = 0;
    double pieces = 0;
    for (const abi::Cell& cell : cells_) {
      if (const auto piece = game::occupant(description_, description_.start, cell.bit)) {
        reach += power(piece->piece);
        ++pieces;
      }
    }
    for (int player = 0; player < std::ssize(traits_.side_of); ++player) {
      for (int kind = 0; kind < std::ssize(traits_.reach); ++kind) {
        const double share = reach == 0 ? 0.5 : std::clamp(power(kind) * pieces / reach, 0.2, 5.0);
        if (traits_.removes && (attacks || !traits_.has_chance) && !traits_.is_royal[kind])
          believe(features_.tuples[0], 0, player, kind, worth_of_a_piece * share);
        if (traits_.is_race) guess_progress(singles, player, kind);
      }
    }
  }

  // The goal is taken to lie across the middle of the board.
  void guess_progress(std::size_t singles, int player, int kind) {
    const std::vector<int> home =
        game::bits_of(description_, description_.start, description_.schema.owners[player]);
    if (home.empty()) return;
    std::array<double, 2> goal{};
    const auto pull = [&](int bit, double weight) {
      goal = {goal[0] + (weight * lattice_.place_of(bit).column),
              goal[1] + (weight * lattice_.place_of(bit).row)};
    };
    for (const abi::Cell& cell : cells_) pull(cell.bit, 2 / static_cast<double>(cells_.size()));
    for (const int bit : home) pull(bit, -1 / static_cast<double>(home.size()));
    const double slant = lattice_.steps().size() == 6 ? 1 : 0;
    for (std::size_t index = 0; index < singles; ++index) {
      const double across = cells_[index].column - goal[0];
      const double up = cells_[index].row - goal[1];
      const double distance = std::sqrt((across * across) + (up * up) - (slant * across * up));
      believe(features_.tuples[index], features_.tuples[index].layers.size() - 1, player, kind,
              -0.05 * std::pow(distance, 1.3));
    }
  }

  const abi::Description& description_;
  const std::vector<abi::Cell>& cells_;
  Lattice lattice_;
  Features& features_;
  const Traits& traits_;
  int channel_ = 0;
  int radix_ = 0;
  std::map<std::vector<int>, std::size_t> known_;  // the channel's tuples, by their sorted cells
  std::map<std::vector<int>, int> tables_;         // by layers
};

}  // namespace

void add_tuples(const abi::Description& description, Features& features) {
  TupleMaker(description, features).make();
}

}  // namespace gamec::search
