#include "symbolic/history.h"

#include "abi/history.h"
#include "symbolic/terms.h"

namespace gamec::symbolic {
namespace {

using Record = abi::HistoryRecord;

// The index of one history, as it is to be read from one position.
class Index {
 public:
  Index(Context& context, const Position& position, const model::History& history, Values key)
      : graph_(context.graph),
        description_(context.game.description),
        position_(position),
        history_(history),
        root_bits_(abi::root_bits_of(description_.histories.size())),
        key_(std::move(key)),
        hash_(hash_of_key()),
        root_(graph_.add(graph_.arithmetic(Op::shift_right, hash_, 64 - root_bits_),
                         abi::HistoryHeader::roots + (history.index << root_bits_))) {}

  Value times() {
    return graph_.select(is_bare(position_.order), graph_.number(0),
                         times_at(position_.order, find(position_.order).link));
  }

  Value add_record(Value order) {
    const Found old = find(order);
    const Value link = link_to(description_.schema.history_size, history_.form.offset);
    const Value record = address(link);
    const Value children =
        graph_.select(graph_.equal(old.link, 0), graph_.number(0),
                      graph_.load(Type::integer, order, address(old.link), 4 * Record::children));
    const Value count = graph_.add(times_at(order, old.link), 1);
    order = graph_.store(order, record, 4 * Record::hash, hash_);
    order = graph_.store(order, record, 4 * Record::children, children);
    order = graph_.make(Op::store_half, Type::order, {order, record, old.link}, 4 * Record::replaced);
    order = graph_.make(Op::store_half, Type::order, {order, record, old.parent}, 4 * Record::parent);
    order = graph_.store(order, record, 4 * Record::times, count);
    each_part([&](Value part, std::int64_t word) {
      order = graph_.store(order, record, (4 * Record::key) + (8 * word), part);
    });
    return graph_.make(Op::store_half, Type::order, {order, address(old.parent), link}, 0);
  }

 private:
  struct Found {
    Value parent;
    Value link;
  };

  template <typename Visit>
  void each_part(Visit visit) const {
    std::int64_t word = 0;
    for (const Value part : key_) {
      visit(part, word);
      word += part->type == Type::set ? graph_.words() : 1;
    }
  }

  Value hash_of_key() {
    Value sum = graph_.number(0);
    each_part([&](Value part, std::int64_t word) {
      sum = graph_.add(sum, part->type == Type::set
                                ? graph_.make(Op::digest, Type::integer, {part}, word)
                                : graph_.arithmetic(Op::multiply, part,
                                                    static_cast<std::int64_t>(abi::hash_factor(word))));
    });
    return graph_.arithmetic(Op::multiply,
                             graph_.arithmetic(Op::bit_xor, sum, graph_.arithmetic(Op::shift_right, sum, 32)),
                             static_cast<std::int64_t>(abi::hash_scatter));
  }

  Value address(Value place) {
    return graph_.add(position_.history, graph_.arithmetic(Op::multiply, place, 4));
  }
  Value half_at(Value order, Value place) {
    return graph_.make(Op::load_half, Type::integer, {order, address(place)}, 0);
  }
  Value is_bare(Value order) { return graph_.equal(half_at(order, root_), 0); }

  // To the entry whose number is in a word of the state.
  Value link_to(int word, std::int64_t offset = 0) {
    return graph_.add(
        graph_.arithmetic(Op::multiply, position_.words[word], 2 * description_.history_entry_words),
        2 * (GAMEC_HISTORY_HEADER + offset));
  }

  Value times_at(Value order, Value link) {
    return graph_.select(graph_.less(link, link_to(description_.schema.history_starts[history_.index])),
                         graph_.number(0),
                         graph_.load(Type::integer, order, address(link), 4 * Record::times));
  }

  // The loop reads the root for itself, since later moves may be recorded between a look at the root and its
  // turn.
  Found find(Value order) {
    const Value zero = graph_.number(0);
    Value place = root_;
    Value parent = root_;
    Value turnings = graph_.arithmetic(Op::shift_left, hash_, root_bits_);
    Value link = zero;
    Variables::of(place, parent, turnings, link).repeat(graph_, graph_.new_scope(), [&] {
      link = half_at(order, place);
      const Value is_later = graph_.complement(graph_.less(link, link_to(description_.schema.history_size)));
      Value has_key = graph_.equal(graph_.load(Type::integer, order, address(link), 4 * Record::hash), hash_);
      each_part([&](Value part, std::int64_t word) {
        has_key = graph_.intersect(
            has_key,
            graph_.same(graph_.load(part->type, order, address(link), (4 * Record::key) + (8 * word)), part));
      });
      const Value descends = graph_.except(graph_.except(graph_.less(zero, link), is_later), has_key);
      const Value child =
          graph_.add(graph_.add(link, Record::children), graph_.arithmetic(Op::shift_right, turnings, 63));
      place = graph_.select(is_later, graph_.add(link, Record::replaced), child);
      parent = graph_.select(descends, child, parent);
      turnings = graph_.select(is_later, turnings, graph_.arithmetic(Op::shift_left, turnings, 1));
      return graph_.unite(descends, is_later);
    });
    const Values result = graph_.branch(is_bare(order), {root_, zero}, {parent, link});
    return {result[0], result[1]};
  }

