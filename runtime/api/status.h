// Failures are exceptions inside the library, and return values at its edge.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "api/mygame.h"

namespace gamec::api {

struct Failure {
  int status;
  std::string detail;  // if there is more to say than the status does
};

inline void require_argument(bool is_good) {
  if (!is_good) throw Failure{MYGAME_BAD_ARGUMENT};
}

inline constexpr int no_move_status = MYGAME_FAULT;
inline constexpr int endless_chance_status = MYGAME_FAULT - 1;
inline constexpr int internal_status = MYGAME_FAULT - 2;
inline constexpr int first_rule_status = MYGAME_FAULT - 3;

// `faults` are the texts of those of a game's rules.
const char* status_text(std::int64_t status, const std::vector<std::string>* faults = nullptr);

// The status of the exception that is being handled, whose detail goes to `error` unless that is null.
int status_of_exception(std::string* error) noexcept;

// Returns what `body` does, or the status of its failure.
template <typename Body>
auto guarded(const Body& body, std::string* error = nullptr) noexcept -> decltype(body()) {
  if (error != nullptr) error->clear();
  try {
    return body();
  } catch (...) {
    return status_of_exception(error);
  }
}

// Copies a text to the caller as the header says.
std::int64_t hand_over(const std::string& text, char* out, std::size_t size);

}  // namespace gamec::api
