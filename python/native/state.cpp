// A game in play: its moves, what each viewer sees of it, and its actions.
#include "api/learning.h"
#include "draw/svg.h"
#include "draw/text_board.h"
#include "game/chance.h"
#include "game/position.h"
#include "game/split_mix.h"
#include "game/text.h"
#include "json/play.h"
#include "native/binding.h"
#include "notation/moves.h"
#include "session/explanation.h"

namespace gamec::python {
namespace {

using Texts = std::vector<std::string>;

Texts moves(const State& state) {
  Texts texts;
  texts.reserve(state.match.moves().size());
  for (const game::Move& move : state.match.moves()) texts.push_back(state.match.text(move));
  return texts;
}

Texts played(const State& state) {
  Texts texts;
  for (const game::Ply& ply : state.match.past()) texts.push_back(state.match.text(ply.move));
  return texts;
}

std::vector<double> odds(const State& state) {
  const game::Odds odds(state.match.moves());
  std::vector<double> all(state.match.moves().size());
  for (std::size_t i = 0; i < all.size(); ++i) all[i] = odds.probability(i);
  return all;
}

// The reason for a refusal is what the mover may be told.
game::Move move_named(const State& state, const std::string& typed) try {
  const std::string text = game::plain(typed);
  notation::MoveReader reader(notation::MoveReader::Source::typed);
  reader.first_row = 1;  // a state cannot remember which way its caller counts
  notation::Reading reading = reader.read(notation::scene_of(state.match), text);
  if (!reading.legal.empty()) return std::move(reading.legal[0]);
  const session::Session table({}, state.loaded->rules(), state.match, {.automatic = true});
  throw game::Error(session::why_illegal(table, text, false));
} catch (const game::Fault&) {
  throw;
} catch (const game::Error& error) {
  throw IllegalMove(error.what());
}

void play_move(State& state, const game::Move& move) {
  state.match.play(move);
  state.table.reset();
}

std::string play_random(State& state, std::uint64_t seed) {
  if (state.match.over()) throw IllegalMove("the game is over");
  const game::Move move =
      state.match.moves()[game::Odds(state.match.moves()).sample(game::next_random(seed))];
  play_move(state, move);
  return state.match.text(move);
}

bool undo(State& state) {
  const bool is_under_way = state.table && !state.table->chosen().empty();
  state.table.reset();
  return is_under_way || state.match.undo();
}

// A viewer is a player, MYGAME_REFEREE, or else whoever is to move.
game::Viewer viewer_of(const State& state, std::optional<int> viewer) {
  if (!viewer) return state.match.decider() == abi::chance ? game::onlooker : state.match.decider();
  if (*viewer == MYGAME_REFEREE) return std::nullopt;
  api::require_argument(*viewer >= 0 && *viewer < std::ssize(state.match.description().players));
  return viewer;
}

template <auto show>
auto seen(const State& state, std::optional<int> viewer) {
  return show(game::Sight(state.match, viewer_of(state, viewer)));
}

// The past of a game with secrets holds them too.
game::Position position_in(const game::Sight& sight) {
  if (sight.whole() == nullptr) return sight.state();
  return game::position_of(sight.description(), sight.state(), sight.history());
}

std::string position(const game::Sight& sight) {
  return game::position_text(sight.description(), position_in(sight));
}

std::optional<std::string> notation(const game::Sight& sight) {
  if (sight.whole() == nullptr) return std::nullopt;
  return game::own_position_text(sight.description(), sight.whole()->engine(), position_in(sight));
}

auto board(const game::Sight& sight) {
  const abi::Description& description = sight.description();
  std::vector<std::tuple<std::string, int, std::string>> pieces;
  for (const abi::Cell& cell : description.board.cells) {
    if (const auto top = game::occupant(description, sight.state(), cell.bit))
      pieces.emplace_back(cell.name, top->owner, description.pieces[top->piece].name);
  }
  return pieces;
}

std::string variables(const game::Sight& sight) { return json::of(sight.description(), sight.state()); }
std::vector<std::int64_t> scores(const game::Sight& sight) { return sight.scores(); }
std::string svg(const game::Sight& sight) { return draw::svg(draw::scene_of(sight)); }

std::string text(const game::Sight& sight) {
  Texts lines = draw::text_board(draw::scene_of(sight), false);
  if (lines.empty()) lines.push_back(position(sight));
  lines.push_back(sight.over() ? session::result_text(*sight.whole())
                               : game::player_name(sight.description(), sight.decider()) + " to move");
  return game::join(lines, "\n");
}

auto record_parts(const State& state) {
  game::Record record = game::record_of(state.match);
  return std::tuple(std::move(record.position), played(state), std::move(record.resigner));
}

api::Table& table_of(State& state, const std::shared_ptr<const Numbered>& numbered) {
  api::require_argument(numbered->loaded == state.loaded);
  if (!state.table || state.numbered != numbered) {
    state.table.reset();
    state.numbered = numbered;
    state.table.emplace(numbered->built, state.match.cursor());
  }
  return *state.table;
}

api::OpenActions actions(State& state, const std::shared_ptr<const Numbered>& numbered) {
  if (state.match.over()) return {};
  api::OpenActions open = api::open_actions(table_of(state, numbered));
  std::erase(open, api::no_action);
  std::ranges::sort(open);
  open.erase(std::unique(open.begin(), open.end()), open.end());
  return open;
}

void act(State& state, const std::shared_ptr<const Numbered>& numbered, std::int32_t action) {
  if (state.match.over()) throw IllegalMove("the game is over");
  api::Table& table = table_of(state, numbered);
  const api::Effect effect = api::effect_of(table, api::open_actions(table), action);
  if (effect.completes) {
    play_move(state, *state.match.legal(table.moves()[effect.move]));
  } else {
    effect.bring_about(table);
  }
}

std::int32_t action_of(State& state, const std::shared_ptr<const Numbered>& numbered,
                       const std::string& move) {
  return api::action_towards(table_of(state, numbered), move_named(state, move));
}

void observe(State& state, const std::shared_ptr<const Numbered>& numbered, int viewer,
             const Array<float>& out) {
  api::write_planes(table_of(state, numbered), viewer, elements_of(out, numbered->built.planes.numbers()));
}

}  // namespace

std::vector<std::int32_t> parts_taken(const api::Table& table) {
  std::vector<std::int32_t> actions;
  for (const std::uint32_t cell : table.chosen()) actions.push_back(table.game().actions.cell_number(cell));
  return actions;
}

void bind_state(nb::class_<State>& state) {
  state.def("copy", [](const State& self) { return self; })
      .def("decider",
           [](const State& self) { return self.match.over() ? MYGAME_NOBODY : self.match.decider(); })
      .def("winners",
           [](const State& self) {
             return self.match.over() ? self.match.verdict()->winners : std::vector<int>();
           })
      .def("payoffs", [](const State& self) { return self.match.payoffs(); })
      .def("moves", moves)
      .def("played", played)
      .def("odds", odds)
      .def("play", [](State& self, const std::string& move) { play_move(self, move_named(self, move)); })
      .def("play_random", play_random)
      .def("undo", undo)
      .def("saved", [](const State& self) { return game::record_text(game::record_of(self.match)); })
      .def("record_parts", record_parts)
      .def("position", seen<position>, nb::arg().none())
      .def("notation", seen<notation>, nb::arg().none())
      .def("board", seen<board>, nb::arg().none())
      .def("variables", seen<variables>, nb::arg().none())
      .def("scores", seen<scores>, nb::arg().none())
      .def("svg", seen<svg>, nb::arg().none())
      .def("text", seen<text>, nb::arg().none())
      .def("actions", actions)
      .def("act", act)
      .def("action_of", action_of)
      .def("parts_taken",
           [](const State& self) {
             return self.table ? parts_taken(*self.table) : std::vector<std::int32_t>();
           })
      .def("observe", observe, nb::arg(), nb::arg(), nb::arg().noconvert());
}

}  // namespace gamec::python
