#include "editor/project.h"

#include <algorithm>
#include <set>

#include "base/limits.h"

namespace gamec::editor {

Project edited(Project project, std::vector<Edit> edits) {
  std::ranges::sort(edits, std::greater(), &Edit::span);
  for (const Edit& edit : edits) project.open[edit.span.source->path] = edit.span.source->text;
  for (const auto& [span, text] : edits)
    project.open[span.source->path].replace(span.source->offset_of(span.line, span.column),
                                            span.text().size(), text);
  return project;
}

std::vector<std::string> neighbours(const Project& project, const std::string& path) {
  namespace fs = std::filesystem;
  std::set<std::string> found{path};
  for (const auto& [open, text] : project.open) found.insert(open);
  int seen = 0;
  const auto search = [&](const fs::path& folder, bool goes_deeper) {
    std::error_code failure;
    for (fs::recursive_directory_iterator entry(folder, fs::directory_options::skip_permission_denied,
                                                failure);
         entry != fs::end(entry); entry.increment(failure)) {
      if (!goes_deeper || entry->path().filename().string().starts_with('.'))
        entry.disable_recursion_pending();
      if (entry->path().extension() == ".game" && entry->is_regular_file(failure))
        found.insert(entry->path().lexically_normal());
      if (++seen > limits::searched_files || std::ssize(found) > limits::project_files) {
        throw Refused(tr("{} is too large to search: it may hold {} files, {} of them rule files",
                         folder.string(), limits::searched_files, limits::project_files));
      }
    }
  };
  search(fs::path(path).parent_path(), false);
  for (const fs::path& folder : project.folders) search(folder, true);
  return {found.begin(), found.end()};
}

}  // namespace gamec::editor
