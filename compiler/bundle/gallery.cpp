#include "bundle/gallery.h"

#include <algorithm>

#include "bundle/web_game.h"
#include "draw/svg.h"
#include "game/error.h"
#include "page/sheet.h"
#include "session/overview.h"
#include "storage/files.h"
#include "workbench/inspection.h"

namespace gamec::bundle {
namespace {

void make_folder_of(const std::filesystem::path& file) {
  std::error_code problem;
  std::filesystem::create_directories(file.parent_path(), problem);
  if (problem)
    throw game::Error(
        tr("cannot make {}: {}", game::printable(file.parent_path().string()), storage::reason_of(problem)));
}

void write_html(const std::filesystem::path& path, std::string_view signature, const std::string& kind,
                const std::string& html) {
  make_folder_of(path);
  storage::require_replaceable(path, signature, kind);
  storage::write_file(path, html);
}

i18n::Text family_in_each(const std::string& folder) {
  i18n::Text name{folder};
  for (const i18n::Catalogue& catalogue : web_languages()) {
    const i18n::Speaking speaking(catalogue);
    std::string& called = name.tagged[catalogue.language] = session::family_called(folder);
    std::ranges::replace(called, '-', ' ');
  }
  return name;
}

}  // namespace

Gallery::Gallery(std::filesystem::path folder) : folder_(std::move(folder)) {
  make_folder_of(folder_ / "index.html");
  storage::require_replaceable(folder_ / "index.html", page::gallery_signature, tr("a gallery"));
}

// An id may hold anything, and a file's name may not.
std::string Gallery::free_stem(const std::string& id) const {
  constexpr std::size_t longest = 64;
  const bool is_plain = !id.empty() && id.size() <= longest &&
                        id.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789-_") == std::string::npos;
  const std::string base = is_plain ? id : "game";
  std::string stem = base;
  for (int number = 2; std::ranges::count(exhibits_, stem, &page::Exhibit::stem) > 0; ++number)
    stem = base + "-" + std::to_string(number);
  return stem;
}

void Gallery::add(driver::Program& program, const driver::Request& request, const std::string& family) {
  const abi::Description& description = program.description();
  const page::Exhibit exhibit{description.about, free_stem(description.about.id), family_in_each(family),
                              description.players.size()};
  const draw::Scene scene{description, description.start};
  write_html(folder_ / exhibit.page_path(), page::page_signature, tr("a game's page"),
             page::page_html(web_game(program, request, true)));
  write_html(folder_ / exhibit.sheet_path(), page::sheet_signature, tr("a rule sheet"),
             rule_sheet(scene, [&] { return workbench::flattened(program.symbols()); }));
  make_folder_of(folder_ / exhibit.picture_path());
  const i18n::Speaking english(i18n::Catalogue{});  // one picture serves every language
  draw::write_svg(folder_ / exhibit.picture_path(), scene);
  exhibits_.push_back(exhibit);
}

std::filesystem::path Gallery::write_index() const {
  std::filesystem::path index = folder_ / "index.html";
  write_html(index, page::gallery_signature, tr("a gallery"),
             page::gallery_html(exhibits_, web_languages(), web_file("gallery.css"), web_file("gallery.js")));
  return index;
}

}  // namespace gamec::bundle
