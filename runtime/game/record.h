// Saved games. docs/saving.md describes the format.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "game/match.h"

namespace gamec::game {

// Every saved game starts so.
inline constexpr std::string_view record_signature = "gamec saved game";

using Options = std::vector<std::pair<std::string, std::string>>;

Options overridden(Options options, const Options& changes);

struct Record {
  struct Entry {
    std::string move;
    int line = 0;  // 0 unless it was read from a file
  };

  std::string game;  // its id
  std::string file;  // its rule file, unless it is in the library
  Options options;
  std::optional<std::string> position;  // unless the game began as usual
  std::vector<Entry> moves;
  std::string resigner;  // who resigned after the last move, if anyone
};

// All of the match, with whatever is hidden from its players.
Record record_of(const Match& match);

// In a text, `file` is relative to the saved game. `origin` names the text in errors. Throws Error.
std::string record_text(const Record& record);
Record read_record(std::string_view text, const std::string& origin);

struct Replay {
  Match match;          // after the moves that fit
  std::string problem;  // why the next one, or the resignation, does not; empty if all do
};

// Throws Error if not even the first position fits.
Replay replay(const abi::Description& description, const gamec_engine& engine, const Record& record);

// Throws Error, naming the first move that does not fit and its line in `origin`.
Match replay_all(const abi::Description& description, const gamec_engine& engine, const Record& record,
                 const std::string& origin);

}  // namespace gamec::game
