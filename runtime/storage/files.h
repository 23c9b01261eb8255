// Reading and writing whole files, so that nothing is lost. Failures throw game::Error.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <system_error>

namespace gamec::storage {

inline constexpr std::uintmax_t largest_text_file = std::uintmax_t{16} << 20;

// The text of a regular file of at most 16 MB, as UTF-8 without a byte order mark. UTF-16 is converted.
std::string read_text_file(const std::filesystem::path& path);

// The same for a file that other programs write in the encodings of their own countries.
std::string read_foreign_text_file(const std::filesystem::path& path);

// The open file that a name such as `-`, /dev/stdout or /dev/fd/3 stands for.
std::optional<int> descriptor_named(const std::filesystem::path& path);

// True if writing would take the place of something: not for a new name, an empty file, a device, a pipe or
// a descriptor.
bool would_replace(const std::filesystem::path& path);

// Whatever happens, the file holds either its old content or all of the new. It keeps its owner and its
// permissions, and a symbolic link is followed. A device, a pipe or a descriptor is written to as it is.
void write_file(const std::filesystem::path& path, std::string_view content);

// Throws if writing would replace a file that is not of this `kind`, such as "a saved game".
void require_replaceable(const std::filesystem::path& path, bool (*is_of_kind)(std::string_view bytes),
                         const std::string& kind);
// For a kind of text that starts with `signature`.
void require_replaceable(const std::filesystem::path& path, std::string_view signature,
                         const std::string& kind);

// What the system says went wrong, which it would say in English whatever the language.
std::string reason_of(std::error_code problem);
std::string reason_of(int error_number);

}  // namespace gamec::storage
