#include "session/record_opener.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

#include <utility>
#include "game/error.h"
#include "game/text.h"
#include "records/tags.h"
#include "storage/files.h"

namespace gamec::session {
namespace {

constexpr std::size_t most_rules_kept = 32;
constexpr std::size_t moves_that_tell_a_game = 2;

std::string naming_tags(const records::Game& game) {
  std::string text;
  for (const char* name : {"Variant", "Game", "GameType", "GM"}) {
    if (const std::optional<std::string> value = game.tag(name))
      text += tr(", with {} {}", name, game::quote(*value));
  }
  return text;
}

}  // namespace

std::optional<RecordFile> read_record_file(const std::string& name) {
  const std::size_t sign = name.rfind('#');
  std::error_code ignored;
  const bool names_one = sign != std::string::npos && game::whole_number(name.substr(sign + 1)) &&
                         !std::filesystem::exists(name, ignored);
  const std::filesystem::path path = names_one ? name.substr(0, sign) : name;
  const std::string text = storage::read_foreign_text_file(path);
  const std::string opening = game::lower_case(game::plain(std::string_view(text).substr(0, 4096)));
  const bool is_saved_game = opening.starts_with("gamec") || opening.starts_with("//");
  if (is_saved_game || !records::is_record(text, path.extension().string())) return std::nullopt;
  RecordFile file{.name = game::printable(path.string()), .games = records::read_games(text)};
  file.size = file.games.size();
  const bool lacks_tree = file.size > 0 &&
                          records::format_of(path.extension().string()) == records::Format::sgf &&
                          file.games[0].format != records::Format::sgf;
  if (file.size == 0 || lacks_tree) throw game::Error(tr("{} holds no game", file.name));
  if (!names_one) return file;
  const std::int64_t number = *game::whole_number(name.substr(sign + 1));
  if (number < 1 || std::cmp_greater(number, file.size))
    throw game::Error(tr("{} has no game {}; its last is {}", file.name, number, file.size));
  file.games = {file.games[number - 1]};
  return file;
}

std::string remarks_on(const RecordFile& file, const OpenedRecord& opened) {
  std::vector<std::string> remarks;
  if (file.games.size() > 1)
    remarks.push_back(tr("This is {} of {}; {}#2 is the next.", file.games[0].title(), file.size, file.name));
  for (const auto& [name, value] : opened.waived)
    remarks.push_back(
        tr("The record plays on past an end of the game, so the option `{}` is {}.", name, value));
  const std::optional<std::string> result = file.games[0].tag("RE");
  if (result && opened.match.over() && !opened.match.resigner())
    remarks.push_back(
        tr("The record's own result is {}; the rules count the board as it stands.", game::quote(*result)));
  return game::join(remarks, "\n");
}

Rules RecordOpener::rules_for(const std::string& game, const game::Options& options) {
  if (const auto found = compiled_.find({game, options}); found != compiled_.end()) return found->second;
  if (compiled_.size() >= most_rules_kept)
    std::erase_if(compiled_, [](const auto& kept) { return !kept.first.second.empty(); });
  return compiled_.emplace(std::pair(game, options), compile_({game, options})).first->second;
}

std::vector<std::string> RecordOpener::candidates(const records::Game& game) {
  if (!wanted_.game.empty()) return {wanted_.game};
  const auto claim_of = [&](const std::string& name) {
    return records::claim(*rules_for(name, {}).description, game);
  };
  const bool is_likely = !likely_.empty() && claim_of(likely_);
  if (const std::optional<std::string> id = records::id_in(game)) return {is_likely ? likely_ : *id};
  if (library_.empty()) library_ = notated_games_();
  std::vector<std::string> found = library_;
  std::erase_if(found, [&](const std::string& name) { return !claim_of(name); });
  std::ranges::sort(found, {}, [&](const std::string& name) { return std::pair(-*claim_of(name), name); });
  if (is_likely) found.insert(found.begin(), likely_);
  if (found.empty())
    throw game::Error(
        tr("no game of the library is recorded so{}; name the GAME to read it by", naming_tags(game)));
  return found;
}

RecordOpener::Trial RecordOpener::trial(const std::string& name, const records::Game& game) {
  const auto replayed = [&](const game::Options& options) {
    const Rules rules = rules_for(name, game::overridden(options, wanted_.options));
    return Trial{rules, records::replay(*rules.description, rules.engine, game, rules.explain)};
  };
  const Rules usual = rules_for(name, wanted_.options);
  if (records::notation_for(*usual.description, game.format) == nullptr) {
    throw game::Error(tr("{} declares no notation `{}`", usual.description->about.id,
                         abi::RecordNotation::format_names[static_cast<int>(game.format)]));
  }
  const game::Options options = records::options_of(*usual.description, game);
  Trial strict = replayed(options);
  game::Options waivers = records::waivers_of(*strict.rules.description);
  std::erase_if(waivers, [&](const auto& waiver) {
    return std::ranges::count(wanted_.options, waiver.first, &game::Options::value_type::first) > 0;
  });
  if (!strict.replay.problem || !strict.replay.match || !strict.replay.match->over() || waivers.empty())
    return strict;
  Trial lenient = replayed(game::overridden(options, waivers));
  lenient.waived = waivers;
  return lenient.replay.moves > strict.replay.moves ? lenient : strict;
}

OpenedRecord RecordOpener::open(const records::Game& game, const std::string& file) {
  records::Game::Entry problem = game.flaw.value_or(records::Game::Entry{});
  try {
    std::size_t furthest = 0;  // one for the first position, and one for each move
    const std::vector<std::string> names = game.flaw ? std::vector<std::string>() : candidates(game);
    for (const std::string& name : names) {
      Trial tried = trial(name, game);
      if (!tried.replay.problem)
        return {std::move(tried.rules), std::move(*tried.replay.match), game.tags, tried.waived};
      const std::size_t reached = tried.replay.match ? 1 + tried.replay.moves : 0;
      if (!problem.text.empty() && reached <= furthest) continue;
      furthest = reached;
      problem = *tried.replay.problem;
      problem.text = tr("as {}, {}", tried.rules.description->about.id, problem.text);
      if (!records::claim(*tried.rules.description, game))
        problem.text += tr("; it is a record of other rules{}", naming_tags(game));
      if (furthest > moves_that_tell_a_game) break;
    }
    if (names.size() > 1 && furthest <= moves_that_tell_a_game)
      problem.text += tr("; no other game of the library fits it better");
  } catch (const game::Error& error) {
    problem = {error.what(), game.line};
  }
  if (problem.text.find("\ufffd") != std::string::npos)
    problem.text += tr("; the file's encoding is not clear, so save it as UTF-8");
  throw game::Error(fmt::format("{}:{}: {}: {}", file, problem.line, game.title(), problem.text));
}

}  // namespace gamec::session
