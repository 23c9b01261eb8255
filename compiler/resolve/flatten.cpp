#include "resolve/flatten.h"

#include <ranges>
#include "ast/parts.h"
#include "base/limits.h"
#include "i18n/tr.h"
#include "resolve/notes.h"

namespace gamec::resolve {
namespace {

bool does_inherited(const ast::Block* block) {
  return block != nullptr && std::ranges::any_of(*block, [](const ast::Statement& statement) {
           const auto* perform = as<ast::Perform>(statement);
           return perform != nullptr ? perform->call.name.text == "inherited"
                                     : std::ranges::any_of(ast::parts_of(statement).blocks, does_inherited);
         });
}

bool mentions(const ast::Parts& parts, const std::string& name) {
  return std::ranges::any_of(parts.expressions, [&](const ast::Expression* part) {
    return (is<ast::Call>(*part) && as<ast::Call>(*part)->name.text == name) ||
           mentions(ast::parts_of(*part), name);
  });
}

class Flattener {
 public:
  Flattener(const Importer& importer, Diagnostics& diagnostics, Symbols& symbols)
      : importer_(importer), diagnostics_(diagnostics), symbols_(symbols) {}

  void include(const ast::File& file) {
    included_.insert(&file);
    open_.push_back(&file);
    if (file.parent) import(*file.parent, file);
    for (const ast::Item& item : file.items) add(item, file);
    for (const ast::Note* note : file.all<ast::Note>()) {
      if (note->topic.text == "assumed") assumptions_.push_back(note);
    }
    open_.pop_back();
  }

  void finish() {
    for (const ast::Note* note : assumptions_) symbols_.about.assumed.push_back(text_of(*note));
    std::vector<std::string> declared;
    for (const Symbol& symbol : symbols_.ever_declared) declared.push_back(symbol.name.text);
    check_known(premises_, declared, symbols_.names_in(Space::rule));
    for (const Symbol* players : symbols_.all<ast::Players>()) {
      for (const ast::Players::Seat& seat : as<ast::Players>(*players)->seats)
        declared.push_back(seat.name.text);
    }
    check_known(glossed_, declared, declared);
  }

 private:
  void check_known(const std::vector<ast::Name>& names, const std::vector<std::string>& known,
                   const std::vector<std::string>& likely) {
    for (const ast::Name& name : names) {
      if (!symbols_.is_complete || std::ranges::find(known, name.text) != known.end()) continue;
      diagnostics_.error("unknown-name", name.span, tr("nothing is declared as `{}`", name.text),
                         did_you_mean(name.text, likely));
    }
  }

  void import(const ast::Name& name, const ast::File& from) {
    if (std::ssize(open_) > limits::import_depth) {
      symbols_.is_complete = false;
      diagnostics_.error("imports-too-deep", name.span,
                         tr("files are nested more than {} deep here", limits::import_depth));
      return;
    }
    const ast::File* file = importer_(name, from);
    if (file == nullptr) {
      symbols_.is_complete = false;
    } else if (std::ranges::find(open_, file) != open_.end()) {
      symbols_.is_complete = false;
      diagnostics_.error("import-cycle", name.span, tr("\"{}\" leads back to this file", name.text),
                         tr("move what the files share into one that uses neither"));
    } else if (!included_.contains(file)) {
      include(*file);
    }
  }

  void add(const ast::Item& item, const ast::File& file) {
    match(
        item, [&](const ast::Use& use) { import(use.file, file); }, [](const ast::Test&) {},
        [&](const ast::Note& note) {
          premises_.insert(premises_.end(), note.premises.begin(), note.premises.end());
          check_note(note, diagnostics_);
        },
        [&](const ast::Glossary& glossary) {
          check_note(glossary, diagnostics_);
          add_glosses(glossary, symbols_.about);
          for (const ast::Glossary::Gloss& gloss : glossary.glosses) {
            if (!gloss.is_word && open_.size() == 1 && !file.source->is_prelude)
              glossed_.push_back(gloss.name);
          }
        },
        [&](const ast::Drop& gone) {
          for (const ast::Name& name : gone.targets) drop(name);
          for (const ast::Name& words : gone.quotations) withdraw_assumption(words);
        },
        [&](const ast::Declaration& written) {
          Symbol added(written);
          if (const auto* rule = as<ast::Rule>(written); rule != nullptr && rule->attachment) {
            added.attachment = &*rule->attachment;
            premises_.insert(premises_.end(), added.attachment->premises.begin(),
                             added.attachment->premises.end());
          }
          if (const auto* decoration = as<ast::Decoration>(written))
            premises_.insert(premises_.end(), decoration->premises.begin(), decoration->premises.end());
          if (const auto* piece = as<ast::Piece>(written)) {
            for (const auto& property : piece->properties) add_property(added, *property);
          }
          declare(added);
        });
  }

