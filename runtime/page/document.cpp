#include "page/document.h"

#include "json/value.h"
#include "page/html.h"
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
  json::Value payload = {
      {"title", {{"en", title_of(contents.about, false)}, {"zh", title_of(contents.about, true)}}},
      {"runtime", contents.runtime},
      {"engine", contents.engine},
      {"dossier", contents.dossier},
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
  return html_document(page_signature, title_of(contents.about, false),
                       allowed + (live ? "; connect-src 'self'" : ""),
                       std::string(sheet_style) + contents.style,
                       fmt::format(R"(<noscript>This game needs JavaScript. 本游戏需要 JavaScript。</noscript>
<template id="sheet">{}</template>
<script type="application/json" id="payload">{}</script>
<script>{}</script>
)",
                                   contents.sheet, for_script_element(payload), contents.script));
}

}  // namespace gamec::page
