#pragma once

#include "repl/session.h"

namespace gamec::cli {

// The REPL for programs: one line of JSON at the start, and one for each line of standard input.
void play_in_json(repl::Session& session);

}  // namespace gamec::cli
