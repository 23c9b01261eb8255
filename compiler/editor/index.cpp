#include "editor/index.h"

#include "driver/library.h"
#include "resolve/resolve.h"

namespace gamec::editor {
namespace {

using resolve::Symbol;
using Role = Occurrence::Role;

class Indexer {
 public:
  explicit Indexer(Reading& reading) : reading_(reading), symbols_(*reading.symbols) {
    for (const Symbol& symbol : symbols_.ever_declared) {
      for (const Symbol* property : symbol.properties) properties_.emplace(property->name.text, property);
      if (const auto* players = as<ast::Players>(symbol)) {
        for (const ast::Players::Seat& seat : players->seats) seats_.emplace(seat.name.text, &seat.name);
      }
      if (!symbol.from_prelude()) declared_.emplace(symbol.name.text, &symbol);
    }
  }

  void run() {
    for (const auto& [name, use] : symbols_.references.uses) add_use(*name, use);
    for (const auto& [name, variable] : symbols_.references.variables) {
      // `start` and `finish` are written nowhere.
      if (name->span.text() != name->text || reading_.occurrences.contains(name->span)) continue;
      add(*name, Role::variable, {name->span}).declares = true;
    }
    for (const Symbol& symbol : symbols_.ever_declared) add_declaration(symbol);
    for (const auto& [text, seat] : seats_) add_player(*seat).declares = true;
    for (const auto& [text, property] : properties_) add_property(property->name).declares = true;
    for (const ast::File* file : reading_.files) {
      if (file->source->is_prelude) continue;  // it translates the usual names, whoever declares them
      for (const ast::Item& item : file->items) add_mentions(item);
    }
  }

 private:
  Occurrence& add(const ast::Name& name, Role role, const std::vector<Span>& places) {
    return reading_.occurrences[name.span] = {
               name.text, name.span, role, false, {places.begin(), places.end()}, places};
  }

  static Span home_of(const Symbol* symbol) {
    while (symbol->inherited != nullptr) symbol = symbol->inherited;
    return symbol->name.span;
  }

  Occurrence& add_symbol(const ast::Name& name, const Symbol& symbol) {
    Occurrence& added = add(name, Role::symbol, {symbol.name.span});
    added.symbol = &symbol;
    added.homes = {home_of(&symbol)};
    return added;
  }

  Occurrence& add_player(const ast::Name& name) {
    std::vector<Span> places;
    for (auto [seat, end] = seats_.equal_range(name.text); seat != end; ++seat)
      places.push_back(seat->second->span);
    Occurrence& added = add(name, Role::player, places);
    added.definitions = {places.back()};
    return added;
  }

  // A definition of the same name gives it to the other kinds.
  Occurrence& add_property(const ast::Name& name) {
    std::vector<Span> places;
    for (auto [one, end] = properties_.equal_range(name.text); one != end; ++one)
      places.push_back(one->second->name.span);
    const Symbol* general = symbols_.find(resolve::Space::value, name.text);
    if (general != nullptr && (general->from_prelude() || general->parameters().size() != 1))
      general = nullptr;
    if (general != nullptr) places.push_back(general->name.span);
    Occurrence& added = add(name, Role::property, places);
    if (general != nullptr) added.homes.insert(home_of(general));
    added.symbol = general;
    return added;
  }

  void add_use(const ast::Name& name, const resolve::Use& use) {
    std::vector<Span> variables;
    for (const resolve::Variable* variable : use.variables) variables.push_back(variable->name->span);
    if (!variables.empty()) {
      add(name, Role::variable, variables);
    } else if (use.is_property) {
      add_property(name);
    } else if (use.may_be_player) {
      add_player(name);
    } else if (use.symbol != nullptr) {
      add_symbol(name, *use.symbol);
    } else if (use.built_in != abi::absent) {
      add(name, Role::built_in, {}).built_in = &symbols_.built_ins[use.built_in];
    } else {
      add_mention(name);
    }
  }

  void add_declaration(const Symbol& symbol) {
    const auto* notation = as<ast::Notation>(symbol);
    if (is<ast::Players, ast::Board, ast::Teams, ast::Stacks, ast::Setup, ast::View, ast::Limit>(symbol) ||
        (notation != nullptr && !notation->is_named))
      return;
    Occurrence& added = add_symbol(symbol.name, symbol);
    added.declares = true;
    if (symbol.inherited != nullptr) added.definitions = {symbol.inherited->name.span};
  }

