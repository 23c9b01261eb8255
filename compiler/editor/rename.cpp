#include "editor/rename.h"

#include "driver/library.h"
#include "editor/check.h"
#include "front/source_text.h"
#include "game/text.h"
#include "model/print.h"
#include "syntax/parse.h"

namespace gamec::editor {
namespace {

using Readings = std::vector<const Reading*>;

std::string as_a_name(const std::string& wanted) {
  Diagnostics unheard;
  const Source* source = front::add_source({}, wanted, unheard);
  const syntax::Tokens tokens = source == nullptr ? syntax::Tokens() : syntax::tokens_of(*source);
  if (tokens.size() != 2 || tokens[0].kind != syntax::Token::Kind::name ||
      tokens[0].text != game::trimmed(source->text)) {
    throw Refused(tr("{} cannot be a name: use letters, digits and `_`, and no reserved word or cell",
                     game::quote(wanted)));
  }
  return tokens[0].text;
}

// A name in a parent or a module may mean something else in each game, and then all of those go together.
std::set<Span> places_of(const Occurrence& name, const Readings& readings) {
  std::set<Span> homes = name.homes;
  std::set<Span> places{name.span};
  for (std::size_t known = 0;
       std::exchange(known, homes.size() + places.size()) != homes.size() + places.size();) {
    for (const Reading* reading : readings) {
      for (const auto& [span, other] : reading->occurrences) {
        if (other.name != name.name || !(places.contains(span) || other.shares_a_home(homes))) continue;
        places.insert(span);
        homes.insert(other.homes.begin(), other.homes.end());
      }
    }
  }
  places.insert(homes.begin(), homes.end());
  return places;
}

// What each name refers to, in terms that a renaming leaves alone.
class Bindings {
 public:
  using Place = std::pair<std::string, std::ptrdiff_t>;  // a file, and the number of a token in it
  using Meaning = std::pair<Occurrence::Role, std::set<Place>>;

  std::map<Place, std::pair<Meaning, Span>> of(const Reading& reading) {
    std::map<Place, std::pair<Meaning, Span>> all;
    for (const auto& [span, name] : reading.occurrences) {
      std::set<Place> homes;
      for (const Span& home : name.homes) homes.insert(place(home));
      all[place(span)] = {{name.role, homes}, span};
    }
    return all;
  }

 private:
  Place place(const Span& span) {
    const auto [tokens, is_new] = tokens_.try_emplace(span.source);
    if (is_new) tokens->second = syntax::tokens_of(*span.source);
    const auto start = [](const syntax::Token& token) { return start_of(token.span); };
    return {span.source->path,
            std::ranges::lower_bound(tokens->second, start_of(span), {}, start) - tokens->second.begin()};
  }

  std::map<const Source*, syntax::Tokens> tokens_;
};

// The rules written out, with neither name in them.
std::string rules_without(model::Game game, std::string first, std::string second) {
  for (model::Local& local : game.locals) local.name.clear();  // namesakes would be numbered
  std::string text = model::print(game);
  if (first.size() < second.size()) first.swap(second);
  for (const std::string& name : {first, second}) {
    std::string rest;
    for (std::size_t at = 0; at < text.size();) {
      const std::size_t next = std::min(text.find(name, at), text.size());
      rest.append(text, at, next - at);
      at = next + name.size();
    }
    text = std::move(rest);
  }
  return text;
}

class Proof {
 public:
  Proof(const Project& before, const std::vector<Edit>& edits, std::string old_name)
      : before_(before), after_(edited(before, edits)), old_(std::move(old_name)), new_(edits[0].text) {}

  void require_same(const Reading& reading) {
    const std::string& path = reading.source().path;
    const Reading* renamed = index_.read(path);
    if (renamed == nullptr || !renamed->file->is_whole)
      throw Refused(tr("`{}` would be read as a reserved word", new_));
    const auto now = bindings_.of(*renamed);
    for (const auto& [place, was] : bindings_.of(reading)) {
      const auto found = now.find(place);
      if (found != now.end() && found->second.first == was.first) continue;
      throw Refused(tr("`{}` is taken: `{}` at {} would change its meaning", new_, was.second.text(),
                       was.second.short_place()));
    }
    if (!reading.file->names.empty())
      require_same_game(Check(before_, path, false), Check(after_, path, false));
  }

