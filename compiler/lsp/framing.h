// The base protocol: each message has a header that gives its length.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>

namespace gamec::lsp {

inline constexpr std::size_t most_message_bytes = std::size_t{64} << 20;

std::string framed(const std::string& body);

// Skips whatever is not a header, so that one bad message does not take the next ones with it.
class Unframer {
 public:
  void add(std::string_view bytes);

  // The next whole body. One that is too long is dropped as it comes, and given as empty.
  std::optional<std::string> take();

 private:
  std::string bytes_;
  std::size_t taken_ = 0;
  std::size_t unwanted_ = 0;
  std::optional<std::size_t> length_;  // once its header has been taken
};

}  // namespace gamec::lsp
