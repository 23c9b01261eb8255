// What a drawing says in words. Whatever is zero, false or empty is left out, so that the rest stands out.
#pragma once

#include <string>
#include <vector>

#include "draw/scene.h"

namespace gamec::draw {

// The states and piles of a player, or with none the shared ones that the board does not show: each a slot
// and a copy.
std::vector<std::pair<const abi::Slot*, int>> captioned_values(const abi::Description& description,
                                                               std::optional<int> player);

// The value of a state that is no pile; "?" for a secret.
std::string state_text(const Scene& scene, const abi::Slot& slot, int copy);
bool is_blank(const std::string& value);

// A line for each of the captioned values. Only a pile's line may be wider than `longest`.
std::vector<std::string> state_captions(const Scene& scene, std::optional<int> player, int longest);

// "b1: black disc, 2 white disc" for each stack, from the top down.
std::vector<std::string> stack_captions(const Scene& scene);

}  // namespace gamec::draw
