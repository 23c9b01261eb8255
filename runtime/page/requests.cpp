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
      throw game::Error(tr("{} is not a number from 0 to {}", game::quote(text), most));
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
  if (match.over()) throw game::Error(tr("the game is over"));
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
    table.select({});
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

// `first` is in the language that is being spoken. It also serves where `again` gives nothing.
json::Value wordings(const std::string& first, Languages languages, const Wording& again) {
  json::Value all = {{i18n::language(), explanation_of(first)}};
  for (const i18n::Catalogue& catalogue : languages) {
    if (all.contains(catalogue.language)) continue;
    const i18n::Speaking speaking(catalogue);
    const std::string text = again();
    all[catalogue.language] = explanation_of(text.empty() ? first : text);
  }
  return all;
}

json::Value resumed(Table& table, std::string_view text, Languages languages) {
  const auto resume = [&] { return table.resume(text); };
  const std::string problem = resume();
  return problem.empty() ? json::Value() : wordings(problem, languages, resume);
}

json::Value spoken_in(const std::string& language, Languages languages, const Table& table) {
  const auto found = std::ranges::find(languages, language, &i18n::Catalogue::language);
  i18n::speak(found == languages.end() ? i18n::Catalogue() : *found);
  return names_of(table.session().description());
}

json::Value value_for(Table& table, Request request, Languages languages) {
  constexpr int deepest_perft = 64;
  const std::string name = request.line();
  if (carry_out(table, name, request)) return {};
  if (name == "layout") return layout_of(table);
  if (name == "view") return view_of(table);
  if (name == "save" || name == "keep") return table.saved_game(name == "keep");
  if (name == "resume") return resumed(table, request.rest(), languages);
  if (name == "speak") return spoken_in(request.line(), languages, table);
  if (name == "translate") {
    const std::string context = request.line();
    return i18n::message(context, request.rest(), {});
  }
  if (name == "think" || name == "hint") return thought(table, request, name == "hint");
  if (name == "playouts") return tally_of(table.session().match(), request);
  if (name != "perft") throw game::Error(tr("there is no request {}", game::quote(name)));
  const abi::Description& description = table.session().description();
  return game::PerftNode(description, table.session().rules().engine, description.start)
      .count(static_cast<int>(request.number(deepest_perft)));
}

// A refused request has changed nothing, and so is refused again. Only dice might fall otherwise.
std::string refusal_of(Table& table, std::string_view request) {
  try {
    if (Request(request).line() == "roll") {
      table.rehearse_chance();
    } else {
      value_for(table, Request(request), {});
    }
    return {};
  } catch (const game::Error& error) {
    return error.what();
  }
}

}  // namespace

std::string answer(Table& table, std::string_view request, Languages languages) {
  const Selection before = table.selection();
  try {
    return json::one_line({{"value", value_for(table, Request(request), languages)}});
  } catch (const game::Error& error) {
    const auto again = [&] {
      table.select(before);
      return refusal_of(table, request);
    };
    return json::one_line({{"error", wordings(error.what(), languages, again)}});
  }
}

}  // namespace gamec::page
