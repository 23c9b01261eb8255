// Where `play` and `show` start: a game, perhaps from a position or a saved game.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "cli/command.h"
#include "driver/program.h"
#include "session/record_opener.h"

namespace gamec::cli {

struct Opening {
  driver::Request request;
  backend::Execution execution{.quick = true};
  std::optional<std::string> position;
  std::optional<std::string> saved_game;

  // GAME, -D, --position, --load and --interpret.
  std::vector<Parameter> parameters();
};

struct Opened {
  session::Rules rules;
  game::Match match;
  std::optional<records::Tags> tags;  // if it came from another program's record
};

// Its errors in the request itself are thrown as Exit, before any record is read.
session::RecordOpener record_opener(const driver::Request& request, const backend::Execution& execution);

// Prints diagnostics, and throws Exit, UsageError or game::Error.
Opened open_game(const Opening& opening);

}  // namespace gamec::cli
