#include "resolve/notes.h"

#include <algorithm>
#include <sstream>

#include "i18n/tr.h"

namespace gamec::resolve {

namespace {

// Joins the lines of each paragraph.
std::string reflowed(const std::string& text) {
  std::istringstream lines(text);
  std::string result;
  bool paragraph_ended = false;
  for (std::string line; std::getline(lines, line);) {
    line.erase(0, line.find_first_not_of(" \t"));
    line.erase(line.find_last_not_of(" \t") + 1);
    if (paragraph_ended && !result.empty() && !line.empty()) {
      result += '\n' + line;
    } else {
      run_on(result, line);
    }
    paragraph_ended = line.empty();
  }
  return result;
}

void add_paragraph(std::string& text, const std::string& paragraph) {
  text += (text.empty() ? "" : "\n") + paragraph;
}

void check_language(const ast::Name& language, Diagnostics& diagnostics) {
  if (is_language_tag(language.text)) return;
  diagnostics.error("unknown-language", language.span,
                    tr("`{}` is not the code of a language", language.text),
                    tr("write two small letters, such as `[zh]` for Chinese or `[en]` for English"));
}

}  // namespace

i18n::Text text_of(const ast::Note& note) {
  i18n::Text result{reflowed(note.text)};
  for (const auto& [language, text] : note.translations)
    add_paragraph(result.tagged[language.text], reflowed(text));
  return result;
}

void add_glosses(const ast::Glossary& glossary, abi::About& about) {
  for (const ast::Glossary::Gloss& gloss : glossary.glosses) {
    i18n::Text& called = about.glossary[gloss.name.text];
    called.untagged = gloss.name.text;
    called.tagged[glossary.language.text] = gloss.meaning.text;
  }
}

abi::About about(const ast::File& file) {
  abi::About result;
  for (const ast::Name& name : file.names) {
    if (&name == file.names.data()) {
      result.id = name.text;
    } else {
      result.names.push_back(name.text);
    }
  }
  for (const ast::Note* note : file.all<ast::Note>()) {
    const std::string& topic = note->topic.text;
    const i18n::Text text = text_of(*note);
    if (topic == "fidelity") result.fidelity = text.untagged;
    if (topic == "assumed") result.assumed.push_back(text);
    if (topic == "source") result.sources.push_back(text);
    if (topic != "english" && topic != "chinese") continue;
    add_paragraph(result.summary.tagged[topic == "english" ? "en" : "zh"], text.untagged);
    for (const auto& [language, words] : text.tagged) add_paragraph(result.summary.tagged[language], words);
  }
  return result;
}

void check_note(const ast::Note& note, Diagnostics& diagnostics) {
  constexpr auto fidelities = std::to_array<std::string_view>({"documented", "completed", "reconstructed"});
  for (const ast::Note::Translation& translation : note.translations)
    check_language(translation.language, diagnostics);
  if (note.topic.text == "names") {
    diagnostics.error("unknown-note", note.topic.span, tr("a note on `names` needs a language and a list"),
                      tr(R"(write it as `note names [zh] black "黑方", white "白方"`)"));
  } else if (std::ranges::count(note_topics, note.topic.text) == 0) {
    diagnostics.error("unknown-note", note.topic.span, tr("there is no note on `{}`", note.topic.text),
                      tr("a note is one of: {}", listed({note_topics.begin(), note_topics.end()})));
  } else if (note.topic.text == "fidelity" && std::ranges::count(fidelities, note.text) == 0) {
    diagnostics.error("unknown-fidelity", note.span, tr("\"{}\" is not a fidelity", note.text),
                      tr("it is one of: {}", listed({fidelities.begin(), fidelities.end()})));
  } else if (note.topic.text != "assumed" && !note.premises.empty()) {
    diagnostics.error("unknown-note", note.premises[0].span,
                      tr("only an assumption goes `with` a declaration"),
                      tr("a variant does not inherit the other notes"));
  }
}

void check_note(const ast::Glossary& glossary, Diagnostics& diagnostics) {
  check_language(glossary.language, diagnostics);
  if (glossary.topic.text != "names") {
    diagnostics.error("unknown-note", glossary.topic.span,
                      tr("only a note on `names` begins with its language"),
                      tr(R"(a translation follows the first text: `note assumed "TEXT" [zh] "TEXT"`)"));
  }
}

}  // namespace gamec::resolve
