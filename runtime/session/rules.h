// What a session needs from the compiler, which it cannot see.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "game/record.h"
#include "search/studies.h"

namespace gamec::session {

struct Source {
  std::string game;  // a path, or a library game's id or name
  game::Options options;
  bool from_saved_game = false;
};

struct Evaluation {
  std::string text;
  std::vector<int> cells;  // to mark
};

// A compiled game. Its functions throw game::Error.
struct Rules {
  Source source;
  std::shared_ptr<const void> owner;  // keeps the rest alive
  const abi::Description* description = nullptr;
  gamec_engine engine{};

  // Why the likeliest of some moves is illegal; empty if it is not.
  std::function<std::string(const game::State&, const game::History&, const std::vector<std::string>& moves)>
      explain;
  // Whether the player to move is in check. It is false, or not set, unless a notation marks that.
  std::function<bool(const game::State&, const game::History&)> in_check;
  // Which rule takes which pieces in a legal move, and what ends a game that is over. Each is a list of
  // clauses.
  std::function<std::vector<std::string>(const game::State&, const game::History&, const game::Move&)>
      captures;
  std::function<std::vector<std::string>(const game::State&, const game::History&, int end)> grounds;
  std::function<Evaluation(const game::State&, const game::History&, const std::string& expression)> evaluate;
  // The whole game as one file, with what it inherits.
  std::function<std::string()> flattened;
  // The ids of the library's games that declare how their records are written.
  std::function<std::vector<std::string>()> notated_games;
  // If it is not set, the computer studies on `engine`, and keeps nothing between runs.
  std::function<std::unique_ptr<search::Studies>()> studies;
};

// Throws game::Error with the diagnostics.
using Compile = std::function<Rules(const Source&)>;

inline Source source_of(const game::Record& record) {
  return {record.file.empty() ? record.game : record.file, record.options, true};
}

}  // namespace gamec::session
