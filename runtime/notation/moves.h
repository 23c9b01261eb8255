// Moves in the notations that a rule file declares.
#pragma once

#include "game/match.h"
#include "notation/style.h"

namespace gamec::notation {

// Reads the moves of one game, in its own text or any of its notations.
class MoveReader {
 public:
  // What a person types is first of all the move's own text, and may be in the wrong case.
  enum class Source : std::uint8_t { typed, record, engine };

  explicit MoveReader(Source source) : source_(source) {}

  // Throws game::Error if the text has none of the forms, or could be several moves. So there is at most one
  // legal move.
  [[nodiscard]] Reading read(const Scene& scene, std::string_view text) const;

  // Call this for each text that is played. `h2e2` can be two moves in a game with ICCS, and so the first
  // text that can be only one of them settles how rows are numbered.
  void settle(const Scene& scene, std::string_view text);
  std::optional<int> first_row;

 private:
  [[nodiscard]] bool may_count_from_zero(const Scene& scene, std::string_view text) const;
  [[nodiscard]] std::vector<Reading> declared_readings(const Scene& scene, const std::string& text) const;

  Source source_;
};

inline Scene scene_of(const game::Match& match) {
  return {match.description(), match.state(), match.moves()};
}

// For a legal move, without any sign of check. It is the move's own text if the notation cannot tell it from
// the others.
std::string written(const game::Match& match, const abi::MoveNotation& notation, const game::Move& move);

// Null if the game declares none in that style.
const abi::MoveNotation* find_style(const abi::Description& description, abi::MoveNotation::Style style);

}  // namespace gamec::notation
