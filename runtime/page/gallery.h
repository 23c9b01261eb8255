// The index of a gallery.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "page/html.h"

namespace gamec::page {

inline constexpr std::string_view gallery_signature = "<!DOCTYPE html>\n<!-- gamec gallery -->\n";

struct Exhibit {
  abi::About about;
  std::string stem;  // of its files; it needs no escaping
  i18n::Text family;
  std::size_t players = 0;

  // From the index.
  [[nodiscard]] std::string page_path() const { return "play/" + stem + ".html"; }
  [[nodiscard]] std::string sheet_path() const { return "rules/" + stem + ".html"; }
  [[nodiscard]] std::string picture_path() const { return "pictures/" + stem + ".svg"; }
};

// Families are in the order in which they first come up.
std::string gallery_html(const std::vector<Exhibit>& exhibits, Languages languages, std::string_view style,
                         std::string_view script);

}  // namespace gamec::page