  ir::Graph& graph_;
  const abi::Description& description_;
  const Position& position_;
  const model::History& history_;
  int root_bits_;
  Values key_;
  Value hash_;
  Value root_;
};

// Takes out the entries that other lines of play have left beyond this position.
Value wound_back(Context& context, const Position& position) {
  ir::Graph& graph = context.graph;
  const abi::Description& description = context.game.description;
  const Value size = position.words[context.schema.history_size];
  const Value indexed =
      graph.load(Type::integer, position.order, position.history, 4 * abi::HistoryHeader::indexed);
  Value order = position.order;
  Value left = indexed;
  Variables::of(order, left).repeat(graph, graph.new_scope(), [&] {
    left = graph.add(left, -1);
    const Value entry = graph.add(position.history,
                                  graph.arithmetic(Op::multiply, left, 8 * description.history_entry_words));
    for (const abi::History& kept : description.histories) {
      const auto half = [&](std::int64_t place) {
        return graph.make(Op::load_half, Type::integer, {order, entry},
                          (8 * std::int64_t{GAMEC_HISTORY_HEADER + kept.offset}) + (4 * place));
      };
      const Value parent =
          graph.add(position.history, graph.arithmetic(Op::multiply, half(Record::parent), 4));
      order = graph.make(Op::store_half, Type::order, {order, parent, half(Record::replaced)}, 0);
    }
    return graph.less(size, left);
  });
  return graph.branch(graph.less(size, indexed), {order}, {position.order})[0];
}

Values key(Context& context, const model::History& history, const Environment& at) {
  ir::Graph& graph = context.graph;
  const abi::Schema& schema = context.schema;

  const Value turn = at.now->words[schema.turn];
  Values all;
  for (int owner = 0; owner < context.game.players(); ++owner) {
    const Value is_owner = graph.equal(turn, owner);
    if (is_owner->is_nothing()) continue;
    Position now = *at.now;
    now.words[schema.turn] = graph.number(owner);
    for (std::size_t i = 0; i < history.keys[owner].size(); ++i) {
      Value part = read(context, history.keys[owner][i], {&now});
      if (part->type == Type::flag) part = graph.as_integer(part);
      if (i == all.size()) all.push_back(part);
      all[i] = graph.select(is_owner, part, all[i]);
    }
  }
  return all;
}

}  // namespace

Value times(Context& context, const model::History& history, const Environment& at) {
  ir::Graph& graph = context.graph;
  const abi::Schema& schema = context.schema;

  const Position& now = *at.now;
  const Value is_empty = graph.complement(
      graph.less(now.words[schema.history_starts[history.index]], now.words[schema.history_size]));
  if (is_empty->is_true()) return graph.number(0);
  return Index(context, now, history, key(context, history, at)).times();
}

void record(Context& context, Position& position, Value wanted) {
  ir::Graph& graph = context.graph;
  const abi::Schema& schema = context.schema;

  if (schema.history_size == abi::absent) return;
  const Value size = graph.add(position.words[schema.history_size], 1);
  if (!wanted->is_nothing()) {
    Value order = wound_back(context, position);
    for (const model::History& history : context.game.histories) {
      const ir::Attribution attribution(graph, origin_of_history(context.game, history));
      if (history.is_read)
        order = Index(context, position, history, key(context, history, {&position})).add_record(order);
    }
    order = graph.store(order, position.history, 4 * abi::HistoryHeader::indexed, size);
    position.order = graph.branch(wanted, {order}, {position.order})[0];
  }
  position.words[schema.history_size] = size;
}

int origin_of_history(const model::Game& game, const model::History& history) {
  return static_cast<int>(std::ssize(game.rules) + (&history - game.histories.data()));
}

Value has_room(Context& context, const Position& position, Value entries) {
  ir::Graph& graph = context.graph;
  const abi::Schema& schema = context.schema;

  if (schema.history_size == abi::absent) return graph.flag(true);
  const Value capacity = graph.load(Type::integer, position.order, position.history, 0);
  const Value spare = graph.arithmetic(Op::subtract, capacity, position.words[schema.history_size]);
  return graph.complement(graph.unite(graph.less(spare, entries), graph.less(entries, graph.number(0))));
}

}  // namespace gamec::symbolic
