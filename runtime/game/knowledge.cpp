#include "game/knowledge.h"

#include <algorithm>
#include <utility>

namespace gamec::game {
namespace {

constexpr int most_steps_retraced = 5'000;

bool same_position(const abi::Description& description, const State& left, const State& right) {
  return std::equal(left.begin(), left.begin() + description.schema.position_words, right.begin());
}

// Each player's view is laid over the last. If it makes no difference who begins, each of them could work the
// result out alone, so it holds nobody's secret.
State common_view(const Cursor& cursor, const State& state) {
  const abi::Description& description = cursor.description();
  const int players = static_cast<int>(description.players.size());
  State common;
  for (int first = 0; first < players; ++first) {
    State shown = state;
    for (int i = 0; i < players; ++i) cursor.hide_from((first + i) % players, shown);
    if (first > 0 && !same_position(description, shown, common)) {
      throw Error(tr(
          "the game is unfinished, and its players see different things; `--view` takes a player, or `all`"));
    }
    common = std::move(shown);
  }
  return common;
}

}  // namespace

State view_of(const Cursor& cursor, State state, int seat) {
  if (seat == onlooker) return common_view(cursor, state);
  cursor.hide_from(seat, state);
  return state;
}

std::vector<Move> supposed_moves(const Cursor& cursor) try {
  MoveList moves;
  cursor.list_unjudged(moves);
  return moves.sorted();
} catch (const Fault&) {
  return {};
}

Announcement Announcement::of(const abi::Description& description, MoveView move, bool concealed) {
  const int word = static_cast<int>(move[GAMEC_MOVE_LABEL]) - 1;
  const bool is_said = std::ranges::count(description.moves[game::rule_of(move)].said, word) > 0;
  Announcement told{Move(move.size()), concealed && !(is_said && move_cells(move).empty())};
  if (!told.concealed) std::ranges::copy(move, told.move.begin());
  if (is_said) told.move[GAMEC_MOVE_LABEL] = move[GAMEC_MOVE_LABEL];
  told.move[GAMEC_MOVE_RULE] = 0;
  return told;
}

bool Announcement::could_be(const abi::Description& description, MoveView other) const {
  return concealed ? of(description, other, true) == *this : same_move(move, other);
}

std::string Announcement::text(const abi::Description& description) const {
  if (!concealed) return move_text(description, move);
  return move[GAMEC_MOVE_LABEL] == 0 ? "?" : "?=" + move_label(description, move);
}

Knowledge::Knowledge(const abi::Description& description, const gamec_engine& engine, int seat,
                     State first_view)
    : cursor_(Cursor::supposing(description, engine, std::move(first_view))),
      seat_(seat),
      first_view_(cursor_.state()) {}

void Knowledge::learn(Announcement announcement, State view) {
  Step step{std::move(announcement), cursor_.decider(), std::move(view)};
  if (history().data() != nullptr) {
    // A secret may decide whether a move forgets a history, so that too is judged by what was seen.
    if (!follow(step, cursor_, moves())) follow_in_hindsight(step);
    const int size_word = description().schema.history_size;
    std::copy(cursor_.state().begin() + size_word, cursor_.state().end(), step.view.begin() + size_word);
    step.view[size_word] = this->view()[size_word];
  }
  cursor_.jump_to(step.view);
  step.view = cursor_.state();
  steps_.push_back(std::move(step));
  moves_.reset();
}

// A surprise may be the last concealed move coming to light. If some choice for that move accounts for every
// view since, and leaves nothing hidden, the history is written again with it.
void Knowledge::follow_in_hindsight(const Step& step) {
  const auto latest = std::ranges::find(steps_.rbegin(), steps_.rend(), true, &Step::concealed);
  if (latest == steps_.rend()) return;
  const std::size_t secret = steps_.rend() - latest - 1;
  Cursor retrace = cursor_;
  retrace.return_to(view_after(secret));
  std::vector<Move> choices;  // first those that touch a cell which has changed
  std::vector<Move> others;
  std::ranges::partition_copy(supposed_moves(retrace), std::back_inserter(choices),
                              std::back_inserter(others), [&](const Move& move) {
                                return std::ranges::any_of(move_cells(move), [&](int bit) {
                                  return occupant(description(), view(), bit) !=
                                         occupant(description(), step.view, bit);
                                });
                              });
  std::ranges::move(others, std::back_inserter(choices));
  int retraced = 0;
  for (auto choice = choices.begin(); choice != choices.end() && retraced < most_steps_retraced; ++choice) {
    retrace.return_to(view_after(secret));
    bool fits = follow(*latest, retrace, {*choice});
    for (std::size_t next = secret + 1; fits && next <= steps_.size(); ++next, ++retraced) {
      fits = follow(next < steps_.size() ? steps_[next] : step, retrace, supposed_moves(retrace));
    }
    if (fits && same_position(description(), retrace.state(), step.view)) {
      cursor_ = std::move(retrace);
      return;
    }
  }
}

const std::vector<Move>& Knowledge::moves() const {
  if (!moves_) moves_ = supposed_moves(cursor_);
  return *moves_;
}

State Knowledge::origin() const {
  const Cursor begun = Cursor::supposing(description(), engine(), description().start);
  State start = begun.state();
  if (!same_position(description(), view_of(begun, start, seat_), first_view_)) return first_view_;
  if (const int counter = description().schema.move_count; counter != abi::absent) {
    start[counter] = first_view_[counter];
  }
  return start;
}

bool Knowledge::looks_like(const Step& step, Cursor& cursor, const Move& move) const try {
  return announcement(move, step.decider, cursor.play(move)) == step &&
         same_position(description(), view_of(cursor, cursor.state(), seat_), step.view);
} catch (const Error&) {
  return false;  // the true move could be played, and gave a view
}

bool Knowledge::follow(const Step& step, Cursor& cursor, const std::vector<Move>& moves,
                       const std::function<bool(const Move&)>& accepts) const {
  const State before = cursor.state();
  for (const Move& move : moves) {
    if (!step.could_be(description(), move)) continue;
    if (looks_like(step, cursor, move) && (!accepts || accepts(move))) return true;
    cursor.return_to(before);
  }
  return false;
}

}  // namespace gamec::game
