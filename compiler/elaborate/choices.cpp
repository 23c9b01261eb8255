#include "elaborate/choices.h"

#include "abi/engine.h"
#include "base/limits.h"
#include "elaborate/calls.h"
#include "elaborate/expressions.h"
#include "elaborate/lists.h"
#include "elaborate/piles.h"
#include "elaborate/slots.h"
#include "elaborate/variables.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

// What a choice is made from, and what is then known of the thing chosen.
struct Offer {
  decltype(model::Choose::form) form;
  Type type = Type::cells;
  Range range = {1, 1};
};

Offer of_numbers(Job& job, const Value& domain) {
  const Range range = {domain.term->range.low, std::max(domain.term->range.low, domain.last->range.high)};
  check_length(job, range.within({-limits::number, limits::number}) ? range : Range{0, limits::number},
               domain.span);
  return {model::FromNumbers{domain.term, domain.last}, Type::number, range};
}

Offer of_list(Job& job, const Values& all, bool is_by_chance) {
  const bool has_shapes = all[0].type == Type::cells || all[0].type == Type::places;
  Offer offer{.type = has_shapes ? Type::cells : all[0].type, .range = {limits::number, -limits::number}};
  std::set<CellSet> shapes;
  model::FromLabels labels;
  std::set<std::int64_t> labelled;
  std::set<std::pair<std::int64_t, CellSet>> certain;
  for (const Value& member : all) {
    const Term* value = term(job, member, offer.type);
    if (value == nullptr || !value->is_constant())
      job.report.fail("not-constant", member.span,
                      tr("what is chosen from a list must be known before the game starts"));
    const auto outcome =
        has_shapes ? std::pair(std::int64_t{0}, value->cells()) : std::pair(value->number(), CellSet());
    if (is_by_chance && member.weight == nullptr && guard_of(job, member)->is_true() &&
        !certain.insert(outcome).second) {
      job.report.fail("no-weights", member.span,
                      tr("this is in the list twice, but chance would pick it no more often"),
                      tr("say how likely it is, as in `(2 weight 9, 4 weight 1)`"));
    }
    if (has_shapes && !value->is_nothing()) shapes.insert(value->cells());
    if (!has_shapes && labelled.insert(value->number()).second)
      labels.labels.push_back({value->number(), label(job, member)});
    offer.range = offer.range.joined(value->range);
  }
  if (has_shapes) {
    offer.form = model::FromShapes{job.terms.shapes(shapes)};
  } else {
    offer.form = std::move(labels);
  }
  return offer;
}

// Whether what was chosen is a member whose condition holds.
const Term* is_present(Job& job, const Value& chosen, const Values& all) {
  Values fits;
  for (const Value& member : all) {
    fits.push_back(
        of(Type::flag, job.terms.intersect(job.terms.equal(chosen.term, term(job, member, chosen.type)),
                                           guard_of(job, member))));
  }
  return united(job, fits).term;
}

bool has_guards(const Values& all) {
  return std::ranges::any_of(
      all, [](const Value& member) { return member.guard != nullptr && !member.guard->is_true(); });
}

bool is_of_shapes(const Value& domain) {
  if (domain.type != Type::list || domain.members->empty()) return domain.type == Type::cases;
  return domain.members->front().type == Type::cells || domain.members->front().type == Type::places;
}

class Chooser {
 public:
  // Without a decider, the choice is made by whoever makes the move.
  Chooser(const Emitter& emit, std::optional<int> decider)
      : emit_(emit), job_(emit.job), terms_(emit.job.terms) {
    const Context& context = emit.context;
    if (context.looking_ahead) return;
    const bool may_hand_over =
        !job_.draft.is_finished && (context.setting == Setting::setup || context.setting == Setting::turn);
    if (!decider || !may_hand_over) need_decision(emit);
    decider_ = decider;
    is_by_chance_ = decider ? decider == abi::chance : context.chance_decides;
  }

