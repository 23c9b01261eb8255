// Adds the model's statements to a block.
#pragma once

#include "elaborate/job.h"

namespace gamec::elaborate {

// For one statement of the rule file, which may become several.
struct Emitter {
  Job& job;
  model::Block& out;
  Span span;
  const Context& context;

  [[nodiscard]] Emitter into(model::Block& other) const { return {job, other, span, context}; }
  [[nodiscard]] Emitter at(const Span& other) const { return {job, out, other, context}; }

  void add(model::Statement::Form form, int fault = abi::absent) const;
  void effect(decltype(model::Effect::form) form, int fault = abi::absent) const {
    add(model::Effect{form}, fault);
  }

  // A local of its own for a value as it is now. Returns the term that reads it.
  [[nodiscard]] const Term* keep(const Term* value, Range range, const std::string& name = {}) const;

  // Writes nothing for a condition that never holds, and no branch for one that always does.
  void guarded(const Term* condition, const std::function<void(model::Block&)>& body) const;

  // A fault in play, in these words.
  void fault_if(const Term* condition, const i18n::Message& cause) const;

  // `loop` is where a number of passes that is too large is reported.
  void repeat(model::Repeat repeat, const Span& loop, int fault = abi::absent) const;
  void for_each_cell(const Term* cells, const Span& loop,
                     const std::function<void(const Term* cell, model::Block&)>& body) const;
};

// Lets `write` add statements after each one of a block, however deep.
void after_each(const Emitter& emit, model::Block& block,
                const std::function<void(const model::Statement&, const Emitter&)>& write);

// Adds statements after each choice of a cell or a shape, at any depth.
void after_each_cell(const Emitter& emit, model::Block& block,
                     const std::function<void(const Emitter&, const Term* chosen)>& write);

}  // namespace gamec::elaborate