  void add_property(Symbol& piece, const ast::Declaration& written) {
    const std::string& name = written.name.text;
    if (std::ranges::any_of(piece.properties, [&](const Symbol* other) { return other->name.text == name; }))
      diagnostics_.error("declared-twice", written.name.span,
                         tr("`{}` is given twice for `{}`", name, piece.name.text));
    piece.properties.push_back(&symbols_.ever_declared.emplace_back(written));
    symbols_.properties.insert(name);
  }

  void declare(Symbol added) {
    const std::pair key(added.space(), added.name.text);
    auto& table = added.from_prelude() ? symbols_.prelude : symbols_.own;
    const Symbol* old = table.contains(key) ? table.at(key) : nullptr;
    if (!symbols_.is_complete || !has_room(added, old) || !may_declare(added, old)) return;
    const bool overwrites = old != nullptr && !does_inherited(added.body());
    if (old != nullptr) {
      added.inherited = old;
      added.container = old->container;
      if (added.attachment == nullptr) added.attachment = old->attachment;
    }
    if (overwrites) forget_inner_rules(*old);
    const Symbol* stored = table[key] = &symbols_.ever_declared.emplace_back(added);
    if (old != nullptr) {
      std::ranges::replace(symbols_.order, old, stored);
    } else if (!added.from_prelude()) {
      symbols_.order.push_back(stored);
    }
    if (stored->body() != nullptr) declare_inner_rules(*stored->body(), *stored);
    if (overwrites && !is<ast::Extend, ast::Decoration>(added) && added.space() != Space::notation)
      withdraw_all_with(added.name);
  }

  // What was written `with` a declaration holds only for as long as that stands, or another file leaves it
  // be.
  void withdraw_all_with(const ast::Name& changed) {
    const auto rests_on_it = [&](const std::vector<ast::Name>& premises) {
      return std::ranges::any_of(premises, [&](const ast::Name& premise) {
        return premise.text == changed.text && premise.span.source != changed.span.source;
      });
    };
    std::erase_if(assumptions_, [&](const ast::Note* note) { return rests_on_it(note->premises); });
    for (const Symbol* decoration : symbols_.all<ast::Decoration>()) {
      if (rests_on_it(as<ast::Decoration>(*decoration)->premises)) forget(*decoration);
    }
    for (const Symbol* rule : std::vector(symbols_.order)) {
      if (rule->attachment != nullptr && rests_on_it(rule->attachment->premises) &&
          symbols_.own.contains({Space::rule, rule->name.text}))
        drop({rule->name.text, changed.span});
    }
  }

  void withdraw_assumption(const ast::Name& words) {
    const auto has_them = [&](const ast::Note* note) {
      const i18n::Text text = text_of(*note);
      const auto holds = [&](const std::string& said) { return said.find(words.text) != std::string::npos; };
      return holds(text.untagged) || std::ranges::any_of(std::views::values(text.tagged), holds);
    };
    const auto count = std::ranges::count_if(assumptions_, has_them);
    if (count == 1 || !symbols_.is_complete) {
      std::erase_if(assumptions_, has_them);
      return;
    }
    diagnostics_.error("nothing-to-drop", words.span,
                       count == 0 ? tr("no inherited assumption has these words")
                                  : tr("{} inherited assumptions have these words", count),
                       tr("quote enough of one to tell it from the others; `gamec show` lists them"));
  }

  bool has_room(const Symbol& added, const Symbol* old) {
    int replacements = 0;
    for (; old != nullptr; old = old->inherited) ++replacements;
    const bool is_full =
        std::ssize(symbols_.ever_declared) - std::ssize(symbols_.prelude) >= limits::declarations;
    if (!is_full && replacements <= limits::replacements) return true;
    symbols_.is_complete = false;
    diagnostics_.error("too-many-declarations", added.name.span,
                       is_full ? tr("a game has at most {} declarations", limits::declarations)
                               : tr("a declaration can be changed at most {} times", limits::replacements));
    return false;
  }

