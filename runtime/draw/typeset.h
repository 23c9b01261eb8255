// Laying text out in a terminal's columns, where a Chinese character takes two.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace gamec::draw {

// A Chinese, Japanese or Korean terminal may give `●` or `┼` two columns, or one. Once this is called for its
// locale, such a symbol is not `steady`, and boards are drawn without it.
void expect_terminal_of(std::string_view locale);
bool is_steady(std::string_view text);

// Colour codes take no room.
int width_of(std::string_view text);
std::string padded(std::string_view text, int width);
// Ends with "..." if it had to be cut. Not for text with colour codes.
std::string shortened(std::string_view text, int width);

// Each of these ends every line with a line break. Lines break at spaces and between wide characters.
std::string wrapped(std::string_view text, int width, std::string_view first_indent = {});
std::string in_columns(const std::vector<std::string>& items, int width);

}  // namespace gamec::draw
