#include "bundle/live_page.h"

#include <algorithm>

#include "base/render.h"
#include "game/error.h"

namespace gamec::bundle {

LivePage::LivePage(driver::Request request, bool optimise, page::Opening opening)
    : request_(std::move(request)), optimise_(optimise), opening_(std::move(opening)) {
  compile();
  publish({});
}

LivePage::Stamp LivePage::stamp_of(const std::filesystem::path& path) {
  std::error_code missing;
  return {std::filesystem::last_write_time(path, missing), std::filesystem::file_size(path, missing)};
}

void LivePage::compile() {
  // A file that is saved while it is being read must count as changed.
  std::map<std::filesystem::path, Stamp> before = std::exchange(stamps_, {});
  for (auto& [path, stamp] : before) stamp = stamp_of(path);
  Diagnostics diagnostics;
  const std::unique_ptr<driver::Program> program = driver::Program::load(request_, diagnostics);
  if (program == nullptr) throw game::Error(render(diagnostics.all(), false));
  for (const std::filesystem::path& path : program->paths())
    stamps_[path] = before.contains(path) ? before[path] : stamp_of(path);
  contents_ = web_game(*program, request_, optimise_);
}

void LivePage::publish(std::string error) {
  const std::string tag = std::to_string(
      std::hash<std::string>()(contents_.engine + contents_.dossier + error + std::to_string(opening_.seed)));
  if (tag != edition_.tag)
    edition_ = {page::page_html(contents_, page::Live{opening_, tag, std::move(error)}), tag};
}

const LivePage::Edition& LivePage::latest() {
  const auto is_unchanged = [](const auto& entry) { return stamp_of(entry.first) == entry.second; };
  if (!stamps_.empty() && std::ranges::all_of(stamps_, is_unchanged)) return edition_;
  try {
    compile();
    publish({});
  } catch (const std::exception& error) {
    publish(error.what());
  }
  return edition_;
}

}  // namespace gamec::bundle
