#include "session/explanation.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "game/chance.h"
#include "game/piece_stacks.h"
#include "game/piles.h"
#include "game/slot_text.h"
#include "game/text.h"
#include "game/wording.h"

namespace gamec::session {
namespace {

constexpr std::size_t most_suggestions = 12;

std::string rule_text(const abi::Description& description, const abi::Rule& rule) {
  return tr("rule `{}` ({})", description.about.called(rule.name), rule.place);
}

// Legal moves that start with the typed cells, or have them in another order.
std::string near_moves(const game::Sight& sight, const std::vector<int>& typed) {
  std::vector<std::string> near;
  for (const game::Move& move : sight.moves()) {
    const std::vector<int> cells = game::move_cells(move);
    const bool continues = std::ranges::mismatch(typed, cells).in1 == typed.end();
    if (!typed.empty() && (continues || std::ranges::is_permutation(typed, cells))) {
      near.push_back(game::move_text(sight.description(), move));
    }
  }
  if (near.size() > most_suggestions) {
    near.resize(most_suggestions);
    near.emplace_back("...");
  }
  return game::join(near, " ");
}

void add_piece_changes(const abi::Description& description, const game::State& before,
                       const game::State& after, std::vector<std::string>& lines) {
  std::map<std::string, std::vector<int>> left;
  std::map<std::string, std::vector<int>> arrived;

  for (const abi::Cell& cell : description.board.cells) {
    const auto was = game::occupant(description, before, cell.bit);
    const auto now = game::occupant(description, after, cell.bit);
    if (was && was != now) left[game::piece_called(description, *was)].push_back(cell.bit);
    if (now && was != now) arrived[game::piece_called(description, *now)].push_back(cell.bit);
  }
  for (const auto& [piece, bits] : left) {
    const std::string from = game::cells_text(description.board, bits);
    const auto moved = arrived.extract(piece);
    lines.push_back(
        moved ? tr("{} goes from {} to {}", piece, from, game::cells_text(description.board, moved.mapped()))
              : tr("{} is taken from {}", piece, from));
  }
  for (const auto& [piece, bits] : arrived) {
    lines.push_back(tr("{} is put on {}", piece, game::cells_text(description.board, bits)));
  }
}

void add_stack_changes(const abi::Description& description, const game::State& before,
                       const game::State& after, std::vector<std::string>& lines) {
  for (const abi::Cell& cell : description.board.cells) {
    const std::vector<game::Occupant> was = game::whole_stack(description, before, cell.bit);
    const std::vector<game::Occupant> now = game::whole_stack(description, after, cell.bit);
    if (was == now || now.empty() || std::max(was.size(), now.size()) < 2) continue;
    lines.push_back(tr("{} now holds {}", cell.name, game::stack_called(description, now)));
  }
}

std::string indented(const std::vector<std::string>& lines) {
  return lines.empty() ? "" : "\n  " + game::join(lines, "\n  ");
}

std::string changes(const abi::Description& description, const game::State& before,
                    const game::State& after) {
  std::vector<std::string> lines;
  add_piece_changes(description, before, after, lines);
  add_stack_changes(description, before, after, lines);
  for (const abi::Slot& slot : description.schema.declared()) {
    if (slot.is_kept_variable || game::holds_stacks(slot)) continue;
    const auto compare = [&](abi::Index at, const std::string& name) {
      const auto text_in = [&](const game::State& state) {
        return game::is_pile(slot)
                   ? game::pile_called(description, state, slot, at.copy)
                   : game::value_called(description, game::value_text(description, state, slot, at));
      };
      const std::string was = text_in(before);
      const std::string now = text_in(after);
      if (was == now) return;
      lines.push_back(tr("{}{} changes from {} to {}", name,
                         game::copy_called(description, slot, at.copy, abi::Axis::item), was, now));
    };
    for (int copy = 0; copy < slot.copies; copy += game::copies_in_value(slot)) {
      if (!slot.has(abi::Axis::cell)) {
        compare({copy}, description.about.called(slot.name));
        continue;
      }
      for (const abi::Cell& cell : description.board.cells) {
        if (!slot.travels || game::occupant(description, after, cell.bit))
          compare({copy, cell.bit}, description.about.called(slot.name) + "(" + cell.name + ")");
      }
    }
  }
  return indented(lines);
}

std::string captures(const Session& session, const game::Match& before, const game::Move& move) {
  const auto& ask = session.rules().captures;
  return ask ? indented(ask(before.state(), before.history(), move)) : "";
}

std::string result_with_grounds(const Session& session, const game::Match& match) {
  const auto& ask = session.rules().grounds;
  return result_text(match) + (ask && !match.resigner()
                                   ? indented(ask(match.state(), match.history(), match.verdict()->end))
                                   : "");
}

// Nothing if they only repeat who won.
std::string payoffs_remark(const game::Match& match) {
  const std::vector<std::int64_t> payoffs = match.payoffs();
  std::vector<std::string> parts;
  bool are_plain = true;
  for (int player = 0; player < std::ssize(payoffs); ++player) {
    are_plain = are_plain && payoffs[player] == game::payoff(match.verdict()->outcome, player);
    parts.push_back(fmt::format("{} {}{}", game::player_called(match.description(), player),
                                payoffs[player] > 0 ? "+" : "", payoffs[player]));
  }
  return are_plain ? "" : tr("; payoffs: {}", listed(parts));
}

}  // namespace

notation::Reading reading_of(const Session& session, const std::string& typed) {
  const game::Sight sight = session.sight();
  return session.reader().read({sight.description(), sight.state(), sight.moves()}, typed);
}

std::optional<game::Move> move_meant(const Session& session, const std::string& typed) {
  const std::vector<game::Move> legal = reading_of(session, typed).legal;
  return legal.empty() ? std::nullopt : std::optional(legal[0]);
}

std::string why_illegal(const Session& session, const std::string& typed, bool is_command) {
  const game::Sight sight = session.sight();
  if (sight.over()) return tr("the game is over: {}", result_text(*sight.whole()));
  const std::string refusal = tr("{} is not a legal move", game::quote(typed));
  // Only a secret can forbid a move that looks legal.
  const notation::Reading reading = reading_of(session, typed);
  if (!reading.legal.empty() || !sight.has_moves()) return refusal;
  if (reading.attempts.empty()) return tr("{}: {}", refusal, reading.lack);
  const game::TypedMove& move = reading.attempts[0];
  if (const std::string near = near_moves(sight, move.cells); !near.empty()) {
    return tr("{}; these are: {}", refusal, near);
  }
  if (move.cells.empty() && is_command) {
    return tr("{}; the command is `:{}`", refusal, game::lower_case(typed));
  }
  const std::string reason =
      session.rules().explain(sight.state(), sight.history(), reading.texts(session.description()));
  return reason.empty() ? refusal : tr("{}: {}", refusal, reason);
}

std::string why_legal(const Session& session, const game::Move& move) {
  const game::Sight sight = session.sight();
  const abi::Description& description = sight.description();
  const std::string reason = tr("{} is legal, by {}", game::move_text(description, move),
                                rule_text(description, description.moves[game::rule_of(move)]));
  if (const game::Knowledge* known = sight.partial()) {
    return tr("{}, as far as {} can see", reason, game::player_called(description, known->seat()));
  }
  const game::Match& match = *sight.whole();
  game::Match after = match;
  after.play(move);
  return reason + changes(description, match.state(), after.state()) + captures(session, match, move) +
         (after.over() ? "\n  " + result_with_grounds(session, after) : "");
}

std::string what_happened(const Session& session) {
  const game::Sight sight = session.sight();
  const abi::Description& description = sight.description();
  std::string text = sight.plies() == 0 ? tr("No move has been made") : session.last_move_told();
  if (const game::Knowledge* known = sight.partial()) {
    if (sight.plies() == 0) return text;
    return text + changes(description, known->view_after(sight.plies() - 1), known->view());
  }
  const game::Match& match = *sight.whole();
  if (!match.past().empty()) {
    const game::Move& move = match.past().back().move;
    game::Match before = match;
    if (match.resigner()) before.undo();
    before.undo();
    text = tr("{}, by {}", text, rule_text(description, description.moves[game::rule_of(move)])) +
           changes(description, before.state(), match.state()) + captures(session, before, move);
  }
  return match.over() ? text + "\n" + result_with_grounds(session, match) : text;
}

std::string result_text(const game::Match& match) {
  const game::Verdict& verdict = *match.verdict();
  const bool is_loss = verdict.outcome == game::all_lose;
  std::vector<std::string> names = is_loss ? match.description().players : std::vector<std::string>();
  for (const int player : verdict.winners) names.push_back(match.description().players[player]);
  const std::string who = game::side_called(match.description(), names);
  const std::string outcome = names.empty() ? tr("a draw")
                              : is_loss     ? tr_n("{} loses", "{} lose", names.size(), who)
                                            : tr_n("{} wins", "{} win", names.size(), who);
  if (verdict.resigner)
    return tr("{}, as {} resigned", outcome, game::player_called(match.description(), *verdict.resigner));
  return tr("{}, by {}", outcome, rule_text(match.description(), match.description().ends[verdict.end])) +
         payoffs_remark(match);
}

std::vector<std::string> odds_remarks(const game::Sight& sight) {
  const std::span<const game::Move> moves = sight.moves();
  if (sight.decider() != abi::chance || game::are_equally_likely(moves)) return {};
  const game::Odds odds(moves);
  std::vector<std::string> remarks;
  remarks.reserve(moves.size());
  for (std::size_t index = 0; index < moves.size(); ++index)
    remarks.push_back(fmt::format(" ({:.3g}%)", 100 * odds.probability(index)));
  return remarks;
}

}  // namespace gamec::session
