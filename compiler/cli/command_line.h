#pragma once

namespace gamec::cli {

// Runs the command that the arguments name, and returns the exit status.
int run(int argc, const char* const* argv);

}  // namespace gamec::cli
