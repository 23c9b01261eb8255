// A game's page, as one file.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "game/record.h"
#include "page/html.h"

namespace gamec::page {

inline constexpr std::string_view page_signature = "<!DOCTYPE html>\n<!-- gamec page -->\n";

struct Contents {
  abi::About about;
  Languages languages;
  // Each is deflated, and then in base64.
  std::string sheet;  // from sheet_articles
  std::string runtime;
  std::string engine;
  std::string dossier;
  std::map<std::string, std::string> catalogues;  // by language

  std::string style;
  std::string script;
  std::string worker;
};

// What the command line asks for.
struct Opening {
  std::string saved_game;  // may be empty
  game::Options seats;     // players, and who plays them; may be empty
  std::uint64_t seed = 0;
};

// A page that is served, and asks its server for newer editions.
struct Live {
  Opening opening;
  std::string tag;
  std::string error;  // why the latest rules are not these; empty if they are
};

std::string page_html(const Contents& contents, const std::optional<Live>& live = {});

}  // namespace gamec::page
