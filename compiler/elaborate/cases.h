// The expressions that choose between results: `if` and `match`. What an option rules out is not written out.
#pragma once

#include "elaborate/job.h"

namespace gamec::elaborate {

// Keeps an arm that has a comment, for the refusal of the statement that it is part of.
// `kind` is the piece that it was picked for, if it was picked for one.
void note_case(Job& job, const Span& span, const Term* kind, const Context& context);

Value conditional(Job& job, const ast::Conditional& written, const Context& context);
Value matching(Job& job, const ast::Match& written, const Context& context);

}  // namespace gamec::elaborate
