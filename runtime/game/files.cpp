#include "game/files.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>

#include "game/error.h"
#include "game/text.h"

namespace gamec::game {
namespace {

namespace fs = std::filesystem;

constexpr std::uintmax_t largest_file = std::uintmax_t{16} << 20;

Error cannot(const std::string& verb, const fs::path& path, const std::string& why) {
  return Error("cannot " + verb + " " + printable(path.string()) + ": " + why);
}

std::string from_utf16(std::string_view bytes, bool big_endian) {
  const auto unit = [&](std::size_t at) -> char32_t {
    return static_cast<unsigned char>(bytes[at + (big_endian ? 0 : 1)]) << 8 |
           static_cast<unsigned char>(bytes[at + (big_endian ? 1 : 0)]);
  };
  std::string text;
  for (std::size_t at = 0; at + 1 < bytes.size(); at += 2) {
    char32_t character = unit(at);
    if ((character & 0xfc00) == 0xd800 && at + 3 < bytes.size() && (unit(at + 2) & 0xfc00) == 0xdc00) {
      at += 2;
      character = 0x10000 + ((character & 0x3ff) << 10 | (unit(at) & 0x3ff));
    }
    append_character(text, character);
  }
  if (bytes.size() % 2 != 0) append_character(text, bad_character);
  return text;
}

// Closes the file. Returns 0 or the errno of the first failure.
int write_and_close(int file, std::string_view content, bool sync) {
  int failure = 0;
  while (failure == 0 && !content.empty()) {
    const ssize_t written = ::write(file, content.data(), content.size());
    if (written >= 0) content.remove_prefix(written);
    if (written < 0 && errno != EINTR) failure = errno;
  }
  if (failure == 0 && sync && ::fsync(file) != 0) failure = errno;
  if (::close(file) != 0 && failure == 0) failure = errno;
  return failure;
}

int replace_file(const fs::path& path, std::string_view content, const struct stat* old) {
  fs::path draft;
  int file = -1;
  for (int attempt = 0; file < 0; ++attempt) {
    draft = path.parent_path() / (".gamec-" + std::to_string(::getpid()) + "-" + std::to_string(attempt));
    file = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
    if (file < 0 && errno != EEXIST) return errno;
  }
  if (old != nullptr) ::fchmod(file, old->st_mode & 0777);
  int failure = write_and_close(file, content, true);
  if (failure == 0 && ::rename(draft.c_str(), path.c_str()) != 0) failure = errno;
  if (failure != 0) ::unlink(draft.c_str());
  return failure;
}

}  // namespace

std::string read_text_file(const fs::path& path) {
  std::error_code problem;
  const fs::file_status status = fs::status(path, problem);
  if (problem) throw cannot("read", path, problem.message());
  if (!fs::is_regular_file(status)) throw cannot("read", path, "it is not a regular file");
  const std::uintmax_t size = fs::file_size(path, problem);
  if (size > largest_file) throw cannot("read", path, "it is larger than 16 MB");

  std::string text(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(text.data(), std::ssize(text))) {
    throw cannot("read", path, std::generic_category().message(errno));
  }
  const bool big_endian = text.starts_with("\xfe\xff") || (size > 1 && text[0] == '\0' && text[1] != '\0');
  const bool little_endian = text.starts_with("\xff\xfe") || (size > 1 && text[0] != '\0' && text[1] == '\0');
  if (big_endian || little_endian) text = from_utf16(text, big_endian);
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

void require_replaceable(const fs::path& path, std::string_view signature, const std::string& kind) {
  std::error_code problem;
  if (!fs::is_regular_file(path, problem)) return;
  if (fs::file_size(path, problem) <= largest_file) {
    const std::string text = read_text_file(path);
    if (text.empty() || trimmed(text).starts_with(signature)) return;
  }
  throw cannot("write", path, "a file of that name exists and is not " + kind);
}

void write_file(const fs::path& path, std::string_view content) {
  struct stat old{};
  int failure = 0;
  if (::stat(path.c_str(), &old) != 0) {
    failure = replace_file(path, content, nullptr);
  } else if (S_ISREG(old.st_mode)) {
    std::error_code problem;
    const fs::path target = fs::canonical(path, problem);
    failure = ::access(path.c_str(), W_OK) != 0 ? errno : problem.value();
    if (failure == 0) failure = replace_file(target, content, &old);
  } else {
    const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
    failure = file < 0 ? errno : write_and_close(file, content, false);
  }
  if (failure != 0) throw cannot("write", path, std::generic_category().message(failure));
}

}  // namespace gamec::game
