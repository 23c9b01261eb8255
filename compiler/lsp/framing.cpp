#include "lsp/framing.h"

#include <algorithm>
#include <utility>

#include "game/text.h"

namespace gamec::lsp {
namespace {

constexpr std::string_view field = "content-length:";
constexpr std::size_t most_header_bytes = 1024;
constexpr std::int64_t most_skipped_bytes = std::int64_t{1} << 30;  // a greater length is taken for a mistake

std::size_t find_field(std::string_view text) {
  const auto lower = [](char byte) { return std::tolower(static_cast<unsigned char>(byte)); };
  return std::ranges::search(text, field, {}, lower).begin() - text.begin();
}

}  // namespace

std::string framed(const std::string& body) {
  return "Content-Length: " + std::to_string(body.size()) + "\r\n\r\n" + body;
}

void Unframer::add(std::string_view bytes) { bytes_.erase(0, std::exchange(taken_, 0)).append(bytes); }

std::optional<std::string> Unframer::take() {
  while (!length_) {
    const std::size_t skipped = std::min(unwanted_, bytes_.size() - taken_);
    taken_ += skipped;
    unwanted_ -= skipped;
    const std::string_view rest = std::string_view(bytes_).substr(taken_);
    const std::size_t start = find_field(rest);
    taken_ += start < rest.size() ? start : rest.size() - std::min(rest.size(), field.size());
    if (start == rest.size()) return std::nullopt;
    const std::string_view header = rest.substr(start + field.size(), most_header_bytes);
    const std::size_t end = std::min(header.find("\n\r\n"), header.find("\n\n"));
    if (end == std::string_view::npos && header.size() < most_header_bytes) return std::nullopt;
    taken_ += field.size();
    const auto length = game::whole_number(game::trimmed(header.substr(0, header.find_first_of("\r\n"))));
    if (end == std::string_view::npos || !length || *length < 0 || *length > most_skipped_bytes) return "";
    taken_ += header.find('\n', end + 1) + 1;
    if (std::cmp_greater(*length, most_message_bytes)) {
      unwanted_ = *length;
      return "";
    }
    length_ = *length;
  }
  if (bytes_.size() - taken_ < *length_) return std::nullopt;
  std::string body = bytes_.substr(taken_, *length_);
  taken_ += body.size();
  length_.reset();
  return body;
}

}  // namespace gamec::lsp
