#include "elaborate/preferences.h"

#include "base/limits.h"
#include "elaborate/emit.h"
#include "elaborate/expressions.h"
#include "elaborate/numbering.h"
#include "elaborate/values.h"
#include "i18n/tr.h"
#include "model/parts.h"

namespace gamec::elaborate {
namespace {

// One way of making the move.
struct Way {
  const Term* most = nullptr;
  std::vector<const Term*> result;
  std::vector<const Term*>
      route;  // digits that differ for different cells chosen, the least significant first
};

std::int64_t most_cells(const model::Block& block) {
  std::int64_t total = 0;
  for (const model::Statement& statement : block) {
    std::int64_t own = as_choice<model::FromCells>(statement) != nullptr ? 1 : 0;
    for (const model::Block* inner : parts_of(statement).blocks) own = std::max(own, most_cells(*inner));
    if (const auto* loop = as<model::Repeat>(statement)) own *= loop->most_passes();
    total = std::min<std::int64_t>(total + own, limits::move_cells);
  }
  return total;
}

// Shifts each chosen cell's number into a row of variables.
std::vector<const Term*> record_route(const Emitter& emit, model::Block& body) {
  Terms& terms = emit.job.terms;
  constexpr int bits_in_a_digit = 56;
  const int width =
      static_cast<int>(std::bit_width(static_cast<unsigned>(emit.job.game.geometry.all.count())));
  const int cells_in_a_digit = bits_in_a_digit / width;
  const Term* base = terms.number(std::int64_t{1} << width);
  const Term* top = terms.number(std::int64_t{1} << (width * (cells_in_a_digit - 1)));
  std::vector<const Term*> digits;
  for (std::int64_t cells = most_cells(body); cells > 0; cells -= cells_in_a_digit)
    digits.push_back(emit.keep(terms.number(0), {0, std::int64_t{1} << bits_in_a_digit}));
  after_each_cell(emit, body, [&](const Emitter& after, const Term* chosen) {
    for (std::size_t i = digits.size(); i-- > 0;) {
      const Term* incoming = i == 0 ? place_in_board_order(emit.job, chosen)
                                    : terms.arithmetic(Operator::divide, digits[i - 1], top);
      const Term* shifted =
          terms.arithmetic(Operator::multiply, terms.arithmetic(Operator::remainder, digits[i], top), base);
      after.add(model::Assign{as<model::Variable>(*digits[i])->local,
                              terms.arithmetic(Operator::add, shifted, incoming)});
    }
  });
  return digits;
}

Way write_way(Job& job, const ast::Move& move, const WriteBody& write_body, Context& context,
              model::Block& out, const Span& span) {
  model::Block body;
  const std::size_t errors = job.report.diagnostics.error_count();
  write_body(context, body);
  if (job.report.diagnostics.error_count() > errors) throw Abandoned();
  for_each_statement(body, [&](const model::Statement& statement) {
    if (const auto* choice = as<model::Choose>(statement);
        choice != nullptr && job.deciders.contains(choice->local))
      job.report.fail("hand-over", statement.span,
                      tr("a move `with most` or `with distinct` must be made by one player alone"),
                      tr("roll before the move begins"));
  });
  const Emitter emit{job, out, span, context};
  Way way;
  if (move.distinct != nullptr) way.route = record_route(emit, body);
  std::ranges::move(body, std::back_inserter(out));
  const auto kept = [&](const Term* value) { return emit.keep(value, value->range); };
  if (move.most != nullptr) way.most = kept(term(job, evaluate(job, *move.most, context), Type::number));
  if (move.distinct == nullptr) return way;
  const Value values = evaluate(job, *move.distinct, context);
  for (const Value& one : values.type == Type::list ? *values.members : Values{values}) {
    if (one.guard != nullptr) fail_type(job, values, tr("a list that is written out"));
    const bool is_set = !one.has_term() || (one.is_cells() && one.term->is_constant());
    way.result.push_back(kept(is_set ? cells(job, one) : one.term));
  }
  return way;
}

const Term* is_earlier_twin(Terms& terms, const Way& other, const Way& own) {
  const Term* is_earlier = terms.flag(false);
  for (std::size_t i = 0; i < own.route.size(); ++i)
    is_earlier = terms.choice(terms.equal(other.route[i], own.route[i]), is_earlier,
                              terms.less(other.route[i], own.route[i]));
  for (std::size_t i = 0; i < own.result.size(); ++i)
    is_earlier = terms.intersect(terms.equal(other.result[i], own.result[i]), is_earlier);
  return own.most == nullptr ? is_earlier : terms.intersect(terms.equal(own.most, other.most), is_earlier);
}

}  // namespace

void write_preferred(Job& job, const ast::Move& move, const WriteBody& write_body, Context context,
                     model::Block& out) {
  if (move.most == nullptr && move.distinct == nullptr) return write_body(context, out);
  Terms& terms = job.terms;
  const Span& span = (move.most != nullptr ? move.most : move.distinct)->span;
  Context looking = context.elsewhen().elsewhen();
  looking.looking_ahead = true;
  looking.collecting = false;
  const auto beforehand = [&](const Term* value) {
    return terms.elsewhen(model::Elsewhen::When::before_the_move, value);
  };
  const Emitter emit{job, out, span, context};
  const Term* best = nullptr;
  if (move.most != nullptr) {
    Context ahead = looking;
    model::Block block;
    const Term* most = write_way(job, move, write_body, ahead, block, span).most;
    Emitter{job, block, span, ahead}.effect(model::Yield{most});
    best = emit.keep(beforehand(terms.greatest(std::move(block), most->range)), most->range);
  }
  const Way own = write_way(job, move, write_body, context, out, span);
  if (best != nullptr) emit.add(model::Require{terms.complement(terms.less(own.most, best))});
  if (move.distinct == nullptr) return;
  model::Block block;
  const Way other = write_way(job, move, write_body, looking, block, span);
  Emitter{job, block, span, looking}.add(model::Require{is_earlier_twin(terms, other, own)});
  emit.add(model::Require{terms.complement(beforehand(terms.look_ahead(Sort::flag, std::move(block))))});
}

}  // namespace gamec::elaborate