  Value one(const ast::Name& name, const Value& domain) {
    if (domain.type == Type::directions)
      job_.report.fail("wrong-type", domain.span, tr("a direction cannot be part of a move's text"),
                       tr("choose the cell that it leads to"));
    if (domain.type == Type::cases) return shape_by_case(name, domain);
    Offer offer;
    Values listed;
    if (domain.is_cells() && domain.weight == nullptr) {
      offer.form = model::FromCells{cells(job_, domain)};
    } else if (domain.type == Type::range) {
      offer = of_numbers(job_, domain);
    } else {
      listed = listing(domain);
      offer = of_list(job_, listed, is_by_chance_);
    }
    const int local = local_for(name, sort_of(offer.type), offer.range);
    emit_.add(model::Choose{std::move(offer.form), local});
    return settle({.type = offer.type, .term = terms_.variable(local), .span = emit_.span}, listed);
  }

  // Several words or numbers make one word of the move's text, such as `3,4`.
  Values together(const ast::Name& name, const Values& domains) {
    std::vector<Values> listings;
    std::vector<Values> items;
    std::vector<std::string> words = {""};
    for (const Value& domain : domains) {
      items.push_back(distinct_items(job_, listings.emplace_back(listing(domain))));
      std::vector<std::string> longer;
      for (const std::string& word : words) {
        for (const Value& item : items.back())
          longer.push_back(word + (word.empty() ? "" : ",") + item_name(job_, item));
        if (std::ssize(longer) > limits::ways)
          job_.report.fail("too-many-ways", emit_.span,
                           tr("there are more than {} ways of choosing these together", limits::ways),
                           tr("choose one of them in a move of its own"));
      }
      words = std::move(longer);
    }
    model::FromLabels labels;
    for (const std::string& word : words)
      labels.labels.push_back(
          {std::ssize(labels.labels), static_cast<std::uint32_t>(job_.draft.word(word)) + 1});
    const int local = local_for(name, Sort::number, {0, std::ssize(words) - 1});
    emit_.add(model::Choose{std::move(labels), local});
    Values chosen;
    for (std::int64_t stride = std::ssize(words); const Values& own : items) {
      stride /= std::ssize(own);
      const Term* digit = terms_.arithmetic(
          Operator::remainder,
          terms_.arithmetic(Operator::divide, terms_.variable(local), terms_.number(stride)),
          terms_.number(std::ssize(own)));
      std::vector<const Term*> values;
      for (const Value& item : own) values.push_back(item.term);
      const Term* value = selected(job_, digit, values);
      chosen.push_back(
          settle({.type = own[0].type, .term = emit_.keep(value, value->range), .span = emit_.span},
                 listings[chosen.size()]));
    }
    return chosen;
  }

 private:
  Values listing(const Value& domain) {
    const bool is_single = domain.has_term() && domain.weight == nullptr;
    Values listed = is_single || is_of_shapes(domain) ? members(job_, domain) : multiset(job_, domain);
    if (listed.empty()) job_.report.fail("empty-range", domain.span, tr("there is nothing to choose from"));
    return listed;
  }

  int local_for(const ast::Name& name, Sort sort, Range range) {
    const int local = job_.draft.add_local(name.text, sort, range);
    if (decider_ && std::exchange(has_chosen_, true)) job_.companions.insert(local);
    if (decider_ && !job_.companions.contains(local)) job_.deciders[local] = *decider_;
    return local;
  }

  // Each case has shapes of its own, so only those are gone through.
  Value shape_by_case(const ast::Name& name, const Value& domain) {
    std::vector<std::pair<const Term*, Offer>> offers;
    Range sizes = {0, 0};
    for (const Value& one : *domain.members) {
      const Values shapes = members(job_, one);
      if (shapes.empty()) continue;
      if (!is_of_shapes(one) || has_guards(shapes)) fail_type(job_, one, tr("a fixed list of shapes"));
      sizes = sizes.joined(offers.emplace_back(one.guard, of_list(job_, shapes, is_by_chance_)).second.range);
    }
    const int local = local_for(name, Sort::cells, sizes);
    emit_.add(model::Assign{local, terms_.cells({})});
    model::Block rest;
    emit_.into(rest).add(model::Choose{model::FromCells{terms_.cells({})}, local});
    for (auto offer = offers.rbegin(); offer != offers.rend(); ++offer) {
      model::Branch branch{offer->first, {}, std::exchange(rest, {})};
      emit_.into(branch.then).add(model::Choose{offer->second.form, local});
      emit_.into(rest).add(std::move(branch));
    }
    std::ranges::move(rest, std::back_inserter(emit_.out));
    return {.type = Type::cells, .term = terms_.variable(local), .span = emit_.span};
  }

