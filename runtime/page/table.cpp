#include "page/table.h"

#include <algorithm>

namespace gamec::page {
namespace {

session::Session first_session(session::Rules rules, std::uint64_t seed) {
  game::Match match(*rules.description, rules.engine);
  return {{}, std::move(rules), std::move(match), {.automatic = true, .seed = seed}};
}

// Dice that open a person's turn. A deal, or what chance adds to a move, is not waited for.
bool is_a_roll(const session::Session& session) {
  const game::Match& match = session.match();
  const int owner = game::turn_owner(match.description(), match.state());
  const auto is_a_throw = [&](const game::Move& move) {
    return match.text(move).find_first_not_of("0123456789,") == std::string::npos;
  };
  const bool opens_turn = match.past().empty() || (match.past().back().decider != abi::chance &&
                                                   match.past().back().decider != owner);
  return opens_turn && session.is_person(owner) && !match.description().has_secrets &&
         std::ranges::all_of(match.moves(), is_a_throw);
}

std::string value_in(const game::Options& options, const std::string& name, const std::string& otherwise) {
  const auto found = std::ranges::find(options, name, &game::Options::value_type::first);
  return found == options.end() ? otherwise : found->second;
}

void require_same_rules(const session::Rules& rules, const game::Record& record, const std::string& origin) {
  const abi::Description& description = *rules.description;
  const auto refuse = [&](const std::string& why) {
    throw game::Error(tr_as("a file and what is wrong with it", "{}: {}", game::printable(origin), why));
  };
  if (record.game != description.about.id)
    refuse(tr("this is a game of {}, and this page plays {}", game::quote(record.game),
              game::quote(description.about.id)));
  for (const auto& [name, value] : record.options) {
    if (std::ranges::count(description.options, name, &abi::Option::name) == 0)
      refuse(tr("this game has no option {}", game::quote(name)));
  }
  for (const abi::Option& option : description.options) {
    const std::string saved = value_in(record.options, option.name,
                                       value_in(rules.source.options, option.name, option.default_value));
    if (game::lower_case(saved) == game::lower_case(option.value)) continue;
    refuse(tr("it was played with {}, and this page with {}", game::quote(option.name + "=" + saved),
              game::quote(option.name + "=" + option.value)));
  }
}

}  // namespace

Table::Table(session::Rules rules, std::uint64_t seed) : session_(first_session(std::move(rules), seed)) {}

Awaited Table::awaited() const {
  const game::Match& match = session_.match();
  if (match.over()) return Awaited::nobody;
  if (match.decider() == abi::chance) return is_a_roll(session_) ? Awaited::roll : Awaited::chance;
  return session_.is_person(match.decider()) ? Awaited::person : Awaited::computer;
}

bool Table::can_undo() const {
  const auto is_a_persons = [&](const game::Ply& ply) { return session_.is_person(ply.decider); };
  return session_.match().resigner() || std::ranges::any_of(session_.match().past(), is_a_persons);
}

bool Table::can_redo() const { return has_undone_ && game::Match(session_.match()).redo(); }

std::optional<int> Table::handover() const {
  const game::Viewer viewer = session_.viewer();
  if (!session_.match().keeps_secrets_from(viewer) || viewer == holder_) return std::nullopt;
  int people = 0;
  for (int player = 0; player < std::ssize(session_.description().players); ++player)
    people += static_cast<int>(session_.is_person(player));
  return people > 1 || holder_ ? viewer : std::nullopt;
}

void Table::take_over() { holder_ = session_.viewer(); }

game::Sight Table::sight_to_move() const {
  if (awaited() != Awaited::person || handover()) throw game::Error(tr("it is not your move"));
  return session_.sight();
}

void Table::attempt(const std::optional<std::string>& move) {
  if (!move) return;
  session_.discreetly([&] { return session_.play(game::plain(*move)); });
  selection_ = {};
}

void Table::tap(const std::string& cell) {
  const abi::Cell* tapped = game::find_cell(session_.description().board, cell);
  if (tapped == nullptr) throw game::Error(tr("{} is not a cell of this board", game::quote(cell)));
  attempt(selection_.tap(sight_to_move(), tapped->bit));
}

void Table::choose(const std::string& label) { attempt(selection_.choose(sight_to_move(), label)); }

void Table::turn_to(std::size_t form) { selection_.turn_to(sight_to_move(), form); }

void Table::play(const std::string& move) {
  if (awaited() == Awaited::chance || awaited() == Awaited::roll)
    throw game::Error(tr("this move is left to chance"));
  attempt(move);
}

void Table::require_chance() const {
  if (awaited() != Awaited::chance && awaited() != Awaited::roll)
    throw game::Error(tr("this move is not left to chance"));
}

void Table::let_chance_move() {
  require_chance();
  session_.play_for_decider();
}

void Table::rehearse_chance() const {
  require_chance();
  session_.discreetly([&] {
    for (const game::Move& move : session_.match().moves()) game::Match(session_.match()).play(move);
    return session::Reply{};
  });
}

void Table::command(session::Reply (*run)(session::Session&, const std::string&),
                    const std::string& argument) {
  const std::size_t plies = session_.match().past().size();
  const bool was_over = session_.match().over();
  session_.discreetly([&] { return run(session_, argument); });
  has_undone_ = has_undone_ || was_over || session_.match().past().size() < plies;
  selection_ = {};
}

std::string Table::saved_game(bool stranded) const {
  game::Record record = game::record_of(session_.match());
  record.file = session_.rules().source.game;
  if (stranded)
    record.moves.insert(record.moves.end(), session_.stranded().begin(), session_.stranded().end());
  return game::record_text(record);
}

void Table::load(std::string_view text, const std::string& origin) {
  const game::Record record = game::read_record(text, origin);
  require_same_rules(session_.rules(), record, origin);
  session_.replace(game::replay_all(session_.description(), session_.rules().engine, record, origin));
  selection_ = {};
  holder_.reset();
}

std::string Table::resume(std::string_view text) {
  game::Record record = game::read_record(text, tr("the kept game"));
  game::Replay replay = game::replay(session_.description(), session_.rules().engine, record);
  const std::size_t played = replay.match.past().size();
  const std::size_t all = record.moves.size();
  record.moves.erase(record.moves.begin(), record.moves.begin() + static_cast<std::ptrdiff_t>(played));
  session_.replace(session_.rules(), std::move(replay.match), std::move(record.moves));
  selection_ = {};
  holder_.reset();
  if (replay.problem.empty() || played == all) return replay.problem;
  return session_.description().has_secrets
             ? tr("move {} of {} no longer fits", played + 1, all)
             : tr("move {} of {} no longer fits: {}", played + 1, all, replay.problem);
}

game::Move Table::think(std::string_view text, const std::string& strength, bool is_hint) {
  // Most often the game has only gone on a little, and need not be replayed.
  const std::string known = saved_game(false);
  if (!text.starts_with(known)) load(text, tr_as("where a saved game comes from", "the game"));
  const game::Record record = game::read_record(text, tr_as("where a saved game comes from", "the game"));
  for (std::size_t ply = session_.match().past().size(); ply < record.moves.size(); ++ply)
    attempt(record.moves[ply].move);
  if (awaited() != Awaited::person) throw game::Error(tr("no player is to move"));
  if (!is_hint) {
    session_.play_for_decider(strength);
    return session_.match().past().back().move;
  }
  game::Move move;
  session_.discreetly([&] {
    move = session_.advise(strength).move;
    return session::Reply{};
  });
  if (move.empty()) throw game::Error(tr("no move looks legal"));
  return move;
}

}  // namespace gamec::page
