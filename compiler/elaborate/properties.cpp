#include "elaborate/properties.h"

#include "elaborate/cases.h"
#include "elaborate/expressions.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

// Nothing if the kind lacks it, and no definition stands in.
std::optional<Value> property_of(Job& job, const Symbol& piece, const ast::Call& use, const Term* kind,
                                 Context context) {
  const auto own = std::ranges::find_if(piece.properties,
                                        [&](const Symbol* one) { return one->name.text == use.name.text; });
  const Symbol* general = job.use(use.name).symbol;
  const bool is_defined = general != nullptr && !general->from_prelude() && is<ast::Define>(*general) &&
                          general->parameters().size() == 1;
  const Symbol* definition = own != piece.properties.end() ? *own : is_defined ? general : nullptr;
  if (definition == nullptr) return std::nullopt;
  context.scope = nullptr;
  if (definition == general) {
    context.bind(general->parameters()[0].text,
                 of(Type::piece, job.terms.number(job.draft.indices.at(&piece))));
  }
  const Reporter::Expansion expansion(job.report, *definition, use.span);
  Value value = evaluate(job, *as<ast::Define>(*definition)->value, context);
  // Only the path of a kind is what the comment above the kind speaks of.
  if (definition != general && value.type == Type::path)
    note_case(job, definition->name.span.comment().empty() ? piece.name.span : definition->name.span, kind,
              context);
  return value;
}

// A word or a player has no value that stands for none.
std::optional<Value> blank(Job& job, const Value& like) {
  if (like.type == Type::word || like.type == Type::player) return std::nullopt;
  return like.type == Type::piece ? of(Type::piece, job.terms.number(-1)) : nothing_like(job, like);
}

}  // namespace

const Term* kind_at(Job& job, const Term* cells, const Span& span) {
  Terms& terms = job.terms;
  const Term* at = terms.first(cells);
  if (!at->is_constant()) job.game.sole_reads[at] = span;
  const Term* found = terms.number(-1);
  for (auto kind = static_cast<int>(job.description.pieces.size()); kind-- > 0;)
    found = terms.choice(terms.any(terms.intersect(at, terms.some_cells(model::OfKind{kind}))),
                         terms.number(kind), found);
  return found;
}

Value property(Job& job, const ast::Call& use, const Context& context) {
  const Value subject = evaluate(job, use.arguments[0], context);
  const bool is_cell = subject.type == Type::cells || subject.type == Type::places;
  if (is_cell) need_play(job, use.span, context);
  const Term* kind = is_cell ? kind_at(job, cells(job, subject), use.span) : term(job, subject, Type::piece);
  const std::vector<const Symbol*> pieces = job.symbols.all<ast::Piece>();
  std::vector<std::pair<const Term*, Value>> arms;
  const Symbol* lacking = nullptr;
  std::vector<const Symbol*> bare;
  for (std::int64_t index = 0; index < std::ssize(pieces); ++index) {
    const Term* is_this = job.terms.equal(kind, index);
    if (is_this->is_nothing()) continue;
    if (std::optional<Value> value =
            property_of(job, *pieces[index], use, kind, context.given(is_this, true))) {
      arms.emplace_back(is_this, std::move(*value));
    } else {
      lacking = pieces[index];
      if (lacking->properties.empty() && !is_ruled_out(job.game, context.premises.get(), kind, index))
        bare.push_back(lacking);
    }
  }
  // A variant's new piece that cannot move is more likely forgotten than meant.
  for (const Symbol* piece : bare) {
    if (!arms.empty() && arms[0].second.type == Type::path && piece->name.span.source != use.span.source)
      job.report.warn("missing-case", piece->name.span,
                      tr("`{}` has no `{}`", piece->name.text, use.name.text),
                      tr("add `with {} = PATH`, or `here[nowhere]` for none", use.name.text));
  }
  std::optional<Value> result;
  if (lacking != nullptr || kind->range.low < 0) {
    std::optional<Value> example = arms.empty() ? std::nullopt : std::optional(arms[0].second);
    for (auto piece = pieces.begin(); !example && piece != pieces.end(); ++piece)
      example = property_of(job, **piece, use, nullptr, context);
    if (example) result = blank(job, *example);
  }
  if (!result && (lacking != nullptr || arms.empty())) {
    job.report.fail(
        "missing-case", use.span,
        tr("`{}` has no `{}`", lacking != nullptr ? lacking->name.text : "nothing", use.name.text),
        tr("give it one, or give one to all the rest with `define {}(kind) = …`", use.name.text));
  }
  std::vector<Range> kinds;
  if (result && result->type == Type::piece) kinds.push_back(result->term->range);
  for (auto arm = arms.rbegin(); arm != arms.rend(); ++arm) {
    result = result ? choice(job, arm->first, arm->second, *result) : arm->second;
    if (arm->second.type == Type::piece) kinds.push_back(arm->second.term->range);
  }
  if (result->type == Type::piece) job.draft.property_values.try_emplace(result->term, kinds);
  return *result;
}

}  // namespace gamec::elaborate
