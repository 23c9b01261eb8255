// The board with its players, scores and state beside it.
#pragma once

#include <string>
#include <vector>

#include "draw/scene.h"
#include "game/match.h"

namespace gamec::repl {

// What the viewer sees of the board and of the last move.
draw::Scene scene_of(const game::Match& match, game::Viewer viewer);

struct Display {
  int width = 80;
  bool colour = false;
};

// `seats` says who plays each seat, or is empty.
std::string screen(const game::Match& match, game::Viewer viewer, Display display,
                   const std::vector<int>& marks = {}, const std::vector<std::string>& seats = {});

}  // namespace gamec::repl
