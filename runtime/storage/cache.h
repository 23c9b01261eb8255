// Texts that are kept between runs only to save time. Losing one does no harm, so nothing here throws.
#pragma once

#include <string>

namespace gamec::storage {

// Empty if there is none. A name is that of a file, without a folder.
std::string read_cached(const std::string& name);

// False if it could not. Only the latest few dozen are kept.
bool write_cached(const std::string& name, const std::string& text);

}  // namespace gamec::storage
