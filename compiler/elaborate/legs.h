// Legs, their items, and `through`. An item is a path whose steps have no direction yet.
#pragma once

#include "elaborate/job.h"

namespace gamec::elaborate {

const Path* aimed(Job& job, const Path* items, int direction);
Value quantified(Job& job, const ast::Quantified& written, const Context& context);
Value counted(Job& job, const ast::Counted& written, const Context& context);
Value leg(Job& job, const ast::Leg& written, const Span& span, const Context& context);
Value through(Job& job, const Term* wanted, const Value& legs);

}  // namespace gamec::elaborate
