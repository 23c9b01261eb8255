// What lies beside the board: hands, decks, dice and the rest of the state.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "draw/markup.h"
#include "draw/scene.h"

namespace gamec::draw {

struct HeldToken {
  std::string name;  // as a move would say it
  std::int64_t count = 1;
  Picture picture;
};

struct Holding {
  std::string name;
  bool is_pile = false;
  std::vector<HeldToken> tokens;
  std::string text;       // its value, if tokens cannot show that
  std::vector<int> bits;  // the cells that the text names
};

// Those of a player, or else the shared ones. A flag or a set is left out while it is false or empty.
std::vector<Holding> holdings_of(const Scene& scene, std::optional<int> player);

// The picture of what a word names, if that is a kind of piece or card.
std::optional<Picture> kind_picture(const abi::Description& description, const std::string& name, int owner);

// A plain disc in a player's colour.
Picture seat_picture(const abi::Description& description, int player);

}  // namespace gamec::draw
