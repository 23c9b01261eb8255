// The requests that ask about a file and change nothing.
#pragma once

#include "lsp/desk.h"

namespace gamec::lsp {

inline constexpr const char* run_tests_command = "gamec.runTests";

struct Client {
  bool reads_markdown = false;
  bool nests_symbols = false;
};

// Nothing for a method that is not one of them. The open files must have been checked.
std::optional<Value> answer(const std::string& method, const Value& parameters, Desk& desk,
                            const Client& client);

Value capabilities();

// As it is shown in the file at `path`, which may be a variant of the one that has the mistake.
Value diagnostic_in(const std::string& path, const Diagnostic& diagnostic, Desk& desk);

}  // namespace gamec::lsp