  bool may_declare(const Symbol& added, const Symbol* old) {
    const std::string& name = added.name.text;
    const bool replaces = added.written.replaces || is<ast::Extend>(added);
    Diagnostic problem{.span = added.name.span};
    if (old == nullptr && replaces) {
      problem.code = "nothing-to-replace";
      problem.message = is<ast::Extend>(added) ? tr("there is no `{}` to extend", name)
                                               : tr("there is no `{}` to replace", name);
      problem.hint = did_you_mean(name, symbols_.names_in(added.space()));
      if (problem.hint.empty())
        problem.hint = tr("only what this game or a parent declares above can be changed");
    } else if (old != nullptr && !replaces) {
      problem.code = "declared-twice";
      problem.message = tr("`{}` is declared twice", name);
      problem.hint = tr("to change the earlier one, put `replace` in front of this one");
    } else if (old != nullptr && !can_replace(added, *old)) {
      problem.code = "replaced-by-other-kind";
      problem.message = tr("`{}` was declared as something of another kind", name);
      problem.hint = tr("`drop {}` first, then declare it anew", name);
    } else if (old == nullptr && is<ast::Rule>(added) && added.attachment == nullptr &&
               added.container == nullptr) {
      problem.code = "rule-without-place";
      problem.message = tr("nothing says when the rule `{}` applies", name);
      problem.hint = tr("write `rule {} after every move`, or name a move after `before` or `after`", name);
    } else {
      return true;
    }
    if (old != nullptr) problem.notes.push_back({old->name.span, tr("the earlier one is here")});
    diagnostics_.add(problem);
    return false;
  }

  static bool can_replace(const Symbol& added, const Symbol& old) {
    const auto is_definition = [](const Symbol& symbol) {
      return is<ast::Define, ast::Extend, ast::Option, ast::Region>(symbol);
    };
    if (old.container != nullptr && added.attachment != nullptr) return false;
    return added.form.index() == old.form.index() || (is_definition(added) && is_definition(old));
  }

  void declare_inner_rules(const ast::Block& block, const Symbol& container) {
    for (const ast::Statement& statement : block) {
      if (const auto* inner = as<ast::InnerRule>(statement)) {
        Symbol rule(*inner->rule);
        rule.container = &container;
        declare(rule);
        continue;
      }
      for (const ast::Block* inner : ast::parts_of(statement).blocks) declare_inner_rules(*inner, container);
    }
  }

  void forget_inner_rules(const Symbol& container) {
    for (const Symbol* inner : std::vector(symbols_.order)) {
      if (inner->container == &container) forget(*inner);
    }
    if (container.inherited != nullptr) forget_inner_rules(*container.inherited);
  }

  void forget(const Symbol& symbol) {
    symbols_.own.erase({symbol.space(), symbol.name.text});
    std::erase(symbols_.order, &symbol);
    forget_inner_rules(symbol);
  }

  void drop(const ast::Name& name) {
    if (!symbols_.is_complete) return;
    for (const Space space : {Space::rule, Space::value, Space::stage, Space::history}) {
      if (const auto found = symbols_.own.find({space, name.text}); found != symbols_.own.end()) {
        const std::vector<const Symbol*> before = symbols_.order;
        forget(*found->second);
        drop_attachments(before);
        for (const Symbol* decoration : symbols_.all<ast::Decoration>()) {
          if (space == Space::value && mentions(ast::parts_of(decoration->written), name.text))
            forget(*decoration);
        }
        withdraw_all_with(name);
        return;
      }
    }
    for (const Space space : {Space::decoration, Space::notation}) {
      if (const Symbol* found = symbols_.find(space, name.text)) return forget(*found);
    }
    diagnostics_.error("nothing-to-drop", name.span, tr("there is no `{}` to drop", name.text),
                       did_you_mean(name.text, symbols_.names_in(Space::rule)));
  }

  // A rule goes when the last of its targets does.
  void drop_attachments(const std::vector<const Symbol*>& before) {
    for (const Symbol* gone : before) {
      if (gone->space() == Space::rule && !symbols_.own.contains({Space::rule, gone->name.text})) {
        symbols_.dropped.insert(gone->name.text);
      }
    }
    const auto is_gone = [&](const ast::Name& target) {
      return symbols_.dropped.contains(target.text) && !symbols_.own.contains({Space::rule, target.text});
    };
    for (const Symbol* rule : symbols_.order) {
      if (rule->attachment != nullptr && std::ranges::all_of(rule->attachment->targets, is_gone))
        return drop(rule->name);
    }
  }

  const Importer& importer_;
  Diagnostics& diagnostics_;
  Symbols& symbols_;
  std::set<const ast::File*> included_;
  std::vector<const ast::File*> open_;
  std::vector<const ast::Note*> assumptions_;
  std::vector<ast::Name> premises_;
  std::vector<ast::Name> glossed_;
};

}  // namespace

void flatten(const ast::File& file, const ast::File& prelude, const Importer& importer, Symbols& symbols,
             Diagnostics& diagnostics) {
  symbols.about = about(file);
  symbols.about.assumed.clear();
  symbols.title = file.names.empty() ? Span{file.source, 1, 1, 1, 1} : file.names[0].span;
  Flattener flattener(importer, diagnostics, symbols);
  flattener.include(prelude);
  flattener.include(file);
  flattener.finish();
}

}  // namespace gamec::resolve
