#include <cstdlib>
#include <filesystem>

#include "draw/svg.h"
#include "game/error.h"
#include "game/notation.h"
#include "game/position.h"
#include "repl/commands.h"
#include "repl/screen.h"

namespace gamec::repl::commands {
namespace {

// As a shell would take it: in quotes or not, and with `~/` for the home folder.
std::filesystem::path typed_path(std::string text) {
  for (const auto& [open, close] :
       {std::pair<std::string, std::string>{"\"", "\""}, {"'", "'"}, {"“", "”"}}) {
    if (text.size() > open.size() + close.size() && text.starts_with(open) && text.ends_with(close)) {
      text = text.substr(open.size(), text.size() - open.size() - close.size());
    }
  }
  if (text.find('\0') != std::string::npos) throw game::Error("a file's name cannot hold a zero byte");
  const char* home = std::getenv("HOME");
  return text.starts_with("~/") && home != nullptr ? home + text.substr(1) : text;
}

}  // namespace

Reply position(Session& session, const std::string& text) {
  const abi::Description& description = session.description();
  if (!text.empty()) {
    session.replace(game::Match(description, session.rules().engine, game::read_position(description, text)));
    return {.redraw = true};
  }
  const game::State shown = session.match().view(session.viewer());
  const std::optional<std::string> own = game::notation_text(description, shown);
  return {game::position_text(description, shown) + (own ? "\n" + *own : "")};
}

Reply save(Session& session, const std::string& path) {
  game::Record record = game::record_of(session.match());
  const std::filesystem::path target = typed_path(path);
  std::error_code ignored;
  const std::string& game = session.rules().source.game;
  if (std::filesystem::is_regular_file(game, ignored)) record.file = game;
  const bool replaces = std::filesystem::is_regular_file(target, ignored);
  game::save_record(target, std::move(record));
  return {"Saved to " + target.string() + (replaces ? ", in place of what was there." : ".")};
}

Reply load(Session& session, const std::string& path) {
  const std::filesystem::path origin = typed_path(path);
  const game::Record record = game::load_record(origin);
  Source source = source_of(record);
  const bool same_game = record.game == session.description().about.id;
  if (same_game) source.game = session.rules().source.game;
  const bool same_rules = same_game && record.options == game::record_of(session.match()).options;
  Rules rules = same_rules ? session.rules() : session.compile(source);
  game::Match match = game::replay_all(*rules.description, rules.engine, record, origin.string());
  session.replace(std::move(rules), std::move(match));
  return {.redraw = true};
}

Reply svg(Session& session, const std::string& path) {
  const std::filesystem::path target = typed_path(path);
  draw::write_svg(target, scene_of(session.match(), session.viewer()));
  return {"Drawn in " + target.string() + "."};
}

}  // namespace gamec::repl::commands
