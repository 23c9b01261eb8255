// Renaming, which is made only if it is shown to change no game.
#pragma once

#include "editor/index.h"

namespace gamec::editor {

// These throw Refused.
const Occurrence& renamable(const Reading& reading, Point point);
std::vector<Edit> rename(Index& index, const Project& project, const Reading& reading, Point point,
                         const std::string& wanted);

}  // namespace gamec::editor
