// What the parts of the elaborator work on and with, for one game or one query.
#pragma once

#include "elaborate/budget.h"
#include "elaborate/context.h"
#include "elaborate/draft.h"
#include "elaborate/elaborate.h"

namespace gamec::elaborate {

using resolve::Space;
using resolve::Symbol;

struct Job {
  // `more` holds the names of a query.
  Job(const resolve::Symbols& symbols, Draft& draft, Diagnostics& diagnostics, Settings settings = {},
      resolve::References more = {})
      : symbols(symbols),
        more(std::move(more)),
        settings(std::move(settings)),
        draft(draft),
        report(diagnostics, symbols.title, draft.is_finished) {}

  const resolve::Symbols& symbols;
  const resolve::References more;
  const Settings settings;
  Draft& draft;
  model::Game& game = draft.game;
  abi::Description& description = game.description;
  Reporter report;
  Terms terms{game};
  Budget budget{report, terms};
  std::map<Span, std::optional<Diagnostic>>
      idle_legs;  // a warning, until some use of the leg leads somewhere

  std::function<void(const ast::Expression&, const Value&)> watch;  // if set, it sees each one worked out

  // Of the statement that is being written, outside any look ahead.
  struct Cases {
    const Premise* premises = nullptr;  // those that hold for all of it
    int locals = 0;                     // the later ones have no value outside its terms
    int me = 0;
    std::vector<model::Case> found;
  } cases;

  std::map<int, int> deciders;      // by local: who makes a choice that begins a move of its own
  std::set<int> companions;         // the locals of choices that are made together with the one before
  std::map<std::string, int> kept;  // the slots that hold variables between such moves

  [[nodiscard]] const resolve::Use& use(const ast::Name& name) const {
    const auto found = more.uses.find(&name);
    return found != more.uses.end() ? found->second : symbols.references.uses.at(&name);
  }
  [[nodiscard]] bool changes(const ast::Name& variable) const {
    return (more.variables.contains(&variable) ? more : symbols.references).variables.at(&variable).changes;
  }
};

}  // namespace gamec::elaborate
