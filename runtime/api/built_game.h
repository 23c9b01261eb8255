// A game as the C functions know it. Nothing in it changes once it is made.
#pragma once

#include <string>
#include <vector>

#include "abi/description.h"
#include "abi/engine.h"
#include "api/actions.h"
#include "api/mygame.h"
#include "api/packing.h"
#include "api/planes.h"

namespace gamec::api {

class BuiltGame {
 public:
  BuiltGame(Facts facts, const gamec_engine& functions);
  BuiltGame(const BuiltGame&) = delete;
  BuiltGame& operator=(const BuiltGame&) = delete;

  const abi::Description description;
  const gamec_engine engine;
  const Actions actions;
  const Planes planes;

  [[nodiscard]] const mygame_info& info() const { return info_; }

 private:
  std::vector<const char*> player_names_;
  std::vector<const char*> piece_names_;
  std::vector<mygame_cell> cells_;
  std::vector<mygame_plane> plane_ranges_;
  mygame_info info_{};
};

}  // namespace gamec::api
