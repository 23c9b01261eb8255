#pragma once

#include "repl/session.h"

namespace gamec::repl {

// The REPL for people, on standard input and output, until `:quit` or the end of input.
void play_in_terminal(Session& session, bool colour);

}  // namespace gamec::repl
