// Histories hold whole keys, so a repetition is never a guess. A filter of one bit for each hash answers
// "never before" without looking at them.
#include "abi/engine.h"
#include "lower/rules.h"

namespace gamec::lower {
namespace {

constexpr int filter_index_bits = 15;
static_assert((GAMEC_HISTORY_HEADER - 1) * 64 == 1 << filter_index_bits);

struct Hashed {
  Value hash;
  Value filter_address;  // of the word before the one that holds the bit
  Value filter_bit;
};

Hashed hashed(ir::Graph& graph, const Values& key, Value history) {
  constexpr auto scatter = static_cast<std::int64_t>(0x9e3779b97f4a7c15ULL);
  Value sum = graph.number(0);
  for (int i = 0; i < std::ssize(key); ++i) {
    sum = graph.add(sum, key[i]->type == Type::set
                             ? graph.make(Op::digest, Type::integer, {key[i]}, i)
                             : graph.arithmetic(Op::multiply, key[i], (0x2545f4914f6cdd1dLL / (i + 1)) | 1));
  }
  const Value hash = graph.arithmetic(
      Op::multiply, graph.arithmetic(Op::bit_xor, sum, graph.arithmetic(Op::shift_right, sum, 32)), scatter);
  const Value index = graph.arithmetic(Op::shift_right, hash, 64 - filter_index_bits);
  return {hash,
          graph.add(history, graph.arithmetic(Op::multiply, graph.arithmetic(Op::shift_right, index, 6), 8)),
          graph.arithmetic(Op::shift_left, graph.number(1), graph.arithmetic(Op::bit_and, index, 63))};
}

Value entry_address(Rules& rules, const Position& position, Value index) {
  const Value words = rules.graph.arithmetic(
      Op::multiply, index, 8 * static_cast<std::int64_t>(rules.game.description.history_entry_words));
  return rules.graph.add(position.history, words);
}

}  // namespace

Values Rules::key(const model::History& history, const Moment& moment) {
  const Value turn = moment.now->words[layout.turn];
  Values all;
  for (int owner = 0; owner < game.players(); ++owner) {
    const Value is_owner = graph.equal(turn, owner);
    if (is_owner->is_nothing()) continue;
    Position now = *moment.now;
    now.words[layout.turn] = graph.number(owner);
    for (std::size_t i = 0; i < history.keys[owner].size(); ++i) {
      Value part = read(history.keys[owner][i], {&now});
      if (part->type == Type::flag) part = graph.as_integer(part);
      if (i == all.size()) all.push_back(part);
      all[i] = graph.select(is_owner, part, all[i]);
    }
  }
  return all;
}

Value Rules::times(const model::History& history, const Moment& moment) {
  const Position& now = *moment.now;
  const Values wanted = key(history, moment);
  const Hashed found = hashed(graph, wanted, now.history);
  const Value size = now.words[layout.history_size];
  const Value zero = graph.number(0);
  const Value count = graph.repeat({zero, now.words[history.start]}, [&](Values& scan) {
    const Value entry = entry_address(*this, now, scan[1]);
    std::int64_t offset = 8 * static_cast<std::int64_t>(GAMEC_HISTORY_HEADER + history.offset);
    const Value has_hash = graph.equal(graph.load(Type::integer, now.order, entry, offset), found.hash);
    Value has_key = graph.flag(true);
    offset += 8;
    for (const Value part : wanted) {
      has_key = graph.intersect(has_key, graph.same(graph.load(part->type, now.order, entry, offset), part));
      offset += part->type == Type::set ? 8 * graph.words() : 8;
    }
    scan = {graph.branch(has_hash, {graph.add(scan[0], graph.as_integer(has_key))}, {scan[0]})[0],
            graph.add(scan[1], 1)};
    return graph.less(scan[1], size);
  })[0];
  const Value filtered = graph.arithmetic(
      Op::bit_and, graph.load(Type::integer, now.order, found.filter_address, 8), found.filter_bit);
  return graph.select(graph.except(graph.less(now.words[history.start], size), graph.equal(filtered, zero)),
                      count, zero);
}

void Rules::record(Position& position, Value wanted) {
  if (layout.history_size == abi::absent) return;
  const Value entry = entry_address(*this, position, position.words[layout.history_size]);
  Value order = position.order;
  for (const model::History& history : game.histories) {
    if (!history.is_read) continue;
    const Values parts = key(history, {&position});
    const Hashed found = hashed(graph, parts, position.history);
    const Value filter = graph.load(Type::integer, order, found.filter_address, 8);
    order =
        graph.store(order, found.filter_address, 8, graph.arithmetic(Op::bit_or, filter, found.filter_bit));
    std::int64_t offset = 8 * static_cast<std::int64_t>(GAMEC_HISTORY_HEADER + history.offset);
    order = graph.store(order, entry, offset, found.hash);
    offset += 8;
    for (const Value part : parts) {
      order = graph.store(order, entry, offset, part);
      offset += part->type == Type::set ? 8 * graph.words() : 8;
    }
  }
  position.order = graph.branch(wanted, {order}, {position.order})[0];
  position.words[layout.history_size] = graph.add(position.words[layout.history_size], 1);
}

Value Rules::has_room(const Position& position, Value entries) {
  if (layout.history_size == abi::absent) return graph.flag(true);
  const Value capacity = graph.load(Type::integer, position.order, position.history, 0);
  const Value spare = graph.arithmetic(Op::subtract, capacity, position.words[layout.history_size]);
  return graph.complement(graph.unite(graph.less(spare, entries), graph.less(entries, graph.number(0))));
}

}  // namespace gamec::lower
