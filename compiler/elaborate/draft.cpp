#include "elaborate/draft.h"

namespace gamec::elaborate {

int Draft::word(const std::string& text) {
  const auto [found, is_new] = words_.emplace(text, static_cast<int>(words_.size()));
  if (is_new) game.description.words.push_back(text);
  return found->second;
}

int Draft::rule(const resolve::Symbol& symbol) {
  const auto [found, is_new] = rules_.emplace(&symbol, static_cast<int>(game.rules.size()));
  if (is_new) game.rules.push_back({symbol.name.text, symbol.name.span});
  return found->second;
}

int Draft::add_local(const std::string& name, model::Sort sort, Range range) {
  game.locals.push_back({name, sort, range});
  return static_cast<int>(game.locals.size()) - 1;
}

int Draft::add_slot(abi::Slot slot) {
  abi::Schema& schema = game.description.schema;
  while (std::ranges::count(schema.slots, slot.name, &abi::Slot::name) > 0) slot.name += '_';
  return schema.declare(std::move(slot));
}

int Draft::fault(const i18n::Message& cause, const Span& span, int rule) {
  const abi::FaultSite site{cause, rule == abi::absent ? "" : game.rules[rule].name, span.short_place()};
  std::vector<abi::FaultSite>& faults = game.description.faults;
  const auto index = std::ranges::find(faults, site) - faults.begin();
  if (index == std::ssize(faults)) faults.push_back(site);
  return static_cast<int>(index);
}

}  // namespace gamec::elaborate
