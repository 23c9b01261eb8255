// JSON for output. It keeps the JSON library, which is slow to compile, to one file.
#pragma once

#include <concepts>
#include <cstddef>
#include <string>
#include <utility>
#include <vector>

namespace gamec::cli {

class Json {
 public:
  using Members = std::vector<std::pair<std::string, Json>>;

  Json() = default;  // null
  Json(const std::string& text);
  Json(const char* text) : Json(std::string(text)) {}
  Json(bool flag) : text_(flag ? "true" : "false") {}
  Json(double number);
  template <std::integral Number>
  Json(Number number) : text_(std::to_string(number)) {}
  // An array.
  template <typename Item>
  Json(const std::vector<Item>& items) : text_("[") {
    for (const Item& item : items) text_ += (text_.size() > 1 ? ", " : "") + Json(item).text();
    text_ += "]";
  }

  static Json object(const Members& members);

  // On one line, with members in the order given.
  [[nodiscard]] const std::string& text() const { return text_; }

 private:
  std::string text_ = "null";
};

}  // namespace gamec::cli
