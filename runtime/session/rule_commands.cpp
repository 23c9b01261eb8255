#include <fmt/format.h>

#include "game/error.h"
#include "game/text.h"
#include "session/commands.h"
#include "session/explanation.h"
#include "session/overview.h"

namespace gamec::session::commands {

Reply why(Session& session, const std::string& move) {
  if (move.empty()) return {what_happened(session)};
  const game::Sight sight = session.sight();
  if (!sight.has_moves()) throw game::Error(tr("another player is to move, and those moves are hidden"));
  const std::optional<game::Move> legal = move_meant(session, move);
  return {legal ? why_legal(session, *legal)
                : why_illegal(session, move, is_command_name(game::lower_case(move)))};
}

Reply rules(Session& session, const std::string& how_much) {
  if (how_much.empty()) return {overview(session.description(), session.width)};
  if (game::lower_case(how_much) != "all") throw game::Error(tr("the command is `:rules` or `:rules all`"));
  return {session.rules().flattened()};
}

Reply evaluate(Session& session, const std::string& expression) {
  const game::Sight sight = session.sight();
  Evaluation value = session.rules().evaluate(sight.state(), sight.history(), expression);
  return {std::move(value.text), std::move(value.cells)};
}

Reply reload(Session& session, const std::string&) {
  Rules rules = session.compile(session.rules().source);
  game::Record record = game::record_of(session.match());
  record.moves.insert(record.moves.end(), session.stranded().begin(), session.stranded().end());
  game::Replay replay = game::replay(*rules.description, rules.engine, record);

  const std::size_t played = replay.match.past().size();
  std::string text = tr("Reloaded.");
  if (!replay.problem.empty() && played == record.moves.size()) {
    text += tr(" The resignation no longer fits: {}.", replay.problem);
  } else if (!replay.problem.empty()) {
    const bool is_secret = session.match().keeps_secrets_from(session.viewer());
    text += is_secret
                ? tr(" Move {} of {} no longer fits.", played + 1, record.moves.size())
                : tr(" Move {} of {} no longer fits: {}.", played + 1, record.moves.size(), replay.problem);
    text += "\n" + tr("It and the rest are tried again if you reload before moving.");
  }
  record.moves.erase(record.moves.begin(), record.moves.begin() + static_cast<std::ptrdiff_t>(played));
  session.replace(std::move(rules), std::move(replay.match), std::move(record.moves));
  return {.text = text, .redraw = true};
}

}  // namespace gamec::session::commands
