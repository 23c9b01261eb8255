// The built-in names for the players and the position.
#include "base/limits.h"
#include "elaborate/built_ins.h"
#include "elaborate/calls.h"
#include "elaborate/expressions.h"
#include "elaborate/memory.h"
#include "elaborate/properties.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

using Arguments = resolve::BuiltIn::Arguments;
using When = model::Elsewhen::When;

Value opponent(const Call& call) {
  if (call.job.game.players() != 2)
    call.fail("no-opponent", tr("`opponent` needs a game of two players"),
              tr("`others` lists the other players"));
  return player(call.job, 1 - call.context.me);
}

Value players_but(const Call& call, int left_out) {
  Values players;
  for (int i = 0; i < call.job.game.players(); ++i) {
    if (i != left_out) players.push_back(player(call.job, i));
  }
  return of(Type::list, std::move(players));
}

Value turn_owner(const Call& call) {
  if (call.context.owner != abi::absent) return player(call.job, call.context.owner);
  call.need_play();
  return of(Type::player, call.terms().turn_owner());
}

Value just_moved(const Call& call) {
  call.need_play();
  Draft& draft = call.job.draft;
  if (draft.is_finished && !draft.reads_last_mover)
    call.fail("not-kept", tr("this game does not keep track of who moved last"));
  draft.reads_last_mover = true;
  const Term* mover = call.terms().make({model::LastMover{}, Sort::number, {-1, draft.game.players() - 1}});
  return of(Type::flag, call.terms().equal(mover, call.context.me));
}

Value blocked(const Call& call) {
  const Setting setting = call.context.setting;
  if ((setting != Setting::end && setting != Setting::query) || call.context.look_depth > 0) {
    call.fail("blocked-in-move", tr("`blocked` depends on the legal moves, so only an end rule can use it"),
              tr("ask `not possible MOVE`, or write an `otherwise move`"));
  }
  Terms& terms = call.terms();
  const std::vector<abi::Stage>& stages = call.job.description.stages;
  const Term* decides = terms.flag(false);
  for (int stage = 0; stage < std::ssize(stages); ++stage) {
    for (int owner = 0; owner < call.job.game.players(); ++owner) {
      if (stages[stage].deciders[owner] != call.context.me) continue;
      decides = terms.unite(decides, terms.intersect(terms.equal(terms.stage(), stage),
                                                     terms.equal(terms.turn_owner(), owner)));
    }
  }
  return of(Type::flag, terms.intersect(decides, terms.make({model::Blocked{}, Sort::flag})));
}

Value elsewhen(const Call& call, When when) {
  Context inner = call.context.elsewhen();
  if (when == When::at_start) inner.owner = abi::absent;
  Value value = evaluate(call.job, call.written.arguments[0], inner);
  if (value.type == Type::piece || value.type == Type::player ? value.term->is_constant() : !value.has_term())
    value = of(Type::cells, cells(call.job, value));
  value.term = call.terms().elsewhen(when, value.term);
  return value;
}

Value was(const Call& call) {
  if (!call.context.may_decide()) {
    call.fail("was-outside-move",
              tr("`was` looks back to the start of a move, and no move is being made here"),
              tr("keep what is needed later in a `state`"));
  }
  return elsewhen(call, When::before_the_move);
}

Value at_start(const Call& call) {
  call.need_play();
  if (call.context.setting == Setting::setup || call.context.setting == Setting::turn) {
    call.fail("start-too-early", tr("`at_start` reads the first position, which this rule helps to make"),
              tr("keep what is needed later in a `state`"));
  }
  return elsewhen(call, When::at_start);
}

int index_of_argument(const Call& call, Space space) {
  call.need_play();
  const ast::Expression& argument = call.written.arguments[0];
  if (const auto* named = as<ast::Call>(argument)) return index_of(call.job, space, named->name);
  call.job.report.diagnostics.add(call.job.symbols.unknown(space, {argument.span.text(), call.written.span}));
  throw Abandoned();
}

Value during(const Call& call) {
  const int stage = index_of_argument(call, Space::stage);
  return of(Type::flag, call.terms().equal(call.terms().stage(), stage));
}

