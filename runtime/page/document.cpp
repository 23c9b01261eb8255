#include "page/document.h"

#include <fmt/format.h>

#include "draw/markup.h"
#include "game/text.h"
#include "json/value.h"
#include "page/sheet.h"

namespace gamec::page {
namespace {

// No text can then end the element.
std::string for_script_element(const json::Value& value) {
  std::string safe;
  for (const char byte : json::one_line(value)) {
    if (byte == '<') {
      safe += "\\u003c";
    } else {
      safe += byte;
    }
  }
  return safe;
}

}  // namespace

std::string page_html(const Contents& contents, const std::optional<Live>& live) {
  json::Value payload = {{"runtime", contents.runtime},
                         {"engine", contents.engine},
                         {"dossier", contents.dossier},
                         {"catalogues", contents.catalogues},
                         {"sheet", contents.sheet},
                         {"worker", contents.worker},
                         {"live", nullptr}};
  if (live) {
    json::Value seats = json::Value::object();
    for (const auto& [player, who] : live->opening.seats) seats[player] = who;
    payload["live"] = {{"tag", live->tag},
                       {"error", game::printable(live->error)},
                       {"savedGame", live->opening.saved_game},
                       {"seats", seats},
                       {"seed", std::to_string(live->opening.seed)}};
  }
  const std::string allowed =
      "img-src data:; script-src 'unsafe-inline' 'wasm-unsafe-eval' blob:; worker-src blob:";
  const auto said = [&](const char* english) {
    return in_each(contents.languages, [&] { return draw::escaped(translated(english)) + " "; });
  };
  // The script has its other words from the runtime, and needs these when that may not have started.
  return html_document(
      {page_signature, contents.languages, [&] { return title_of(contents.about); },
       allowed + (live ? "; connect-src 'self'" : ""), std::string(sheet_style) + contents.style},
      fmt::format(R"(<noscript>{}</noscript>
<template id="cannot-start">{}</template>
<template id="mistake">{}</template>
<template id="server-gone">{}</template>
<script type="application/json" id="payload">{}</script>
<script>{}</script>
)",
                  said(translatable("This game needs JavaScript.")),
                  said(translatable("This browser cannot run the game. Try a newer one.")),
                  said(translatable("The rule file has a mistake. This is the last good game.")),
                  said(translatable("gamec has stopped, so the page no longer follows the rule file.")),
                  for_script_element(payload), contents.script));
}

}  // namespace gamec::page
