#include "repl/session.h"

#include <algorithm>

#include "game/error.h"
#include "game/text.h"
#include "repl/commands.h"
#include "repl/reasons.h"

namespace gamec::repl {

search::Strength read_strength(std::string_view typed) {
  const bool is_usual = typed.empty() || game::lower_case(typed) == "computer";
  return search::read_strength(is_usual ? search::usual_strength : typed);
}

Session::Session(Compile compile, Rules rules, game::Match match, Settings settings)
    : compile_(std::move(compile)),
      rules_(std::move(rules)),
      match_(std::move(match)),
      automatic_(settings.automatic),
      random_(settings.seed),
      view_follows_turn_(settings.automatic) {}

Reply Session::discreetly(const std::function<Reply()>& action) const {
  try {
    return action();
  } catch (const game::Fault& fault) {
    if (match_.keeps_secrets_from(viewer())) throw game::Fault(fault.cause());
    throw;
  }
}

Reply Session::execute(std::string_view line) {
  const std::string text = game::plain(line);
  return discreetly([&] { return text.starts_with(':') ? run_command(*this, line) : play(text); });
}

Reply Session::play(const std::string& typed) {
  if (typed.empty()) throw game::Error("the line is empty; type a move, or `:help`");
  const std::optional<game::Move> move = match_.find(typed);
  if (!move) throw game::Error(why_illegal(*this, typed));
  advance(*move);
  return {.redraw = true};
}

void Session::advance(const game::Move& move) {
  match_.play(move);
  stranded_.clear();
}

void Session::replace(game::Match match) {
  match_ = std::move(match);
  stranded_.clear();
}

void Session::replace(Rules rules, game::Match match, std::vector<game::Record::Entry> stranded) {
  match_ = std::move(match);
  rules_ = std::move(rules);
  stranded_ = std::move(stranded);
}

std::string Session::seat(int player) const {
  const auto found = seats_.find(game::player_name(description(), player));
  return found == seats_.end() ? std::string(person) : found->second;
}

void Session::set_seat(int player, const std::string& who) {
  seats_[description().players[player]] = who == person ? who : read_strength(who).name;
}

search::Choice Session::think(std::string_view strength) {
  return search::choose_move(match_, read_strength(strength), random_(), {.interrupt = &interrupted});
}

Reply Session::play_for_decider(std::string_view strength) {
  return discreetly([&]() -> Reply {
    const std::string seated = seat(match_.decider());
    const game::Move move = think(strength.empty() && seated != person ? seated : strength).move;
    if (interrupted) return {};
    advance(move);
    return {.text = told(match_.past().back()), .redraw = true};
  });
}

game::Viewer Session::viewer() const {
  const std::vector<std::string>& players = description().players;
  if (const auto found = std::ranges::find(players, watcher_); found != players.end()) {
    return static_cast<int>(found - players.begin());
  }
  if (!view_follows_turn_ || !description().has_secrets) return std::nullopt;
  if (is_person(match_.decider())) return match_.decider();
  for (auto ply = match_.past().rbegin(); ply != match_.past().rend(); ++ply) {
    if (is_person(ply->decider)) return ply->decider;
  }
  for (int player = 0; player < std::ssize(players); ++player) {
    if (is_person(player)) return player;
  }
  return std::nullopt;
}

void Session::set_view(const std::string& who) {
  const bool is_word = (who == "all" || who == "auto") && std::ranges::count(description().players, who) == 0;
  watcher_ =
      is_word ? std::nullopt : std::optional(description().players[game::read_player(description(), who)]);
  view_follows_turn_ = is_word && who == "auto";
}

bool Session::sees_moves() const {
  return !match_.keeps_secrets_from(viewer()) || viewer() == match_.decider();
}

std::span<const game::Move> Session::visible_moves() const {
  return sees_moves() ? match_.moves() : std::span<const game::Move>();
}

std::string Session::told(const game::Ply& ply) const {
  return game::player_name(description(), ply.decider) +
         (ply.decider == abi::chance ? " gives " : " plays ") + match_.text_seen(ply, viewer());
}

}  // namespace gamec::repl
