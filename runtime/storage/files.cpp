#include "storage/files.h"

#include <fcntl.h>
#include <iconv.h>
#include <linux/limits.h>
#include <sys/stat.h>
#include <sys/xattr.h>
#include <uchardet/uchardet.h>
#include <unistd.h>

#include <cerrno>
#include <climits>
#include <csignal>
#include <cstdio>
#include <fstream>

#include <memory>
#include "game/error.h"
#include "game/text.h"

namespace gamec::storage {
namespace {

namespace fs = std::filesystem;
using game::Error;

constexpr std::uintmax_t largest_output = std::uintmax_t{1} << 30;
constexpr int most_links = 40;

Error cannot_read(const fs::path& path, const std::string& why) {
  return Error(tr("cannot read {}: {}", game::printable(path.string()), why));
}

Error cannot_write(const fs::path& path, const std::string& why) {
  return Error(tr("cannot write {}: {}", game::printable(path.string()), why));
}

// To UTF-8. Nothing if the bytes are not in that encoding; they are then left for their reader to refuse.
std::optional<std::string> converted(std::string bytes, const char* encoding) {
  iconv_t converter = ::iconv_open("UTF-8", encoding);
  if (converter == reinterpret_cast<iconv_t>(-1)) return std::nullopt;
  std::string text(3 * bytes.size(), '\0');
  char* from = bytes.data();
  char* to = text.data();
  std::size_t unread = bytes.size();
  std::size_t room = text.size();
  ::iconv(converter, &from, &unread, &to, &room);
  ::iconv_close(converter);
  return unread == 0 ? std::optional(text.substr(0, text.size() - room)) : std::nullopt;
}

Error of_another_kind(const fs::path& path, const std::string& kind) {
  return cannot_write(path, tr("a file of that name exists and is not {}", kind));
}

std::string read_bytes(const fs::path& path, std::uintmax_t size) {
  std::string bytes(size, '\0');
  if (!std::ifstream(path, std::ios::binary).read(bytes.data(), std::ssize(bytes))) {
    throw cannot_read(path, reason_of(errno));
  }
  return bytes;
}

bool is_descriptor(const fs::path& path) {
  std::error_code ignored;
  return fs::equivalent(path.has_parent_path() ? path.parent_path() : ".", "/proc/self/fd", ignored);
}

// Where links lead, even if nothing is there yet. A descriptor is not followed to the file behind it.
fs::path destination(fs::path path) {
  std::error_code ignored;
  for (int links = 0; links < most_links && fs::is_symlink(path, ignored) && !is_descriptor(path); ++links)
    path = path.parent_path() / fs::read_symlink(path, ignored);
  return path;
}

// This and the next functions return 0, or the errno of the first failure.
int write_all(int file, std::string_view content) {
  while (!content.empty()) {
    const ssize_t written = ::write(file, content.data(), content.size());
    if (written >= 0) content.remove_prefix(written);
    if (written < 0 && errno != EINTR) return errno;
  }
  return 0;
}

int write_and_close(int file, std::string_view content, bool is_regular) {
  int failure = write_all(file, content);
  if (failure == 0 && is_regular && (::ftruncate(file, std::ssize(content)) != 0 || ::fsync(file) != 0))
    failure = errno;
  if (::close(file) != 0 && failure == 0) failure = errno;
  return failure;
}

// The room is claimed first, so that a full disk spoils nothing.
int overwrite(const fs::path& path, std::string_view content) {
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  if (file < 0) return errno;
  const int failure = content.empty() ? 0 : ::posix_fallocate(file, 0, std::ssize(content));
  if (failure == 0) return write_and_close(file, content, true);
  ::close(file);
  return failure;
}

// False if this user may not give a file to that owner.
bool copy_access(const fs::path& from, const struct stat& old, int file) {
  if (::fchown(file, old.st_uid, old.st_gid) != 0) return false;
  const char* const list = "system.posix_acl_access";
  std::string rights(XATTR_SIZE_MAX, '\0');
  const ssize_t size = ::getxattr(from.c_str(), list, rights.data(), rights.size());
  if (size > 0 && ::fsetxattr(file, list, rights.data(), size, 0) != 0) return false;
  ::fchmod(file, old.st_mode & 0777);
  return true;
}

int replace_file(const fs::path& path, std::string_view content, const struct stat* old) {
  fs::path draft;
  int file = -1;
  for (int attempt = 0; file < 0; ++attempt) {
    draft = path.parent_path() / (".gamec-" + std::to_string(::getpid()) + "-" + std::to_string(attempt));
    file = ::open(draft.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, old == nullptr ? 0666 : 0600);
    if (file < 0 && errno != EEXIST) return errno;
  }
  const bool can_stand_in = old == nullptr || copy_access(path, *old, file);
  int failure = write_and_close(file, content, true);
  // Someone else's file stays theirs only if it is written in place. After a crash the draft has it all.
  if (failure == 0 && !can_stand_in) failure = overwrite(path, content);
  if (failure == 0 && can_stand_in && ::rename(draft.c_str(), path.c_str()) != 0) failure = errno;
  if (failure != 0 || !can_stand_in) ::unlink(draft.c_str());
  return failure;
}

// A signal waits until no draft is left lying about.
int replace_undisturbed(const fs::path& path, std::string_view content, const struct stat* old) {
  sigset_t held;
  sigset_t before;
  sigemptyset(&held);
  for (const int signal : {SIGINT, SIGTERM, SIGHUP, SIGQUIT}) sigaddset(&held, signal);
  pthread_sigmask(SIG_BLOCK, &held, &before);
  const int failure = replace_file(path, content, old);
  pthread_sigmask(SIG_SETMASK, &before, nullptr);
  return failure;
}

int write_to(const fs::path& path, std::string_view content) {
  if (const std::optional<int> descriptor = descriptor_named(path)) {
    std::fflush(stdout);
    return write_all(*descriptor, content);
  }
  struct stat old{};
  if (::stat(path.c_str(), &old) != 0)
    return errno == ENOENT ? replace_undisturbed(destination(path), content, nullptr) : errno;
  if (S_ISREG(old.st_mode))
    return ::access(path.c_str(), W_OK) != 0 ? errno : replace_undisturbed(destination(path), content, &old);
  const int file = ::open(path.c_str(), O_WRONLY | O_CLOEXEC);
  return file < 0 ? errno : write_and_close(file, content, false);
}

}  // namespace

std::string read_text_file(const fs::path& path) {
  std::error_code problem;
  const fs::file_status status = fs::status(path, problem);
  if (problem) throw cannot_read(path, reason_of(problem));
  if (!fs::is_regular_file(status)) throw cannot_read(path, tr("it is not a regular file"));
  const std::uintmax_t size = fs::file_size(path, problem);
  if (size > largest_text_file) throw cannot_read(path, tr("it is larger than 16 MB"));

  std::string text = read_bytes(path, size);
  const bool big_endian = text.starts_with("\xfe\xff") || (size > 1 && text[0] == '\0' && text[1] != '\0');
  const bool little_endian = text.starts_with("\xff\xfe") || (size > 1 && text[0] != '\0' && text[1] == '\0');
  if (big_endian || little_endian)
    text = converted(text, big_endian ? "UTF-16BE" : "UTF-16LE").value_or(text);
  return text.starts_with("\xef\xbb\xbf") ? text.substr(3) : text;
}

std::string read_foreign_text_file(const fs::path& path) {
  const std::string bytes = read_text_file(path);
  if (converted(bytes, "UTF-8")) return bytes;
  const std::unique_ptr<uchardet, void (*)(uchardet_t)> detector(uchardet_new(), uchardet_delete);
  uchardet_handle_data(detector.get(), bytes.data(), bytes.size());
  uchardet_data_end(detector.get());
  return converted(bytes, uchardet_get_charset(detector.get())).value_or(bytes);
}

std::optional<int> descriptor_named(const fs::path& path) {
  if (path == "-") return STDOUT_FILENO;
  const fs::path end = destination(path);
  const std::optional<std::int64_t> number = game::whole_number(end.filename().string());
  if (!number || *number > INT_MAX || !is_descriptor(end)) return std::nullopt;
  return static_cast<int>(*number);
}

bool would_replace(const fs::path& path) {
  std::error_code ignored;
  return !descriptor_named(path) && fs::is_regular_file(path, ignored) && fs::file_size(path, ignored) > 0;
}

void require_replaceable(const fs::path& path, bool (*is_of_kind)(std::string_view bytes),
                         const std::string& kind) {
  if (!would_replace(path)) return;
  std::error_code ignored;
  const std::uintmax_t size = fs::file_size(path, ignored);
  if (size > largest_output || !is_of_kind(read_bytes(path, size))) throw of_another_kind(path, kind);
}

void require_replaceable(const fs::path& path, std::string_view signature, const std::string& kind) {
  if (!would_replace(path)) return;
  std::error_code ignored;
  if (fs::file_size(path, ignored) > largest_text_file ||
      !game::trimmed(read_text_file(path)).starts_with(signature))
    throw of_another_kind(path, kind);
}

void write_file(const fs::path& path, std::string_view content) {
  if (const int failure = write_to(path, content)) throw cannot_write(path, reason_of(failure));
}

std::string reason_of(std::error_code problem) {
  switch (problem.value()) {
    case EPERM: return tr("Operation not permitted");
    case ENOENT: return tr("No such file or directory");
    case EIO: return tr("Input/output error");
    case EBADF: return tr("Bad file descriptor");
    case ENOMEM: return tr("Cannot allocate memory");
    case EACCES: return tr("Permission denied");
    case EEXIST: return tr("File exists");
    case ENOTDIR: return tr("Not a directory");
    case EISDIR: return tr("Is a directory");
    case EINVAL: return tr("Invalid argument");
    case EMFILE: return tr("Too many open files");
    case EFBIG: return tr("File too large");
    case ENOSPC: return tr("No space left on device");
    case EROFS: return tr("Read-only file system");
    case EPIPE: return tr("Broken pipe");
    case ENAMETOOLONG: return tr("File name too long");
    case ELOOP: return tr("Too many levels of symbolic links");
    case EDQUOT: return tr("Disk quota exceeded");
    default: return problem.message();
  }
}

std::string reason_of(int error_number) { return reason_of({error_number, std::generic_category()}); }

}  // namespace gamec::storage
