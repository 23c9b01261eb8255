#include "session/session.h"

#include <algorithm>

#include "game/error.h"
#include "game/text.h"
#include "session/commands.h"
#include "session/explanation.h"

namespace gamec::session {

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
  return discreetly([&] {
    return text.starts_with(':') ? run_command(*this, line)
                                 : play(text, is_command_name(game::lower_case(text)));
  });
}

Reply Session::play(const std::string& typed, bool is_command) {
  if (typed.empty()) throw game::Error(tr("the line is empty; type a move, or `:help`"));
  const std::optional<game::Move> move = move_attempted(typed);
  if (!move) throw game::Error(why_illegal(*this, typed, is_command));
  const game::Sight seen = sight();
  reader_.settle({description(), seen.state(), seen.moves()}, typed);
  advance(*move);
  return {.redraw = true};
}

// Loose spelling is matched against what the viewer sees. The true moves are asked only about one exact text.
std::optional<game::Move> Session::move_attempted(const std::string& typed) const {
  const game::Sight seen = sight();
  if (seen.whole() != nullptr) return move_meant(*this, typed);
  const auto spelt = [&](const std::string& text) -> std::optional<game::Move> {
    const auto found =
        std::ranges::find(match_.moves(), text, [&](const game::Move& move) { return match_.text(move); });
    return found == match_.moves().end() ? std::nullopt : std::optional(*found);
  };
  if (std::optional<game::Move> move = spelt(typed)) return move;
  const std::optional<game::Move> meant = move_meant(*this, typed);
  if (meant) return spelt(match_.text(*meant));
  const std::vector<std::string> attempts = reading_of(*this, typed).texts(description());
  return attempts.size() == 1 ? spelt(attempts[0]) : std::nullopt;
}

void Session::advance(const game::Move& move) {
  match_.play(move);
  stranded_.clear();
}

void Session::travel_to(game::Match match) {
  std::size_t count = 0;
  for (const game::Ply& ply : match_.past()) {
    if (ply.decider != abi::chance) continue;
    dealt_.resize(std::max(dealt_.size(), ++count));
    dealt_[count - 1] = ply.move;
  }
  match_ = std::move(match);
  stranded_.clear();
}

const game::Move* Session::dealt_before() const {
  if (dealt_.empty() || match_.decider() != abi::chance) return nullptr;
  const std::size_t count = std::ranges::count(match_.past(), abi::chance, &game::Ply::decider);
  return count < dealt_.size() ? match_.legal(dealt_[count]) : nullptr;
}

void Session::replace(game::Match match) {
  match_ = std::move(match);
  dealt_.clear();
  reader_.first_row.reset();
  stranded_.clear();
}

void Session::replace(Rules rules, game::Match match, std::vector<game::Record::Entry> stranded) {
  match_ = std::move(match);
  studies_.reset();
  rules_ = std::move(rules);
  dealt_.clear();
  reader_.first_row.reset();
  stranded_ = std::move(stranded);
}

std::string Session::seat(int player) const {
  const auto found = seats_.find(game::player_name(description(), player));
  return found == seats_.end() ? std::string(person) : found->second;
}

void Session::set_seat(int player, const std::string& who) {
  seats_[description().players[player]] = who == person || who == tr_as("who has a seat", "person")
                                              ? std::string(person)
                                              : read_strength(who).name;
}

search::Studies& Session::studies() {
  if (!studies_)
    studies_ =
        rules_.studies ? rules_.studies() : std::make_unique<search::Studies>(description(), rules_.engine);
  return *studies_;
}

search::Resources Session::resources_for(const search::Strength& strength) {
  const bool is_forced = !description().has_secrets && match_.moves().size() == 1;
  if (strength.study == 0 || match_.decider() == abi::chance || is_forced) return {.interrupt = &interrupted};
  studies().prepare(strength, &interrupted);
  return {.interrupt = &interrupted, .studies = studies_.get()};
}

search::Choice Session::advise(std::string_view strength) {
  const search::Resources resources = resources_for(read_strength(strength));
  if (const game::Knowledge* known = sight().partial()) {
    return search::try_moves(*known, read_strength(strength), random_(), resources,
                             [](const game::Move&) { return true; })
        .value_or(search::Choice{});
  }
  return search::choose_move(match_, read_strength(strength), random_(), resources);
}

Reply Session::play_for_decider(std::string_view strength) {
  return discreetly([&]() -> Reply {
    const std::string seated = seat(match_.decider());
    const search::Strength wanted = read_strength(strength.empty() && seated != person ? seated : strength);
    const game::Move* dealt = dealt_before();
    const game::Move move = dealt != nullptr
                                ? *dealt
                                : search::choose_move(match_, wanted, random_(), resources_for(wanted)).move;
    if (interrupted) return {};
    const std::vector<std::string> odds = odds_remarks(sight());
    const std::string remark = odds.empty() ? "" : odds[match_.legal(move) - match_.moves().data()];
    advance(move);
    return {.text = last_move_told() + remark, .redraw = true};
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

std::string Session::last_move_told() const {
  const game::Sight seen = sight();
  const int decider = seen.decider_of(seen.plies() - 1);
  const std::string who = game::player_called(description(), decider);
  const std::string move = seen.text_of(seen.plies() - 1);
  return decider == abi::chance ? tr("{} gives {}", who, move) : tr("{} plays {}", who, move);
}

}  // namespace gamec::session