 private:
  // A name also stands where no other name refers to it: in the text of moves, and by its initial in
  // pictures.
  void require_same_game(const Check& before, const Check& after) const {
    for (const Diagnostic& problem : after.diagnostics.all()) {
      const auto count = [&](const Check& check) {
        return std::ranges::count(check.diagnostics.all(), problem.code, &Diagnostic::code);
      };
      if (count(after) > count(before))
        throw Refused(tr("it would cause a mistake at {}: {}", problem.span.short_place(), problem.message));
    }
    const driver::Program* old_game = before.file.program();
    const driver::Program* new_game = after.file.program();
    if (old_game == nullptr || new_game == nullptr) {
      throw Refused(tr("mend the errors first, since it cannot be shown that the game stays the same: {}",
                       before.diagnostics.all().front().span.short_place()));
    }
    const std::string& id = old_game->description().about.id;
    if (old_game->description().words != new_game->description().words)
      throw Refused(
          tr("`{}` is part of the text of moves in {}, which tests and saved games hold", old_, id));
    if (old_game->description().start != new_game->description().start ||
        rules_without(old_game->game(), old_, new_) != rules_without(new_game->game(), old_, new_))
      throw Refused(tr("it would change the rules or the set-up of {}", id));
  }

  const Project& before_;
  Project after_;
  Index index_{after_};
  std::string old_;
  std::string new_;
  Bindings bindings_;
};

void require_own(const Span& place, const std::string& name, const Reading& reading) {
  if (driver::is_in_library(place.source->path) && !driver::is_in_library(reading.source().path))
    throw Refused(tr("`{}` belongs to the library, at {}", name, place.short_place()));
  if (place.text() != name) throw Refused(tr("`{}` is a name of the language itself", name));
}

}  // namespace

const Occurrence& renamable(const Reading& reading, Point point) {
  const Occurrence* name = reading.at(point);
  if (!reading.file->is_whole) throw Refused(tr("mend the syntax of {} first", reading.source().path));
  if (name == nullptr || name->role == Occurrence::Role::unknown)
    throw Refused(tr("there is no declared name here"));
  if (name->built_in != nullptr || name->name == "inherited")
    throw Refused(tr("`{}` is a name of the language itself", name->name));
  for (const Span& home : name->homes) require_own(home, name->name, reading);
  return *name;
}

std::vector<Edit> rename(Index& index, const Project& project, const Reading& reading, Point point,
                         const std::string& wanted) {
  const Occurrence& name = renamable(reading, point);
  const std::string text = as_a_name(wanted);
  if (text == name.name) return {};
  std::vector<std::string> paths = neighbours(project, reading.source().path);
  if (driver::is_in_library(reading.source().path))
    std::ranges::copy(driver::library_files(), std::back_inserter(paths));
  for (const ast::File* file : reading.files) paths.push_back(file->source->path);
  Readings readings;
  for (const std::string& path : paths) {
    const Reading* other = index.read(path);
    if (other != nullptr && std::ranges::count(readings, other) == 0) readings.push_back(other);
  }
  std::vector<Edit> edits;
  std::set<const Source*> changed;
  for (const Span& place : places_of(name, readings)) {
    require_own(place, name.name, reading);
    edits.push_back({place, text});
    changed.insert(place.source);
  }
  Proof proof(project, edits, name.name);
  for (const Reading* other : readings) {
    if (std::ranges::none_of(other->files,
                             [&](const ast::File* file) { return changed.contains(file->source); }))
      continue;
    if (!other->file->is_whole) throw Refused(tr("mend the syntax of {} first", other->source().path));
    proof.require_same(*other);
  }
  return edits;
}

}  // namespace gamec::editor
