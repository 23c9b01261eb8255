#pragma once

#include <string>

#include "abi/description.h"

namespace gamec::session {

// A game's names, its rules in words, how far it can be trusted, its options and its sources.
std::string overview(const abi::Description& description, int width);

// What a fidelity label tells a reader; empty for an unknown label.
std::string fidelity_meaning(const std::string& label);
std::string fidelity_called(const std::string& label);

// A folder of the library, as a heading.
std::string family_called(const std::string& family);

}  // namespace gamec::session
