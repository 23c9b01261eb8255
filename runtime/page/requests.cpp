#include "page/requests.h"

#include "game/perft.h"
#include "page/view.h"
#include "session/commands.h"

namespace gamec::page {
namespace {

class Request {
 public:
  explicit Request(std::string_view text) : rest_(text) {}

  std::string line() {
    const std::string_view first = rest_.substr(0, rest_.find('\n'));
    rest_.remove_prefix(std::min(first.size() + 1, rest_.size()));
    return std::string(first);
  }

  std::int64_t number(std::int64_t most) {
    const std::string text = line();
    const std::int64_t value = game::whole_number(text).value_or(-1);
    if (value < 0 || value > most)
      throw game::Error(game::quote(text) + " is not a number from 0 to " + std::to_string(most));
    return value;
  }

  [[nodiscard]] std::string_view rest() const { return rest_; }

 private:
  std::string_view rest_;
};

constexpr std::int64_t largest_count = 1'000'000;

json::Value thought(Table& table, Request& request, bool is_hint) {
  const std::string strength = request.line();
  const game::Move move = table.think(request.rest(), strength, is_hint);
  const abi::Description& description = table.session().description();
  return {{"move", game::move_text(description, move)},
          {"cells", names_of_cells(description.board, game::move_cells(move))}};
}

// As `gamec bench` plays them, so that the page's code can be held against native code.
json::Value tally_of(const game::Match& match, Request& request) {
  const std::int64_t seed = request.number(largest_count);
  const std::int64_t games = request.number(largest_count);
  const std::int64_t longest = request.number(largest_count);
  if (match.over()) throw game::Error("the game is over");
  const gamec_tally tally = match.cursor().playouts(seed, 0, games, longest);
  return {{"moves", tally.moves},
          {"draws", tally.draws},
          {"wins", std::vector(tally.wins, tally.wins + match.description().players.size())}};
}

bool carry_out(Table& table, const std::string& name, Request& request) {
  namespace commands = session::commands;
  constexpr auto of_session =
      std::to_array<std::pair<std::string_view, decltype(&commands::undo)>>({{"undo", commands::undo},
                                                                             {"redo", commands::redo},
                                                                             {"new", commands::new_game},
                                                                             {"resign", commands::resign},
                                                                             {"seat", commands::seat}});
  for (const auto& [command, run] : of_session) {
    if (command != name) continue;
    table.command(run, request.line());
    return true;
  }
  if (name == "tap") {
    table.tap(request.line());
  } else if (name == "choose") {
    table.choose(request.line());
  } else if (name == "turn") {
    table.turn_to(request.number(largest_count));
  } else if (name == "cancel") {
    table.cancel();
  } else if (name == "play") {
    table.play(request.line());
  } else if (name == "roll") {
    table.let_chance_move();
  } else if (name == "take over") {
    table.take_over();
  } else if (name == "load") {
    const std::string origin = request.line();
    table.load(request.rest(), origin);
  } else {
    return false;
  }
  return true;
}

json::Value value_for(Table& table, Request request) {
  constexpr int deepest_perft = 64;
  const std::string name = request.line();
  if (carry_out(table, name, request)) return {};
  if (name == "layout") return layout_of(table);
  if (name == "view") return view_of(table);
  if (name == "save" || name == "keep") return table.saved_game(name == "keep");
  if (name == "resume") return table.resume(request.rest());
  if (name == "think" || name == "hint") return thought(table, request, name == "hint");
  if (name == "playouts") return tally_of(table.session().match(), request);
  if (name != "perft") throw game::Error("there is no request " + game::quote(name));
  const abi::Description& description = table.session().description();
  return game::PerftNode(description, table.session().rules().engine, description.start)
      .count(static_cast<int>(request.number(deepest_perft)));
}

}  // namespace

std::string answer(Table& table, std::string_view request) {
  try {
    return json::one_line({{"value", value_for(table, Request(request))}});
  } catch (const game::Error& error) {
    return json::one_line({{"error", explanation_of(error.what())}});
  }
}

}  // namespace gamec::page
