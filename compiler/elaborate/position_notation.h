// The fields of a position's text, such as FEN.
#pragma once

#include "elaborate/job.h"

namespace gamec::elaborate {

void add_position_part(Job& job, const ast::Expression& written, abi::PositionNotation& notation);

}  // namespace gamec::elaborate
