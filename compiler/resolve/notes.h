// What a file says about its game, apart from the rules.
#pragma once

#include "abi/description.h"
#include "ast/ast.h"
#include "base/diagnostics.h"

namespace gamec::resolve {

inline constexpr auto note_topics =
    std::to_array<std::string_view>({"fidelity", "english", "chinese", "assumed", "source", "names"});

// The names and notes of one file.
abi::About about(const ast::File& file);

i18n::Text text_of(const ast::Note& note);

// Over what earlier files called the same names.
void add_glosses(const ast::Glossary& glossary, abi::About& about);

void check_note(const ast::Note& note, Diagnostics& diagnostics);
void check_note(const ast::Glossary& glossary, Diagnostics& diagnostics);

}  // namespace gamec::resolve
