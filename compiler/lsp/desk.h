// The files that the editor has open, and the protocol's names for files and places.
#pragma once

#include <map>
#include <memory>

#include "editor/check.h"
#include "editor/index.h"
#include "json/value.h"
#include "lsp/document.h"

namespace gamec::lsp {

using json::Value;

struct OpenFile {
  std::string uri;
  Document document;
  Value version;
  bool is_checked = false;
  std::shared_ptr<const editor::Check> check;      // the latest
  std::shared_ptr<const editor::Check> last_good;  // the latest that has a game
};

class Desk {
 public:
  std::map<std::string, OpenFile> files;  // by path

  // A text that is on no disk gets a path at which there is no file.
  static std::string path_of(const std::string& uri);
  [[nodiscard]] std::string uri_of(const std::string& path) const;

  void add_folder(const std::string& uri) { project_.folders.emplace_back(path_of(uri)); }
  void write(const std::string& uri, Document document, Value version);
  void close(const std::string& uri);
  void forget_disk();

  [[nodiscard]] const editor::Project& project() const { return project_; }
  editor::Index& index();
  const Document& document(const std::string& path);  // empty if it cannot be read

  Value range(const Span& span);
  Value location(const Span& span) { return {{"uri", uri_of(span.source->path)}, {"range", range(span)}}; }
  Value text_edit(const editor::Edit& edit) { return {{"range", range(edit.span)}, {"newText", edit.text}}; }
  Value workspace_edit(const std::vector<editor::Edit>& edits);

 private:
  void note_change(const std::string& path);

  editor::Project project_;
  std::unique_ptr<editor::Index> index_;
  std::map<std::string, Document> on_disk_;
};

// Throws a json exception unless it is a position.
Position position_from(const Value& value);
Value range_of(Position start, Position end);

}  // namespace gamec::lsp
