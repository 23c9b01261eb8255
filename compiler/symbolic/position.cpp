#include "symbolic/position.h"
#include "ir/analysis.h"

namespace gamec::symbolic {

Positions::Positions(const model::Game& game, ir::Graph& graph)
    : description_(game.description),
      schema_(game.schema()),
      graph_(graph),
      is_set_(schema_.state_words),
      layers_(schema_.layers()) {
  for (const abi::Stored& stored : schema_.stored()) {
    offsets_.push_back(stored.offset);
    is_set_[stored.offset] = stored.is_set;
    if (stored.role == abi::Role::declared) {
      facts_[stored.offset] = {graph_.board(), {stored.minimum, stored.maximum}, stored.is_single};
    } else if (!stored.is_set && !abi::is_counter(stored.role)) {
      facts_[stored.offset].range = {stored.minimum, stored.maximum};
    }
  }
  const auto at_start = [&](int offset) {
    return CellSet(std::span(description_.start).subspan(offset, schema_.set_words));
  };
  for (int piece = 0; piece < std::ssize(description_.pieces); ++piece) {
    is_scarce_.push_back(schema_.kind(piece) != abi::absent &&
                         std::ranges::all_of(schema_.owners, [&](int owner) {
                           return (at_start(owner) & at_start(schema_.kind(piece))).count() == 1;
                         }));
  }
}

Position Positions::load(Value address, Value history, Value order) {
  Position position{Values(schema_.state_words), history, order};
  for (const int offset : offsets_)
    position.words[offset] = graph_.load(is_set_[offset] ? Type::set : Type::integer, order, address,
                                         8 * static_cast<std::int64_t>(offset));
  settle(position);
  return position;
}

Position Positions::first_position(Position position) {
  const std::span<const std::uint64_t> start = description_.start;
  for (const int offset : offsets_) {
    position.words[offset] = is_set_[offset] ? graph_.cells(CellSet(start.subspan(offset, schema_.set_words)))
                                             : graph_.number(static_cast<std::int64_t>(start[offset]));
  }
  return position;
}

Value Positions::store(const Position& position, Value address, Value order, const Position* unchanged) {
  for (const int offset : offsets_) {
    if (unchanged != nullptr && unchanged->words[offset] == position.words[offset]) continue;
    order = graph_.store(order, address, 8 * static_cast<std::int64_t>(offset), position.words[offset]);
  }
  return order;
}

void Positions::settle(Position& position) {
  for (const int offset : offsets_) {
    if (std::ranges::count(layers_, offset) > 0) continue;
    position.words[offset] = graph_.settled(position.words[offset],
                                            facts_.contains(offset) ? facts_.at(offset) : graph_.unknown());
  }
  assume_layers(position);
}

void Positions::assume_layers(Position& position) {
  Values sets;
  for (const int offset : layers_) sets.push_back(position.words[offset]);
  graph_.assume_partition(std::span(sets).first(schema_.owners.size()),
                          std::span(sets).subspan(schema_.owners.size()));
  for (std::size_t i = 0; i < sets.size(); ++i) position.words[layers_[i]] = sets[i];
  mark_unique_pieces(position);
}

void Positions::mark_unique_pieces(const Position& position) {
  for (int piece = 0; piece < std::ssize(description_.pieces); ++piece) {
    if (!description_.pieces[piece].unique && !is_scarce_[piece]) continue;
    for (const int owner : schema_.owners) {
      const Value own = graph_.intersect(position.words[owner], of_kind(position, piece));
      description_.pieces[piece].unique ? graph_.assume_single(own) : graph_.guess_scarce(own);
    }
  }
}

Value Positions::occupied(const Position& position) {
  Value all = graph_.none();
  for (const int offset : schema_.owners) all = graph_.unite(all, position.words[offset]);
  return all;
}

Value Positions::owned_by(const Position& position, std::int64_t owner) {
  return owner < std::ssize(schema_.owners) ? position.words[schema_.owners[owner]] : graph_.none();
}

Value Positions::of_kind(const Position& position, std::int64_t piece) {
  const int offset = schema_.kind(piece);
  return offset == abi::absent ? occupied(position) : position.words[offset];
}

Value Positions::coarsened(const Position& position, Value cells) {
  for (const int offset : schema_.owners) {
    if (ir::lies_within(graph_, cells, position.words[offset])) return position.words[offset];
  }
  const Value empty = graph_.complement(occupied(position));
  if (ir::lies_within(graph_, cells, empty)) return empty;
  for (const int offset : schema_.owners) {
    const Value others = graph_.complement(position.words[offset]);
    if (ir::lies_within(graph_, cells, others)) return others;
  }
  return graph_.all();
}

void Positions::remove(Position& position, Value cells) {
  for (const int offset : layers_) position.words[offset] = graph_.except(position.words[offset], cells);
  mark_unique_pieces(position);
}

void Positions::put(Position& position, Value cells, Value owner, Value piece) {
  const auto owners = std::ssize(schema_.owners);
  for (std::int64_t i = 0; i < std::ssize(layers_); ++i) {
    Value& layer = position.words[layers_[i]];
    const Value is_this = i < owners ? graph_.equal(owner, i) : graph_.equal(piece, i - owners);
    layer = is_this->is_true()
                ? graph_.unite(layer, cells)
                : graph_.unite(graph_.except(layer, cells), graph_.select(is_this, cells, graph_.none()));
  }
  mark_unique_pieces(position);
}

void Positions::shift(Position& position, Value from, Value to) {
  const Value moves = graph_.intersect(graph_.any(from), graph_.any(to));
  from = graph_.select(graph_.any(to), from, graph_.none());
  to = graph_.select(moves, to, graph_.none());
  for (const int offset : layers_) {
    Value& layer = position.words[offset];
    const Value holds = graph_.any(graph_.intersect(from, layer));
    const Value rest = graph_.except(layer, from);
    layer = holds->is_true() ? graph_.unite(rest, to)
                             : graph_.unite(graph_.except(rest, to), graph_.select(holds, to, graph_.none()));
  }
  mark_unique_pieces(position);
}

}  // namespace gamec::symbolic