  // Leaves out the members that are not there, and gives each of the others its odds.
  Value settle(Value chosen, const Values& listed) {
    if (chosen.type == Type::word) chosen.members = std::make_shared<const Values>(listed);
    if (has_guards(listed)) emit_.add(model::Require{is_present(job_, chosen, listed)});
    if (!is_by_chance_ || std::ranges::none_of(listed, &Value::weight)) return chosen;
    const Term* weight = amount_of(job_, listed, chosen);
    for (const Value& member : listed) {
      if (member.weight != nullptr && member.weight->range.low > limits::weight)
        job_.report.fail("bad-weight", member.span, tr("a weight can be at most {}", limits::weight));
    }
    const int local = job_.draft.add_local(
        "", Sort::number, {1, std::clamp<std::int64_t>(heaviest(listed), 1, limits::weight)});
    emit_.add(model::Assign{local, weight},
              job_.draft.fault(tr_later("a weight must be from 1 to {}", limits::weight), emit_.span,
                               emit_.context.rule));
    emit_.effect(model::Weigh{terms_.variable(local)});
    job_.description.has_weights = true;
    return chosen;
  }

  static std::int64_t heaviest(const Values& listed) {
    std::map<std::int64_t, std::int64_t> weights;  // all shapes count as one, which is only generous
    std::int64_t most = 0;
    for (const Value& member : listed) {
      const bool is_number = member.term != nullptr && member.term->sort != Sort::cells;
      most = std::max(most, weights[is_number ? member.term->number() : 0] +=
                            member.weight != nullptr ? member.weight->range.high : 1);
    }
    return most;
  }

  const Emitter& emit_;
  Job& job_;
  Terms& terms_;
  std::optional<int> decider_;
  bool is_by_chance_ = false;
  bool has_chosen_ = false;
};

void check_name(Job& job, const ast::Name& name) {
  if (name.text == "me")
    job.report.fail("not-a-seat", name.span, tr("`me` cannot be chosen"),
                    tr("choose a player under another name, and use `as`"));
}

// What chance gives goes into the state of that name, if there is one.
void bind_outcome(const Emitter& emit, const ast::Name& name, const Value& outcome, Context& context) {
  Job& job = emit.job;
  const Symbol* state = job.symbols.find(Space::value, name.text, name.span.source->is_prelude);
  if (state == nullptr || !is<ast::State>(*state)) return let(job, name, outcome, context, emit.out);
  const int slot = index_of(job, *state);
  if (job.description.schema.slots[slot].has(abi::Axis::cell))
    job.report.fail("cannot-assign", name.span, tr("`{}` has a value at each cell", name.text),
                    tr("roll under another name, and then `set` it"));
  write_slot(job, slot, context.me, nullptr, outcome, context, emit.out);
}

std::optional<int> decider_of(Job& job, const ast::Choose& written, const Context& context) {
  if (written.is_roll) return abi::chance;
  if (written.decider == nullptr) return std::nullopt;
  const Value who = evaluate(job, *written.decider, context);
  if (constant(job, who, Type::player) >= job.game.players())
    job.report.fail("not-a-seat", who.span, tr("a choice is made by a player or by `chance`"));
  return static_cast<int>(who.term->number());
}

}  // namespace

void need_decision(const Emitter& emit) {
  if (emit.context.may_decide()) return;
  emit.job.report.fail("not-in-a-move", emit.span, tr("only a move can choose, say or require something"),
                       emit.context.setting == Setting::setup
                           ? tr("a set-up may `roll`, `draw`, or `choose … by PLAYER`")
                           : "");
}