  // A name that is looked up by its text alone, and may be that of something which has been dropped.
  void add_mention(const ast::Name& name) {
    const Symbol* found = nullptr;
    for (auto [one, end] = declared_.equal_range(name.text); one != end; ++one) {
      if (found == nullptr || one->second->space() <= found->space()) found = one->second;
    }
    if (found != nullptr) {
      add_symbol(name, *found);
    } else if (seats_.contains(name.text)) {
      add_player(name);
    } else {
      add(name, Role::unknown, {});
    }
  }

  void add_mentions(const ast::Item& item) {
    const auto add_all = [&](const std::vector<ast::Name>& names) {
      for (const ast::Name& name : names) add_mention(name);
    };
    match(
        item, [](const ast::Use&) {}, [&](const ast::Drop& drop) { add_all(drop.targets); },
        [&](const ast::Note& note) { add_all(note.premises); },
        [&](const ast::Glossary& glossary) {
          for (const ast::Glossary::Gloss& gloss : glossary.glosses) {
            if (!gloss.is_word) add_mention(gloss.name);
          }
        },
        [&](const ast::Test& test) {
          for (const ast::Test::Setting& setting : test.settings) {
            const Symbol* option = symbols_.find(resolve::Space::value, setting.option.text);
            if (option != nullptr) add_symbol(setting.option, *option);
          }
        },
        [&](const ast::Declaration& declaration) {
          if (const auto* decoration = as<ast::Decoration>(declaration)) add_all(decoration->premises);
          const auto* rule = as<ast::Rule>(declaration);
          if (rule != nullptr && rule->attachment) add_all(rule->attachment->premises);
        });
  }

  Reading& reading_;
  const resolve::Symbols& symbols_;
  std::multimap<std::string, const Symbol*> declared_;
  std::multimap<std::string, const Symbol*> properties_;
  std::multimap<std::string, const ast::Name*> seats_;
};

}  // namespace

const Occurrence* Reading::at(Point point) const {
  const Occurrence* found = nullptr;
  for (auto one = occurrences.lower_bound({file->source, point.line});
       one != occurrences.end() && one->first.source == file->source && start_of(one->first) <= point;
       ++one) {
    if (touches(one->first, point)) found = &one->second;
  }
  return found;
}

const Reading* Index::read(const std::string& path) {
  unheard_.take_after(0);
  front::Workspace* workspace = files_.workspace();
  const Source* source = files_.game(path);
  if (source == nullptr || workspace == nullptr) return nullptr;
  const auto [entry, is_new] = readings_.try_emplace(source);
  Reading& reading = entry->second;
  if (!is_new) return &reading;
  reading.file = &workspace->tree(*source);
  reading.files = {reading.file, &workspace->prelude()};
  const auto import = [&](const ast::Name& name, const ast::File& from) {
    const ast::File* file = workspace->imported(name, from);
    if (file != nullptr) reading.imports[name.span] = (*reading.files.insert(file).first)->source;
    return file;
  };
  // The prelude is read once, as itself.
  static const Source nothing;
  static const ast::File no_rules{&nothing};
  reading.symbols = resolve::resolve(source->is_prelude ? no_rules : *reading.file, workspace->prelude(),
                                     import, elaborate::built_in_signatures(), unheard_);
  Indexer(reading).run();
  return &reading;
}

std::vector<Span> references(Index& index, const Project& project, const Occurrence& name,
                             bool with_declarations) {
  std::vector<std::string> paths = neighbours(project, name.span.source->path);
  const bool is_shared = std::ranges::any_of(
      name.homes, [](const Span& home) { return driver::is_in_library(home.source->path); });
  if (is_shared) std::ranges::copy(driver::library_files(), std::back_inserter(paths));
  std::set<Span> found;
  for (const std::string& path : paths) {
    const Reading* reading = index.read(path);
    if (reading == nullptr) continue;
    for (const auto& [span, other] : reading->occurrences) {
      const bool is_same =
          name.built_in != nullptr ? other.built_in == name.built_in : other.shares_a_home(name.homes);
      if (is_same && other.name == name.name && (with_declarations || !other.declares)) found.insert(span);
    }
  }
  std::vector<Span> ordered(found.begin(), found.end());
  std::ranges::sort(ordered, {},
                    [](const Span& span) { return std::tie(span.source->path, span.line, span.column); });
  return ordered;
}

std::vector<Span> definitions(const Reading& reading, Point point) {
  for (const auto& [span, source] : reading.imports) {
    if (span.source == &reading.source() && touches(span, point)) return {{source, 1, 1, 1, 1}};
  }
  const Occurrence* name = reading.at(point);
  return name == nullptr ? std::vector<Span>() : name->definitions;
}

}  // namespace gamec::editor
