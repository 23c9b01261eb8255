// All that it takes to explain a game where there is no compiler: its model, with the text of its rules.
#pragma once

#include "explain/grounds.h"
#include "game/record.h"

namespace gamec::explain {

struct Dossier {
  model::Game game;
  std::vector<WrittenEnd> ends;
  std::string file;               // the rule file's name, unless it is in the library
  game::Options unnamed_options;  // what a saved game means by leaving an option out
};

// Of a source's path, only the file's name is kept.
std::string pack(Dossier dossier);

struct Unpacked {
  Dossier dossier;
  std::vector<std::shared_ptr<void>> pointees;
};
Unpacked unpack(std::string_view bytes);

}  // namespace gamec::explain
