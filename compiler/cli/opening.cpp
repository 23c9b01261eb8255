#include "cli/opening.h"

#include "cli/loaded_game.h"
#include "driver/library.h"
#include "game/error.h"
#include "service/rules.h"
#include "storage/saved_games.h"

namespace gamec::cli {

std::vector<Parameter> Opening::parameters() {
  Parameter game = game_parameter(request);
  game.required = false;
  return {game, options_parameter(request), position_parameter(position),
          text("--load FILE", saved_game,
               tr("Start from a saved game or a record, which also names GAME and its options")),
          interpret_parameter(execution)};
}

session::RecordOpener record_opener(const driver::Request& request, const backend::Execution& execution) {
  if (!request.game.empty()) std::ignore = LoadedGame(request).engine(execution);
  return {service::compiler_for(execution), driver::notated_games, {request.game, request.options}};
}

Opened open_game(const Opening& opening) {
  if (opening.position && opening.saved_game)
    throw UsageError(tr("--position and --load cannot go together"));
  if (opening.request.game.empty() && !opening.saved_game) {
    throw UsageError(tr("name a GAME; `gamec list` shows the library"));
  }
  if (const auto file = opening.saved_game ? session::read_record_file(*opening.saved_game) : std::nullopt) {
    session::OpenedRecord opened =
        record_opener(opening.request, opening.execution).open(file->games[0], file->name);
    if (const std::string remarks = remarks_on(*file, opened); !remarks.empty())
      std::fputs((remarks + "\n").c_str(), stderr);
    return {std::move(opened.rules), std::move(opened.match), opened.tags};
  }
  const game::Record record = opening.saved_game ? storage::load_record(*opening.saved_game) : game::Record();
  const session::Source source = service::source_for(opening.request, record);
  std::shared_ptr<const LoadedGame> loaded;
  try {
    loaded = std::make_shared<const LoadedGame>(service::request_for(source));
  } catch (const Exit&) {
    if (opening.saved_game) throw game::Error(tr("the rules of {} cannot be loaded", *opening.saved_game));
    throw;
  }
  session::Rules rules;
  try {
    rules = service::rules_of(source, {loaded, &loaded->program()}, opening.execution);
  } catch (const std::invalid_argument& error) {
    throw UsageError(error.what());
  }
  game::Match match = opening.saved_game
                          ? game::replay_all(*rules.description, rules.engine, record, *opening.saved_game)
                          : game::Match(*rules.description, rules.engine,
                                        loaded->position(opening.position, opening.execution));
  return {std::move(rules), std::move(match)};
}

}  // namespace gamec::cli
