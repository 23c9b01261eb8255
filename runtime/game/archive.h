// Plain data as bytes that mean the same on any machine. They are read only by a runtime that was built with
// the program that wrote them, so they are trusted, and the format is no promise.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <string_view>
#include <utility>
#include <variant>
#include <vector>

#include "game/members.h"

namespace gamec::game {

// Specialise it for a type that is to be stored as another: `static Plain plain(const Value&)`, and
// `static Value restored(Plain)`.
template <typename Value>
struct StoredAs {};

template <typename Value>
concept IsStoredAsAnother = requires { &StoredAs<Value>::plain; };

// What a pointer leads to is stored once, where it is first met.
class Packer {
 public:
  template <typename... Values>
  void operator()(const Values&... values) {
    (put(values), ...);
  }

  std::string bytes;

 private:
  void put_number(std::uint64_t number) {
    for (; number >= 0x80; number >>= 7) bytes += static_cast<char>(number | 0x80);
    bytes += static_cast<char>(number);
  }

  void put(const std::string& text) {
    put_number(text.size());
    bytes += text;
  }

  template <typename First, typename Second>
  void put(const std::pair<First, Second>& pair) {
    (*this)(pair.first, pair.second);
  }

  template <typename... Forms>
  void put(const std::variant<Forms...>& variant) {
    put_number(variant.index());
    std::visit(*this, variant);
  }

  template <typename Value>
  void put(const Value& value) {
    if constexpr (IsStoredAsAnother<Value>) {
      put(StoredAs<Value>::plain(value));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      put_number(static_cast<std::uint64_t>(value));
    } else if constexpr (std::is_pointer_v<Value>) {
      const auto [met, is_new] = numbers_.try_emplace(value, numbers_.size());
      put_number(met->second);
      if (is_new) put(*value);
    } else if constexpr (std::is_aggregate_v<Value>) {
      with_members(value, *this);
    } else {
      put_number(value.size());
      for (const auto& item : value) put(item);
    }
  }

  std::map<const void*, std::size_t> numbers_{{nullptr, 0}};
};

class Unpacker {
 public:
  explicit Unpacker(std::string_view bytes) : bytes_(bytes) {}

  template <typename... Values>
  void operator()(Values&... values) {
    (take(values), ...);
  }

  // All that the pointers lead to.
  std::vector<std::shared_ptr<void>> pointees{nullptr};

 private:
  std::uint64_t take_number() {
    std::uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
      const auto byte = static_cast<std::uint8_t>(bytes_.front());
      bytes_.remove_prefix(1);
      number |= std::uint64_t{byte & 0x7fU} << shift;
      if (byte < 0x80) return number;
    }
  }

  void take(std::string& text) {
    const auto size = static_cast<std::size_t>(take_number());
    text = bytes_.substr(0, size);
    bytes_.remove_prefix(size);
  }

  template <typename First, typename Second>
  void take(std::pair<First, Second>& pair) {
    (*this)(pair.first, pair.second);
  }

  template <typename... Forms>
  void take(std::variant<Forms...>& variant) {
    std::uint64_t index = take_number();
    ((index-- == 0 ? take(variant.template emplace<Forms>()) : void()), ...);
  }

  template <typename Key, typename Value>
  void take(std::map<Key, Value>& map) {
    std::vector<std::pair<Key, Value>> entries;
    take(entries);
    map = {entries.begin(), entries.end()};
  }

  template <typename Value>
  void take(Value& value) {
    if constexpr (IsStoredAsAnother<Value>) {
      decltype(StoredAs<Value>::plain(value)) plain{};
      take(plain);
      value = StoredAs<Value>::restored(std::move(plain));
    } else if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      value = static_cast<Value>(take_number());
    } else if constexpr (std::is_pointer_v<Value>) {
      const auto number = static_cast<std::size_t>(take_number());
      if (number == pointees.size()) {
        const auto made = std::make_shared<std::remove_const_t<std::remove_pointer_t<Value>>>();
        pointees.push_back(made);
        take(*made);
      }
      value = static_cast<Value>(pointees[number].get());
    } else if constexpr (std::is_aggregate_v<Value>) {
      with_members(value, *this);
    } else {
      for (std::uint64_t left = take_number(); left > 0; --left) {
        typename Value::value_type item{};
        take(item);
        value.insert(value.end(), std::move(item));
      }
    }
  }

  std::string_view bytes_;
};

}  // namespace gamec::game
