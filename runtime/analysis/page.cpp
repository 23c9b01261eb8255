#include "analysis/page.h"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/plots.h"
#include "analysis/table.h"
#include "draw/svg.h"
#include "game/error.h"
#include "game/interrupt.h"
#include "game/text.h"
#include "game/wording.h"
#include "i18n/catalogue.h"
#include "storage/files.h"

namespace gamec::analysis {
namespace {

using draw::escaped;

constexpr std::string_view signature = "<!DOCTYPE html>\n<!-- gamec analyze -->\n";

constexpr std::string_view style = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #222; background: #fff; max-width: 70rem; margin: 2rem auto; padding: 0 1rem }
h1 { margin-bottom: 0 }
h2 { margin: 2.5rem 0 0; border-bottom: 1px solid #ccc }
p, figcaption { color: #555 }
.table { overflow-x: auto; margin: 1.5rem 0 }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; white-space: nowrap }
th, td { text-align: left; padding: .1rem 2rem .1rem 0 }
thead th { border-bottom: 2px solid #222 }
tbody th[colspan] { padding-top: .6rem; border-bottom: 1px solid #ddd }
tbody th[scope] { font-weight: normal; padding-left: 1rem }
.figures { display: grid; grid-template-columns: repeat(auto-fill, minmax(19rem, 1fr)); gap: 1.5rem }
figure { margin: 0; break-inside: avoid }
figure svg { max-width: 100%; height: auto }
figcaption { font-weight: 600; margin-bottom: .4rem }
.plot { font-size: 11px; fill: #444; overflow: visible }
.grid { stroke: #ddd }
.result { stroke: #222; stroke-width: .7 }
.interval { stroke: #d0401e; stroke-width: 3; stroke-linecap: round }
.bar { fill: #3b76c4 }
.curve { fill: none; stroke: #3b76c4; stroke-width: 1.6; stroke-linejoin: round }
)";

std::string table_html(const Table& table) {
  std::string html = R"(<div class="table"><table><thead><tr><th>)" + escaped(table.title) + "</th>";
  for (const std::string& column : table.columns) html += "<th>" + escaped(column) + "</th>";
  html += "</tr></thead><tbody>\n";
  for (const Table::Section& section : table.sections) {
    html +=
        fmt::format(R"(<tr><th colspan="{}">{}</th></tr>)", table.columns.size() + 1, escaped(section.title));
    for (const Table::Row& row : section.rows) {
      html += R"(<tr><th scope="row">)" + escaped(row.label) + "</th>";
      for (const std::string& cell : row.cells) html += "<td>" + escaped(cell) + "</td>";
      html += "</tr>\n";
    }
  }
  return html + "</tbody></table></div>\n";
}

template <typename Draw>
std::string figures(std::string_view heading, std::string_view about, const std::vector<Variant>& variants,
                    const Draw& draw) {
  std::string html = fmt::format("<h2>{}</h2>\n<p>{}</p>\n<div class=\"figures\">\n", heading, about);
  for (std::size_t index = 0; index < variants.front().surveys.size(); ++index) {
    if (index > 0 && variants.size() > 1) html += "</div><br><div class=\"figures\">\n";
    for (const Variant& variant : variants) {
      if (index >= variant.surveys.size()) continue;
      const Survey& survey = variant.surveys[index];
      const std::string caption =
          variant.label.empty() ? play_name(survey) : tr("{}, {}", variant.label, play_name(survey));
      html += fmt::format("<figure><figcaption>{}</figcaption>{}</figure>\n", escaped(caption),
                          draw(*variant.description, survey));
    }
  }
  return html + "</div>\n";
}

// The options that every variant has alike.
std::string settings_text(const std::vector<Variant>& variants, std::uint64_t seed) {
  std::vector<std::string> settings;
  for (const abi::Option& option : variants.front().description->options) {
    const auto has_it = [&](const Variant& variant) {
      return std::ranges::any_of(variant.description->options, [&](const abi::Option& other) {
        return other.name == option.name && other.value == option.value;
      });
    };
    if (std::ranges::all_of(variants, has_it)) settings.push_back(option.name + "=" + option.value);
  }
  const std::string played = settings.empty()
                                 ? tr("Played by gamec with seed {}.", seed)
                                 : tr("Played by gamec with seed {} and {}.", seed, listed(settings));
  return game::interrupted() ? tr("{} It was interrupted.", played) : played;
}

}  // namespace

void require_page_replaceable(const std::filesystem::path& path) {
  storage::require_replaceable(path, signature, tr("a page from `gamec analyze`"));
  std::error_code ignored;
  if (path.has_parent_path() && !std::filesystem::is_directory(path.parent_path(), ignored)) {
    throw game::Error(tr("there is no folder {}", game::quote(path.parent_path().string())));
  }
}

void write_page(const std::filesystem::path& path, const std::vector<Variant>& variants, std::uint64_t seed) {
  const abi::About& about = variants.front().description->about;
  const std::string title = escaped(about.id + (about.names.empty() ? "" : " · " + about.names.front()));
  std::uint64_t longest = 1;
  for (const Variant& variant : variants) {
    for (const Survey& survey : variant.surveys) longest = std::max(longest, survey.length_at(1));
  }

  std::string html = fmt::format(
      "{0}<html lang=\"{4}\"><head><meta charset=\"utf-8\">\n"
      "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
      "<title>{1}</title><style>{2}</style></head><body>\n<h1>{1}</h1>\n<p>{3}</p>\n",
      signature, title, style, escaped(settings_text(variants, seed)), i18n::language());
  for (const std::string& text : best_play_texts(variants)) html += "<p>" + escaped(text) + "</p>\n";
  html +=
      figures(tr("Who wins"), tr("The red line under a bar is its 95% interval."), variants, results_plot);
  html +=
      figures(tr_as("a heading of a report", "Length"),
              tr("The share of games of each length. Every player's moves count."), variants,
              [&](const abi::Description&, const Survey& survey) { return lengths_plot(survey, longest); });
  html +=
      figures(tr_as("a heading of a report", "Choice"),
              tr("The mean number of legal moves, in the games that lasted so long."), variants,
              [&](const abi::Description&, const Survey& survey) { return choices_plot(survey, longest); });
  if (!variants.front().description->board.is_absent)
    html +=
        figures(tr("Where moves end"), tr("How many moves in a game end on each cell. A bare cell had none."),
                variants, heat_map);
  html += "<h2>" + tr_as("a heading of a report", "Figures") + "</h2>\n";
  for (const Table& table : tables_of(variants)) html += table_html(table);
  require_page_replaceable(path);
  storage::write_file(path, html + "</body></html>\n");
}

}  // namespace gamec::analysis