const Term* choose_cell(const Emitter& emit, const ast::Name& name, const Term* cells, Context& context) {
  let(emit.job, name, Chooser(emit, std::nullopt).one(name, of(Type::cells, cells)), context, emit.out);
  return context.scope->value.term;
}

void choose(const Emitter& emit, const ast::Choose& written, Context& context) {
  Job& job = emit.job;
  Chooser chooser(emit, decider_of(job, written, context));
  const auto bind = [&](const ast::Name& name, const Value& chosen) {
    check_name(job, name);
    written.is_roll ? bind_outcome(emit, name, chosen, context) : let(job, name, chosen, context, emit.out);
  };
  // Cells are chosen in order, so each may depend on those before it. The words and numbers come last.
  std::vector<const ast::Name*> names;
  Values domains;
  for (const ast::Binder& binder : written.binders) {
    Value domain = evaluate(job, *binder.domain, context);
    if (written.binders.size() == 1 || (domain.is_cells() && domain.weight == nullptr) ||
        is_of_shapes(domain)) {
      bind(binder.name, chooser.one(binder.name, domain));
    } else {
      names.push_back(&binder.name);
      domains.push_back(std::move(domain));
    }
  }
  const Values chosen = domains.size() > 1 ? chooser.together(*names[0], domains)
                        : domains.empty()  ? Values()
                                           : Values{chooser.one(*names[0], domains[0])};
  for (std::size_t i = 0; i < names.size(); ++i) bind(*names[i], chosen[i]);
  if (written.where != nullptr)
    emit.add(model::Require{term(job, evaluate(job, *written.where, context), Type::flag)});
}

void draw(const Emitter& emit, const ast::Draw& written, Context& context) {
  Job& job = emit.job;
  const ast::Place& place = written.pile;
  const auto read = [&](const Context& seat) { return call(job, place.call, seat); };
  Value pile = place.player != nullptr ? as_player(job, *place.player, context, read) : read(context);
  pile.span = place.span;
  if (!is_pile(job, place.call, context) || pile.type != Type::list) fail_type(job, pile, tr("a pile"));
  Chooser chooser(emit, abi::chance);
  check_name(job, written.name);
  emit.fault_if(job.terms.is_zero(total(job, pile, true)),
                tr_later("`{}` is empty, so nothing can be drawn from it", place.call.name.text));
  const Value drawn = chooser.one(written.name, pile);
  change_pile(emit, place, Operator::subtract, drawn);
  bind_outcome(emit, written.name, drawn, context);
}

std::uint32_t label(Job& job, const Value& value) {
  if (value.type != Type::number)
    return static_cast<std::uint32_t>(job.draft.word(label_word(job, value))) + 1;
  const std::int64_t number = constant(job, value);
  if (std::abs(number) > limits::number)
    job.report.fail("number-too-large", value.span, tr("this number is too large"));
  return static_cast<std::uint32_t>(GAMEC_LABEL_ZERO + number);
}

std::string label_word(Job& job, const Value& value) {
  const std::int64_t index = constant(job, value, value.has_term() ? value.type : Type::word);
  std::string name;
  if (value.type == Type::word) name = job.description.words[index];
  if (value.type == Type::piece) name = index < 0 ? "nothing" : job.description.pieces[index].name;
  if (value.type == Type::player && index >= 0 && index < job.game.players())
    name = job.description.players[index];
  if (value.type == Type::flag) name = shown(job, value);
  const auto is_plain = [](char byte) {
    return static_cast<unsigned char>(byte) >= 0x80 || std::isalpha(byte) != 0 || byte == '_';
  };
  if (name.empty() || !std::ranges::all_of(name, is_plain)) {
    job.report.fail(
        "bad-word", value.span, tr("\"{}\" cannot be part of a move's text", name),
        tr("use letters and underscores only, so that it cannot be taken for a cell or a number"));
  }
  return name;
}

}  // namespace gamec::elaborate
