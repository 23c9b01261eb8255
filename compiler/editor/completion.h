// What could be typed at a point. It goes by the words before it, since the declaration there seldom parses.
#pragma once

#include "editor/index.h"
#include "editor/outline.h"

namespace gamec::editor {

struct Completion {
  std::string text;
  Category category = Category::keyword;
  std::string signature;
  std::string doc;
};

struct Completions {
  Span replaced;                // the part of a word that has been typed
  std::vector<Completion> all;  // the likeliest first
};

Completions completions(const Reading& reading, const Project& project, Point point);

// "define leap(long, short)"
std::string signature_of(const resolve::Symbol& symbol);
std::string signature_of(const resolve::BuiltIn& built_in);

// Its comment, or that of what it replaces.
std::string doc_of(const resolve::Symbol& symbol);

}  // namespace gamec::editor
