// A game's options, as a protocol's client sets them.
#pragma once

#include "session/rules.h"

namespace gamec::protocol {

// The same rules with these options changed. Throws game::Error.
inline session::Rules with_options(const session::Compile& compile, const session::Rules& rules,
                                   const game::Options& changes) {
  session::Source source = rules.source;
  source.options = game::overridden(source.options, changes);
  return compile(source);
}

}  // namespace gamec::protocol
