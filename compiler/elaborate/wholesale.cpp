#include "elaborate/wholesale.h"

#include "model/free_variables.h"

namespace gamec::elaborate {
namespace {

class Wholesale {
 public:
  Wholesale(Terms& terms, const Term* cell) : terms_(terms), cell_(cell) {}

  bool fits(std::span<const model::Statement> body) {
    return std::ranges::all_of(body, [&](const model::Statement& statement) {
      if (const auto* branch = as<model::Branch>(statement))
        return cells_where(branch->condition) != nullptr && fits(branch->then) && fits(branch->otherwise);
      const auto* put = model::as_effect<model::Put>(statement);
      const auto* removal = model::as_effect<model::Remove>(statement);
      return statement.fault == abi::absent &&
             (put != nullptr ? put->cells == cell_ && !put->is_stacked && put->owner->is_constant() &&
                                   put->kind->is_constant()
                             : removal != nullptr && removal->cells == cell_);
    });
  }

  void write(const Emitter& emit, std::span<const model::Statement> body, const Term* cells) {
    for (model::Statement statement : body) {
      if (const auto* branch = as<model::Branch>(statement)) {
        const Term* chosen =
            emit.keep(terms_.intersect(cells, cells_where(branch->condition)), {0, cells->range.high});
        write(emit, branch->then, chosen);
        write(emit, branch->otherwise, terms_.except(cells, chosen));
        continue;
      }
      auto& effect = std::get<model::Effect>(statement.form).form;
      auto* put = std::get_if<model::Put>(&effect);
      (put != nullptr ? put->cells : std::get<model::Remove>(effect).cells) = cells;
      emit.out.push_back(std::move(statement));
    }
  }

 private:
  // The cells for which a condition holds, or null if it looks beyond the cell.
  const Term* cells_where(const Term* condition) {
    if (condition->is_constant()) return condition->is_true() ? terms_.anywhere() : terms_.cells({});
    if (const auto* logic = as<model::Logic>(*condition))
      return joined(logic->connective, cells_where(logic->left), cells_where(logic->right));
    const auto* any = as<model::Any>(*condition);
    return any != nullptr && lies_within_cell(any->cells) ? for_every_cell(any->cells) : nullptr;
  }

  [[nodiscard]] bool lies_within_cell(const Term* set) const {
    const auto* logic = as<model::Logic>(*set);
    if (logic == nullptr || logic->connective == Connective::unite) return set == cell_;
    return lies_within_cell(logic->left) ||
           (logic->connective == Connective::intersect && lies_within_cell(logic->right));
  }

  const Term* for_every_cell(const Term* set) {
    if (set == cell_) return terms_.anywhere();
    if (const auto* logic = as<model::Logic>(*set))
      return joined(logic->connective, for_every_cell(logic->left), for_every_cell(logic->right));
    const bool is_earlier = is<model::Elsewhen>(*set) &&
                            !model::free_variables(*set).contains(as<model::Variable>(*cell_)->local);
    return is_earlier || is<model::Cells, model::Variable, model::Owned, model::OfKind, model::Occupied>(*set)
               ? set
               : nullptr;
  }

  const Term* joined(Connective connective, const Term* left, const Term* right) {
    return left == nullptr || right == nullptr ? nullptr : terms_.logic(connective, left, right);
  }

  Terms& terms_;
  const Term* cell_;
};

}  // namespace

bool write_wholesale(const Emitter& emit, std::span<const model::Statement> body, const Term* cell,
                     const Term* all) {
  Wholesale wholesale(emit.job.terms, cell);
  if (!is<model::Variable>(*cell) || !wholesale.fits(body)) return false;
  wholesale.write(emit, body, all);
  return true;
}

}  // namespace gamec::elaborate
