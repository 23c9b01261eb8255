// Failures are exceptions inside the library, and return values at its edge.
#pragma once

#include <cstdint>
#include <new>
#include <stdexcept>
#include <string>

#include "api/mygame.h"

namespace gamec::api {

struct Failure {
  int status;
  std::string detail;  // if there is more to say than the status does
};

// Throws the Failure that a negative result of the engine stands for.
[[noreturn]] void fail_in_engine(std::int64_t result);

inline std::int64_t checked(std::int64_t result) {
  if (result < 0) fail_in_engine(result);
  return result;
}

inline void require_argument(bool is_good) {
  if (!is_good) throw Failure{MYGAME_BAD_ARGUMENT};
}

inline constexpr int no_move_status = MYGAME_FAULT;
inline constexpr int endless_chance_status = MYGAME_FAULT - 1;
inline constexpr int internal_status = MYGAME_FAULT - 2;
inline constexpr int first_rule_status = MYGAME_FAULT - 3;

// Returns what `body` does, or the status of its failure, whose detail goes to `error` unless that is null.
template <typename Body>
auto guarded(const Body& body, std::string* error = nullptr) noexcept -> decltype(body()) {
  if (error != nullptr) error->clear();
  try {
    try {
      return body();
    } catch (const Failure& failure) {
      if (error != nullptr)
        *error = failure.detail.empty() ? mygame_status_text(failure.status) : failure.detail;
      return failure.status;
    }
  } catch (const std::bad_alloc&) {
    return MYGAME_NO_MEMORY;
  } catch (const std::exception&) {
    return internal_status;
  }
}

// Copies a text to the caller as the header says.
std::int64_t hand_over(const std::string& text, char* out, std::size_t size);

}  // namespace gamec::api
