// What the compiler knows, each as one line of JSON.
#pragma once

#include <string>
#include <vector>

#include "base/diagnostics.h"
#include "driver/library.h"
#include "workbench/profile.h"

namespace gamec::service {

std::string json_of(const std::vector<Diagnostic>& diagnostics);
std::string json_of(const std::vector<driver::LibraryGame>& games);
std::string json_of(const workbench::Profile& profile);

}  // namespace gamec::service
