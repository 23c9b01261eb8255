// A table as JSON for the page's script. web/protocol.ts has the same shapes as types.
#pragma once

#include "json/value.h"
#include "page/table.h"

namespace gamec::page {

// What never changes: the players, and where each cell lies in the picture.
json::Value layout_of(const Table& table);

// What the spoken language calls the names of the rules.
json::Value names_of(const abi::Description& description);

// All that the person at the screen may be shown now.
json::Value view_of(const Table& table);

// A refusal or a result, with the words of the rule's author apart from the rest.
json::Value explanation_of(const std::string& text);

json::Value names_of_cells(const abi::Board& board, const std::vector<int>& bits);

}  // namespace gamec::page
