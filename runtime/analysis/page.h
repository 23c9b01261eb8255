// An analysis as one HTML page that needs no script and no other file.
#pragma once

#include <cstdint>
#include <filesystem>
#include <vector>

#include "analysis/survey.h"

namespace gamec::analysis {

// Throws game::Error if something other than such a page is there, or if its folder is missing.
void require_page_replaceable(const std::filesystem::path& path);

void write_page(const std::filesystem::path& path, const std::vector<Variant>& variants, std::uint64_t seed);

}  // namespace gamec::analysis
