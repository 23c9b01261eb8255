#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "draw/typeset.h"
#include "game/error.h"
#include "game/text.h"
#include "session/commands.h"
#include "session/explanation.h"

namespace gamec::session::commands {
namespace {

void require_game_on(const game::Match& match) {
  if (match.over()) throw game::Error(tr("the game is over: {}", result_text(match)));
}

game::Sight sight_with_moves(const Session& session) {
  require_game_on(session.match());
  game::Sight sight = session.sight();
  const auto name = [&](int player) { return game::player_called(session.description(), player); };
  if (!sight.has_moves()) {
    throw game::Error(tr("{} is to move, and {} may not see those moves", name(sight.decider()),
                         name(sight.partial()->seat())));
  }
  if (sight.moves().empty()) {
    throw game::Error(tr("no move looks legal to {}, but one is; `:go` finds it", name(sight.decider())));
  }
  return sight;
}

std::int64_t read_count(const std::string& text) {
  const std::int64_t count = text.empty() ? 1 : game::whole_number(text).value_or(0);
  if (count < 1) throw game::Error(tr("{} is not a number of moves", game::quote(text)));
  return count;
}

// Goes on to a person's turn, since chance or the computer would move again at once.
Reply travel(Session& session, const std::string& count, bool (game::Match::*step)()) {
  const bool is_back = step == &game::Match::undo;
  game::Match match = session.match();
  const std::int64_t wanted = read_count(count);
  std::int64_t made = 0;
  while (made < wanted && (match.*step)()) ++made;
  if (made == 0)
    throw game::Error(is_back ? tr("there is no move to take back") : tr("there is no move to play again"));
  if (made < wanted)
    throw game::Error(is_back ? tr_n("there is only {} move to take back",
                                     "there are only {} moves to take back", made, made)
                              : tr_n("there is only {} move to play again",
                                     "there are only {} moves to play again", made, made));
  while (session.automatic() && !match.over() && !session.is_person(match.decider()) && (match.*step)()) {
  }
  session.travel_to(std::move(match));
  return {.redraw = true};
}

}  // namespace

Reply moves(Session& session, const std::string& cell) {
  const game::Sight sight = sight_with_moves(session);
  const abi::Cell* wanted = game::find_cell(session.description().board, cell);
  if (wanted == nullptr && !cell.empty())
    throw game::Error(tr("{} is not a cell of this board", game::quote(cell)));

  // The moves that start at the cell, or if there are none, those that reach it.
  const auto starts_there = [&](const game::Move& move) {
    const std::vector<int> cells = game::move_cells(move);
    return wanted == nullptr || (!cells.empty() && cells.front() == wanted->bit);
  };
  const bool any_start = std::ranges::any_of(sight.moves(), starts_there);
  std::vector<std::string> texts;
  std::set<int> marks;
  const std::vector<std::string> odds = odds_remarks(sight);
  for (std::size_t index = 0; index < sight.moves().size(); ++index) {
    const game::Move& move = sight.moves()[index];
    const std::vector<int> cells = game::move_cells(move);
    if (any_start ? !starts_there(move) : std::ranges::count(cells, wanted->bit) == 0) continue;
    texts.push_back(game::move_text(sight.description(), move) + (odds.empty() ? "" : odds[index]));
    if (wanted != nullptr) marks.insert(cells[any_start && cells.size() > 1 ? 1 : 0]);
  }
  if (texts.empty()) return {tr("No legal move has {} in it.", wanted->name)};
  return {draw::in_columns(texts, session.width), {marks.begin(), marks.end()}};
}

Reply undo(Session& session, const std::string& count) { return travel(session, count, &game::Match::undo); }

Reply redo(Session& session, const std::string& count) { return travel(session, count, &game::Match::redo); }

Reply new_game(Session& session, const std::string&) {
  session.replace(game::Match(session.description(), session.rules().engine));
  return {.redraw = true};
}

Reply history(Session& session, const std::string&) {
  const game::Sight sight = session.sight();
  std::vector<std::string> entries;
  entries.reserve(sight.plies());
  for (std::size_t ply = 0; ply < sight.plies(); ++ply) {
    entries.push_back(fmt::format("{}. {} {}", ply + 1,
                                  game::player_called(sight.description(), sight.decider_of(ply)),
                                  sight.text_of(ply)));
  }
  if (const std::optional<int> player = session.match().resigner())
    entries.push_back(tr("{} resigns", game::player_called(sight.description(), *player)));
  return {entries.empty() ? tr("No move has been made.") : draw::in_columns(entries, session.width)};
}

Reply hint(Session& session, const std::string& strength) {
  const game::Sight sight = sight_with_moves(session);
  if (sight.decider() == abi::chance) throw game::Error(tr("this move is left to chance"));
  const search::Choice choice = session.advise(strength);
  const std::string prospects = search::prospects_text(sight.description(), choice);
  const std::string move = game::move_text(sight.description(), choice.move);
  return {prospects.empty() ? tr("Try {}.", move) : tr("Try {}: {}.", move, prospects),
          game::move_cells(choice.move)};
}

Reply go(Session& session, const std::string& strength) {
  require_game_on(session.match());
  return session.play_for_decider(strength);
}

Reply resign(Session& session, const std::string& player) {
  game::Match match = session.match();
  require_game_on(match);
  if (player.empty() && !session.is_person(match.decider()))
    throw game::Error(tr("no person is to move, so name who resigns: `:resign PLAYER`"));
  match.resign(player.empty() ? match.decider() : game::read_player(session.description(), player));
  session.travel_to(std::move(match));
  return {.redraw = true};
}

Reply seat(Session& session, const std::string& player_and_who) {
  const std::vector<std::string> words = game::words_of(player_and_who);
  const std::vector<std::string>& players = session.description().players;
  if (words.size() == 2) {
    session.set_seat(game::read_player(session.description(), words[0]), game::lower_case(words[1]));
  } else if (!words.empty()) {
    throw game::Error(tr("name a player and who plays, as in `:seat {} computer`",
                         session.description().about.called(players.back())));
  }
  std::vector<std::string> seats;
  for (int player = 0; player < std::ssize(players); ++player) {
    const std::string who = session.is_person(player) ? tr_as("who has a seat", "person")
                                                      : search::strength_called(session.seat(player));
    seats.push_back(tr("{}: {}", game::player_called(session.description(), player), who));
  }
  return {listed(seats)};
}

Reply view(Session& session, const std::string& who) {
  if (!who.empty()) session.set_view(who);
  const game::Viewer viewer = session.viewer();
  if (!session.description().has_secrets) return {tr("This game hides nothing.")};
  return {.text = tr("The view is {}'s.",
                     viewer ? game::player_called(session.description(), *viewer) : tr("the referee")),
          .redraw = !who.empty()};
}

}  // namespace gamec::session::commands
