#include "front/front.h"

#include "front/source_text.h"
#include "i18n/tr.h"
#include "resolve/resolve.h"
#include "syntax/parse.h"

namespace gamec::front {

const ast::File& Workspace::tree(const Source& source) {
  const auto known = trees_.find(&source);
  return (known != trees_.end() ? known
                                : trees_.emplace(&source, syntax::parse_file(source, diagnostics)).first)
      ->second;
}

const ast::File* Workspace::imported(const ast::Name& name, const ast::File& from) {
  const Source* source = find_(name, *from.source);
  return source != nullptr && tree(*source).is_whole ? &tree(*source) : nullptr;
}

Analysis Workspace::analyse(const Source& source, const Settings& settings) {
  const std::size_t earlier_errors = diagnostics.error_count();
  const ast::File& file = tree(source);
  Analysis analysis{&file};
  if (file.names.empty()) {
    if (file.is_whole) {
      diagnostics.error("not-a-game", {&source, 1, 1, 1, 1},
                        tr("this file has no `game` line, so it can only be used by another"),
                        tr(R"(a game begins with its name: `game "my-game"`)"));
    }
    return analysis;
  }
  analysis.symbols = resolve::resolve(file, prelude(), std::bind_front(&Workspace::imported, this),
                                      elaborate::built_in_signatures(), diagnostics);
  if (!analysis.symbols->is_complete) return analysis;
  auto elaborated = elaborate::Elaborated::make(*analysis.symbols, settings, diagnostics);
  if (diagnostics.error_count() > earlier_errors) return analysis;
  for (const Diagnostic& warning : analysis.symbols->hidings) diagnostics.add(warning);
  analysis.elaborated = std::move(elaborated);
  return analysis;
}

Finder in_memory(std::map<std::string, std::string> texts, Diagnostics& diagnostics) {
  return [texts = std::move(texts), sources = std::map<std::string, const Source*>(), &diagnostics](
             const ast::Name& name, const Source&) mutable -> const Source* {
    const auto text = texts.find(name.text);
    if (text == texts.end()) {
      diagnostics.error("unknown-game", name.span, tr("there is no file called \"{}\"", name.text));
      return nullptr;
    }
    const auto [source, is_new] = sources.try_emplace(name.text);
    if (is_new) source->second = add_source(name.text + ".game", text->second, diagnostics);
    return source->second;
  };
}

}  // namespace gamec::front
