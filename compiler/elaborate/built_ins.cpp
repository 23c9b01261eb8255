#include "elaborate/built_ins.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

BuiltIn extreme(std::string_view name, std::string_view doc, Operator operation) {
  return {{name, translatable("number, number"), doc}, [operation](const Call& call) {
            const Term* a = term(call.job, call.arguments[0], Type::number);
            return of(Type::number,
                      call.terms().arithmetic(operation, a, term(call.job, call.arguments[1], Type::number)));
          }};
}

bool is_list(const Value& value) {
  return value.type == Type::list || value.type == Type::cases || value.type == Type::directions;
}

Value count(const Call& call) {
  const Value& counted = call.arguments[0];
  return of(Type::number,
            is_list(counted) ? total(call.job, counted, true) : call.terms().count(call.cells(0)));
}

Value sum(const Call& call) {
  if (!is_list(call.arguments[0]))
    fail_type(call.job, call.arguments[0], tr("a list of numbers, such as `every … give …` makes,"));
  return of(Type::number, total(call.job, call.arguments[0], false));
}

std::vector<BuiltIn> all_built_ins() {
  std::vector<BuiltIn> all = {
      {{"true", "", translatable("the condition that holds")},
       [](const Call& call) { return of(Type::flag, call.terms().flag(true)); }},
      {{"false", "", translatable("the condition that fails")},
       [](const Call& call) { return of(Type::flag, call.terms().flag(false)); }},
      extreme("min", translatable("the lesser of two numbers"), Operator::least),
      extreme("max", translatable("the greater of two numbers"), Operator::greatest),
      {{"count", translatable("cells"), translatable("how many cells a set has, or members a list")}, count},
      {{"sum", translatable("numbers"), translatable("what a list of numbers adds up to")}, sum}};
  for (const auto& more : {built_ins_that_make_boards(), built_ins_of_the_board(), built_ins_of_play(),
                           built_ins_of_order(), built_ins_of_shapes(), built_ins_of_stacks()})
    all.insert(all.end(), more.begin(), more.end());
  std::ranges::sort(all, {}, [](const BuiltIn& one) { return one.signature.name; });
  return all;
}

}  // namespace

const std::vector<BuiltIn>& built_ins() {
  static const std::vector<BuiltIn> all = all_built_ins();
  return all;
}

std::span<const resolve::BuiltIn> built_in_signatures() {
  static const std::vector<resolve::BuiltIn> all = [] {
    std::vector<resolve::BuiltIn> signatures;
    for (const BuiltIn& one : built_ins()) signatures.push_back(one.signature);
    return signatures;
  }();
  return all;
}

}  // namespace gamec::elaborate
