// Reading and writing whole files, so that nothing is lost. Failures throw Error.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

namespace gamec::game {

// The text of a regular file of at most 16 MB, as UTF-8 without a byte order mark. UTF-16 is converted.
std::string read_text_file(const std::filesystem::path& path);

// Whatever happens, the file holds either its old content or all of the new. It keeps its permissions, and
// a symbolic link is followed. A device or a pipe is written to as it is.
void write_file(const std::filesystem::path& path, std::string_view content);

// Throws if a file is there that has content and does not start with `signature`. `kind` is "a saved game".
void require_replaceable(const std::filesystem::path& path, std::string_view signature,
                         const std::string& kind);

}  // namespace gamec::game
