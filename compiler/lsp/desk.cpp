#include "lsp/desk.h"

#include <event2/http.h>

#include <cstdlib>

#include "game/error.h"
#include "game/text.h"
#include "storage/files.h"

namespace gamec::lsp {
namespace {

using Allocated = std::unique_ptr<char, decltype([](char* text) { std::free(text); })>;

}  // namespace

std::string Desk::path_of(const std::string& uri) {
  constexpr std::string_view scheme = "file://";
  const std::size_t root = uri.starts_with(scheme) ? uri.find('/', scheme.size()) : std::string::npos;
  if (root == std::string::npos)
    return std::string("/dev/null/") + Allocated(evhttp_encode_uri(uri.c_str())).get();
  return std::filesystem::path(Allocated(evhttp_uridecode(uri.c_str() + root, 0, nullptr)).get())
      .lexically_normal();
}

std::string Desk::uri_of(const std::string& path) const {
  const std::filesystem::path plain = std::filesystem::path(path).lexically_normal();
  if (const auto open = files.find(plain); open != files.end()) return open->second.uri;
  std::string uri = "file://";
  for (const std::filesystem::path& part : plain.relative_path())
    uri.append("/").append(Allocated(evhttp_encode_uri(part.c_str())).get());
  return uri;
}

void Desk::write(const std::string& uri, Document document, Value version) {
  const std::string path = path_of(uri);
  project_.open[path] = document.text();
  OpenFile& file = files[path];
  file.uri = uri;
  file.document = std::move(document);
  file.version = std::move(version);
  note_change(path);
}

void Desk::close(const std::string& uri) {
  const std::string path = path_of(uri);
  project_.open.erase(path);
  files.erase(path);
  note_change(path);
}

// A file without a game may lack one for want of this file.
void Desk::note_change(const std::string& path) {
  index_.reset();
  on_disk_.clear();
  for (auto& [other, file] : files) {
    const driver::Program* program = file.check == nullptr ? nullptr : file.check->file.program();
    const auto is_it = [&](const std::filesystem::path& read) { return read == path; };
    if (other == path || program == nullptr || std::ranges::any_of(program->paths(), is_it))
      file.is_checked = false;
  }
}

void Desk::forget_disk() {
  note_change({});
  for (auto& [path, file] : files) file.is_checked = false;
}

editor::Index& Desk::index() {
  if (index_ == nullptr) index_ = std::make_unique<editor::Index>(project_);
  return *index_;
}

const Document& Desk::document(const std::string& path) {
  if (const auto open = files.find(std::filesystem::path(path).lexically_normal()); open != files.end())
    return open->second.document;
  const auto [found, is_new] = on_disk_.try_emplace(path);
  try {
    if (is_new) found->second = Document(storage::read_text_file(path));
  } catch (const game::Error&) {
    found->second = Document();
  }
  return found->second;
}

Value Desk::range(const Span& span) {
  if (span.source == nullptr) return range_of({}, {});
  const Document& text = document(span.source->path);
  return range_of(text.position_of(editor::start_of(span), *span.source),
                  text.position_of(editor::end_of(span), *span.source));
}

Value Desk::workspace_edit(const std::vector<editor::Edit>& edits) {
  Value changes = Value::object();
  for (const editor::Edit& edit : edits) changes[uri_of(edit.span.source->path)].push_back(text_edit(edit));
  return {{"changes", changes}};
}

Position position_from(const Value& value) {
  const auto number = [&](const char* name) {
    return static_cast<int>(std::clamp(value.at(name).get<double>(), 0.0, 1e9));
  };
  return {number("line"), number("character")};
}

Value range_of(Position start, Position end) {
  const auto value = [](Position at) { return Value{{"line", at.line}, {"character", at.character}}; };
  return {{"start", value(start)}, {"end", value(end)}};
}

}  // namespace gamec::lsp
