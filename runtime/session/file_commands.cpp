#include <fmt/format.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>

#include <fmt/ranges.h>
#include <ranges>
#include "draw/svg.h"
#include "game/error.h"
#include "game/position.h"
#include "game/text.h"
#include "session/commands.h"
#include "session/record_opener.h"
#include "session/unsaved.h"
#include "storage/files.h"
#include "storage/saved_games.h"

namespace gamec::session::commands {
namespace {

// As a shell would take it: in quotes or not, and with `~/` for the home folder.
std::filesystem::path typed_path(std::string text) {
  for (const auto& [open, close] :
       {std::pair<std::string, std::string>{"\"", "\""}, {"'", "'"}, {"“", "”"}}) {
    if (text.size() > open.size() + close.size() && text.starts_with(open) && text.ends_with(close)) {
      text = text.substr(open.size(), text.size() - open.size() - close.size());
    }
  }
  if (text.find('\0') != std::string::npos) throw game::Error(tr("a file's name cannot hold a zero byte"));
  const char* home = std::getenv("HOME");
  return text.starts_with("~/") && home != nullptr ? home + text.substr(1) : text;
}

// Such text is the answer, since it would break into the lines of `play --json`.
bool is_output(const std::filesystem::path& path) { return storage::descriptor_named(path) == STDOUT_FILENO; }

// Puts another game in the place of this one.
Reply replacing(Session& session, const std::function<void()>& replace,
                const std::filesystem::path& origin = {}) {
  const bool is_kept = session.keeper.secure(session);
  replace();
  session.keeper.begin(session, origin);
  return {.text = is_kept ? tr("The last game was not saved, so it is kept: :resume brings it back.") : "",
          .redraw = true};
}

Reply load_record_file(Session& session, const RecordFile& file) {
  RecordOpener opener([&](const Source& source) { return session.compile(source); },
                      session.rules().notated_games, {}, session.rules().source.game);
  OpenedRecord opened = opener.open(file.games[0], file.name);
  const std::string remarks = remarks_on(file, opened);
  Reply reply =
      replacing(session, [&] { session.replace(std::move(opened.rules), std::move(opened.match)); });
  session.keeper.begin_from_record(session, opened.tags);
  reply.text += (reply.text.empty() || remarks.empty() ? "" : "\n") + remarks;
  return reply;
}

Reply load_from(Session& session, const std::filesystem::path& origin) {
  if (const std::optional<RecordFile> file = read_record_file(origin))
    return load_record_file(session, *file);
  const game::Record record = storage::load_record(origin);
  Source source = source_of(record);
  const bool same_game = record.game == session.description().about.id;
  if (same_game) source.game = session.rules().source.game;
  const bool same_rules = same_game && record.options == game::record_of(session.match()).options;
  Rules rules = same_rules ? session.rules() : session.compile(source);
  game::Match match = game::replay_all(*rules.description, rules.engine, record, origin.string());
  return replacing(session, [&] { session.replace(std::move(rules), std::move(match)); }, origin);
}

std::vector<UnsavedGame> other_unsaved_games(const Session& session) {
  std::vector<UnsavedGame> games = unsaved_games();
  std::erase_if(games, [&](const UnsavedGame& one) { return one.path == session.keeper.copy(); });
  if (games.empty()) throw game::Error(tr("no game was left unsaved"));
  return games;
}

}  // namespace

Reply start_again(Session& session, const std::string& nothing) {
  return replacing(session, [&] { new_game(session, nothing); });
}

Reply quit(Session& session, const std::string&) {
  if (!session.keeper.secure(session)) return {.quit = true};
  return {
      .text = tr(
          "The game was not saved, so it is kept. Type :resume at the next start, or\n  gamec play --load {}",
          session.keeper.copy().string()),
      .quit = true};
}

Reply position(Session& session, const std::string& text) {
  const abi::Description& description = session.description();
  if (!text.empty()) {
    game::Match match(description, session.rules().engine,
                      game::read_position(description, session.rules().engine, text));
    return replacing(session, [&] { session.replace(std::move(match)); });
  }
  const game::Sight sight = session.sight();
  const game::Position shown = game::position_of(description, sight.state(), sight.history());
  const std::optional<std::string> own = game::own_position_text(description, session.rules().engine, shown);
  return {game::position_text(description, shown) + (own ? "\n" + *own : "")};
}

Reply save(Session& session, const std::string& path) {
  const std::filesystem::path target = typed_path(path);
  return {is_output(target) ? game::record_text(record_of(session)) : session.keeper.save(session, target)};
}

Reply load(Session& session, const std::string& path) { return load_from(session, typed_path(path)); }

Reply record(Session& session, const std::string& name) {
  if (session.sight().whole() == nullptr)
    throw game::Error(tr("a record would show what is hidden; `:view all` shows everything"));
  const abi::Notations& declared = session.description().notations;
  if (declared.records.empty())
    throw game::Error(tr("{} declares no notation for records", session.description().about.id));
  std::map<std::string, std::pair<records::Format, const abi::MoveNotation*>> ways;
  for (const abi::RecordNotation& one : declared.records)
    ways[std::string(abi::RecordNotation::format_names[static_cast<int>(one.format)])] = {one.format,
                                                                                          nullptr};
  for (const abi::MoveNotation& one : declared.moves)
    ways[std::string(abi::MoveNotation::style_names[static_cast<int>(one.style)])] = {
        declared.records[0].format, &one};
  const auto found = ways.find(game::lower_case(name));
  if (!name.empty() && found == ways.end())
    throw game::Error(tr("{} is not one of this game's notations: {}", game::quote(name),
                         fmt::to_string(fmt::join(std::views::keys(ways), ", "))));
  const auto [format, moves] =
      name.empty() ? std::pair<records::Format, const abi::MoveNotation*>(declared.records[0].format, nullptr)
                   : found->second;
  return {std::string(game::trimmed(session.keeper.record_text(session, format, moves)))};
}

Reply unsaved(Session& session, const std::string&) {
  const std::vector<UnsavedGame> games = other_unsaved_games(session);
  std::string text;
  for (std::size_t index = games.size(); index-- > 0;)
    text += fmt::format("{:3}  {}\n", index + 1, games[index].summary);
  return {text + tr("They are kept in {}.", games.front().path.parent_path().string())};
}

Reply resume(Session& session, const std::string& number) {
  const std::vector<UnsavedGame> games = other_unsaved_games(session);
  const std::int64_t chosen = number.empty() ? 1 : game::whole_number(number).value_or(0);
  if (chosen < 1 || chosen > std::ssize(games))
    throw game::Error(tr("{} is not a number that `:unsaved` lists", game::quote(number)));
  return load_from(session, games[chosen - 1].path);
}

Reply svg(Session& session, const std::string& path) {
  const std::filesystem::path target = typed_path(path);
  if (is_output(target)) return {draw::svg(draw::scene_of(session.sight()))};
  draw::write_svg(target, draw::scene_of(session.sight()));
  return {tr("Drawn in {}.", target.string())};
}

}  // namespace gamec::session::commands