Value times(const Call& call) {
  const Setting setting = call.context.setting;
  const int index = index_of_argument(call, Space::history);
  if (setting == Setting::position)
    call.fail("times-too-early", tr("`times` cannot be used on a position that is only being read in"));
  if (setting == Setting::key || setting == Setting::setup)
    call.fail("times-too-early", tr("`times` cannot be used in the set-up or in what a history records"));
  model::History& history = call.job.game.histories[index];
  if (call.job.draft.is_finished && !history.is_read)
    call.fail("not-kept", tr("no rule reads this history, so it is not kept"));
  history.is_read = true;
  history.form.decides_moves |= setting == Setting::move || setting == Setting::turn;
  return of(Type::number, call.terms().make({model::Times{index}, Sort::number, {0, limits::number}}));
}

Value kinds(const Call& call) {
  if (!call.context.names_kinds) call.need_play();
  return all_kinds(call.job);
}

Value piece_at(const Call& call) {
  call.need_play();
  return of(Type::piece, kind_at(call.job, call.cells(0), call.written.span));
}

Value owner(const Call& call) {
  call.need_play();
  Terms& terms = call.terms();
  const Term* at = terms.first(call.cells(0));
  if (!at->is_constant()) call.job.game.sole_reads[at] = call.written.span;
  const Term* found = terms.number(call.job.game.players());
  for (int player = call.job.game.players(); player-- > 0;)
    found = terms.choice(terms.any(terms.intersect(at, terms.some_cells(model::Owned{player}))),
                         terms.number(player), found);
  return of(Type::player, found);
}

Value by_side(const Call& call, bool is_mine) {
  const std::vector<int>& teams = call.job.draft.teams;
  Values players;
  for (int i = 0; i < call.job.game.players(); ++i) {
    if ((teams[i] == teams[call.context.me]) == is_mine) players.push_back(player(call.job, i));
  }
  return of(Type::list, std::move(players));
}

Value occupied(const Call& call) {
  call.need_play();
  std::ignore = call.board();
  return of(Type::cells, call.terms().some_cells(model::Occupied{}));
}

}  // namespace

std::vector<BuiltIn> built_ins_of_play() {
  return {
      {{"me", "", translatable("the player for whom the rule is read")},
       [](const Call& call) { return player(call.job, call.context.me); }},
      {{"opponent", "", translatable("the other of two players")}, opponent},
      {{"chance", "", translatable("who decides a random event")},
       [](const Call& call) { return player(call.job, abi::chance); }},
      {{"neutral", "", translatable("the owner of nobody's pieces")},
       [](const Call& call) { return player(call.job, call.job.game.players()); }},
      {{"everyone", "", translatable("the players, as a list")},
       [](const Call& call) { return players_but(call, abi::absent); }},
      {{"others", "", translatable("the players but me, as a list")},
       [](const Call& call) { return players_but(call, call.context.me); }},
      {{"team", "", translatable("the players on my side, as a list")},
       [](const Call& call) { return by_side(call, true); }},
      {{"rivals", "", translatable("the players who are not on my side, as a list")},
       [](const Call& call) { return by_side(call, false); }},
      {{"owner", translatable("cell"), translatable("the owner of the piece on a cell")}, owner},
      {{"nothing", "", translatable("the kind on an empty cell")},
       [](const Call& call) { return of(Type::piece, call.terms().number(-1)); }},
      {{"last_move", "", translatable("the cells that were chosen in a player's latest move")},
       [](const Call& call) {
         call.need_play();
         std::ignore = call.board();
         return last_move(call.job, call.written.span);
       }},
      {{"turn_number", "", translatable("how many turns have begun")},
       [](const Call& call) {
         call.need_play();
         return turn_number(call.job, call.written.span);
       }},
      {{"turn_owner", "", translatable("the player whose turn it is")}, turn_owner},
      {{"just_moved", "", translatable("whether the last move was mine")}, just_moved},
      {{"blocked", "", translatable("whether I must decide and have no legal move")}, blocked},
      {{"was", translatable("value"), translatable("the value before this move"), Arguments::unevaluated},
       was},
      {{"at_start", translatable("value"), translatable("the value in the first position"),
        Arguments::unevaluated},
       at_start},
      {{"during", translatable("stage"), translatable("whether the game is in that stage"), Arguments::stage},
       during},
      {{"times", translatable("history"),
        translatable("how often the history has recorded what it would now"), Arguments::history},
       times},
      {{"diagram", "", translatable("the whole board, for a history or a notation")},
       [](const Call&) { return Value{.type = Type::diagram}; }},
      {{"kinds", "", translatable("the kinds of piece, as a list")}, kinds},
      {{"piece_at", translatable("cell"), translatable("the kind of the piece on a cell")}, piece_at},
      {{"occupied", "", translatable("the cells that hold a piece")}, occupied}};
}

}  // namespace gamec::elaborate
