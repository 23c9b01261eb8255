#include "native/loaded.h"

#include <algorithm>

#include "api/learning.h"
#include "base/render.h"
#include "bundle/numbering.h"
#include "game/text.h"
#include "service/json.h"
#include "service/rules.h"
#include "workbench/leaks.h"

namespace gamec::python {
namespace {

Report report_of(const std::vector<Diagnostic>& diagnostics) {
  return {std::string(game::trimmed(render(diagnostics, false))), service::json_of(in_order(diagnostics))};
}

bundle::ActionStyle style_named(const std::string& name) {
  if (name == "whole") return bundle::ActionStyle::whole;
  return name == "parts" ? bundle::ActionStyle::parts : bundle::ActionStyle::automatic;
}

}  // namespace

Loaded::Loaded(const driver::Request& request)
    : program_(driver::Program::load(request, diagnostics_)), warnings_(report_of(diagnostics_.all())) {
  if (program_ == nullptr) throw RulesError{warnings_};
  rules_ = service::rules_of({request.game, request.options}, program_, {});
}

bool Loaded::sets_move_limit() const {
  return std::ranges::count(rules_.source.options, "move_limit", &game::Options::value_type::first) > 0;
}

void Loaded::warm_up() {
  if (is_warm_) return;
  run_long([&](const Stop& stop) {
    try {
      game::Match match(description(), engine());
      if (!stop && description().has_secrets) std::ignore = match.cursor().view(0);
      if (!stop && !match.over()) match.play(game::Move(match.moves().front()));
    } catch (const game::Fault&) {
      return;  // whoever comes there in play is told
    }
  });
  is_warm_ = true;
}

const search::Studies& Loaded::studies_for(const search::Strength& strength, const Stop& stop) {
  const std::scoped_lock lock(mutex_);
  std::unique_ptr<search::Studies>& studies = studies_[strength.study];
  if (studies == nullptr) studies = rules_.studies();
  if (studies->of(strength) == nullptr) studies->prepare(strength, &stop);
  return *studies;
}

void Loaded::refuse_telling_moves() {
  const std::scoped_lock lock(mutex_);
  if (!telling_moves_) {
    const std::size_t known = diagnostics_.all().size();
    workbench::warn_of_leaks(*program_);
    telling_moves_ = diagnostics_.take_after(known);
  }
  if (telling_moves_->empty()) return;
  Report report = report_of(*telling_moves_);
  report.text.insert(
      0, "masks of legal actions would tell a secret; with_actions(allow_leaks=True) accepts that\n");
  throw RulesError{report};
}

Numbered::Numbered(std::shared_ptr<Loaded> game, const std::string& style)
    : loaded(std::move(game)),
      built({loaded->description(), bundle::action_numbering(loaded->program(), style_named(style))},
            loaded->engine()) {}

}  // namespace gamec::python
