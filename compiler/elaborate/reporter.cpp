#include "elaborate/reporter.h"

#include "base/limits.h"
#include "i18n/tr.h"

namespace gamec::elaborate {

bool attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const Abandoned&) {
    return false;
  }
}

void Reporter::fail(Diagnostic error) {
  diagnostics.add(traced(std::move(error)));
  throw Abandoned();
}

void Reporter::fail(std::string code, Span span, std::string message, std::string hint) {
  fail({Severity::error, std::move(code), span, std::move(message), std::move(hint)});
}

void Reporter::error(std::string code, Span span, std::string message, std::string hint) {
  diagnostics.add(traced({Severity::error, std::move(code), span, std::move(message), std::move(hint)}));
}

void Reporter::warn(std::string code, Span span, std::string message, std::string hint) {
  if (span.source != title_.source) return;
  diagnostics.add(traced({Severity::warning, std::move(code), span, std::move(message), std::move(hint)}));
}

Diagnostic Reporter::traced(Diagnostic diagnostic) const {
  constexpr std::size_t most_notes = 4;
  for (auto step = expansions_.rbegin(); step != expansions_.rend(); ++step) {
    const auto& [symbol, use] = *step;
    if (use.source == nullptr || use == symbol->name.span || diagnostic.span.source == nullptr) continue;
    if (diagnostic.span.source->is_prelude) {
      // The author cannot mend the prelude, so the error goes to the call.
      diagnostic.notes = {{diagnostic.span, tr("in `{}`, from the prelude", symbol->name.text)}};
      diagnostic.span = use;
    } else if (diagnostic.notes.size() < most_notes && !use.source->is_prelude) {
      diagnostic.notes.push_back({use, tr("`{}` is used here", symbol->name.text)});
    }
  }
  if (diagnostic.span.source != nullptr && diagnostic.span.source != title_.source && !is_query_) {
    diagnostic.notes.push_back({title_, tr("this game includes that rule")});
  }
  return diagnostic;
}

Reporter::Expansion::Expansion(Reporter& reporter, const resolve::Symbol& symbol, const Span& use)
    : reporter_(reporter) {
  auto& open = reporter.expansions_;
  const auto again = std::ranges::find(open, &symbol, &std::pair<const resolve::Symbol*, Span>::first);
  if (again != open.end()) {
    std::string circle;
    Span earliest = use;  // so that the error is the same whichever member is entered first
    for (auto step = again; step != open.end(); ++step) {
      circle += step->first->name.text + " → ";
      if (step != again && step->second.source == earliest.source)
        earliest = std::min(earliest, step->second);
    }
    reporter.diagnostics.error("cycle", earliest,
                               tr("`{}` depends on itself: {}{}", symbol.name.text, circle, symbol.name.text),
                               tr("every rule must end; use `some` in a path, or `repeat`"));
    throw Abandoned();
  }
  if (std::ssize(open) > limits::call_depth / 2) {
    reporter.fail("too-deep", use,
                  tr("definitions are nested more than {} deep here", limits::call_depth / 2));
  }
  open.emplace_back(&symbol, use);
}

}  // namespace gamec::elaborate
