#include <unistd.h>

#include "bundle/live_page.h"
#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "cli/opening.h"
#include "cli/web_server.h"
#include "cli/welcome.h"
#include "game/error.h"
#include "game/text.h"
#include "json/play.h"
#include "service/rules.h"
#include "terminal/input.h"
#include "terminal/terminal.h"

namespace gamec::cli {
namespace {

struct PlayArguments {
  Opening opening;
  std::optional<std::string> against;
  std::vector<std::string> seats;
  std::uint64_t seed = 0;
  bool json = false;
  bool web = false;
  int port = -1;  // unless it is given
};

void take_seats(session::Session& session, const PlayArguments& arguments) {
  try {
    for (int player = 1; arguments.against && player < std::ssize(session.description().players); ++player) {
      session.set_seat(player, *arguments.against);
    }
    for (const std::string& seat : arguments.seats) {
      const std::vector<std::string> sides = game::split(game::plain(seat), '=');
      if (sides.size() != 2) throw UsageError(tr("--seat takes PLAYER=WHO, not {}", game::quote(seat)));
      session.set_seat(game::read_player(session.description(), sides[0]), sides[1]);
    }
  } catch (const game::Error& error) {
    throw UsageError(error.what());
  }
}

// One line of JSON at the start, and one for each line of standard input.
void play_in_json(session::Session& session) {
  print_line(json::of(session, {}));
  flush_output();
  session::Reply reply;
  while (!reply.quit) {
    try {
      const std::optional<std::string> line = terminal::read_plain_line();
      if (!line) return;
      reply = session.execute(*line);
      print_line(json::of(session, reply));
    } catch (const game::Error& error) {
      print_line(json::of(error));
    }
    flush_output();
  }
}

void play_in_browser(const session::Session& session, const PlayArguments& arguments) {
  page::Opening opening{.seed = arguments.seed};
  if (arguments.opening.saved_game || arguments.opening.position)
    opening.saved_game = game::record_text(game::record_of(session.match()));
  if (arguments.against || !arguments.seats.empty()) {
    for (int player = 0; player < std::ssize(session.description().players); ++player)
      opening.seats.emplace_back(session.description().players[player], session.seat(player));
  }
  bundle::LivePage live(service::request_for(session.rules().source), arguments.opening.execution.optimise,
                        opening);
  serve_page(live, arguments.port < 0 ? std::nullopt : std::optional(arguments.port));
}

int play(PlayArguments arguments) {
  if (arguments.web && (arguments.json || arguments.opening.execution.interpret))
    throw UsageError(tr("--web cannot go with --json or --interpret"));
  if (arguments.port >= 0 && !arguments.web) throw UsageError(tr("--port is for --web"));
  Opening& opening = arguments.opening;
  if (opening.request.game.empty() && !opening.saved_game && !arguments.json && can_ask()) {
    const Wish wish = ask_what_to_play();
    opening.request.game = wish.game;
    opening.saved_game = wish.saved_game;
    arguments.against = wish.against;
  }
  Opened opened = open_game(opening);
  session::Session session(service::compiler_for(opening.execution), std::move(opened.rules),
                           std::move(opened.match), {.automatic = !arguments.json, .seed = arguments.seed});
  take_seats(session, arguments);
  if (arguments.web) {
    play_in_browser(session, arguments);
    return exit_success;
  }
  session.keeper.keeps_copies = !arguments.json && isatty(STDIN_FILENO) != 0;
  if (opened.tags) {
    session.keeper.begin_from_record(session, *opened.tags);
  } else {
    session.keeper.begin(session, opening.saved_game.value_or(""));
  }
  if (!arguments.json)
    return terminal::play_in_terminal(session, wants_colour(stdout)) ? exit_success : exit_fault;
  play_in_json(session);
  return exit_success;
}

}  // namespace

Command play_command() {
  const auto arguments = std::make_shared<PlayArguments>();
  std::vector<Parameter> parameters = arguments->opening.parameters();
  parameters.insert(
      parameters.end(),
      {text("--against STRENGTH", arguments->against,
            tr("The computer takes every seat but the first: {}", search::strengths_listed())),
       texts("--seat PLAYER=WHO", arguments->seats,
             tr("Give a seat to a `person`, the `computer` or a strength")),
       seed_parameter(arguments->seed),
       flag("--json", arguments->json, tr("Answer each line of input with a line of JSON")),
       flag("--web", arguments->web,
            tr("Play in a browser, on a page that follows the rule file as it is saved")),
       number("--port N", arguments->port, 0, 65535, tr("The port for --web; 0 takes any free one")),
       cpu_parameter(arguments->opening.execution), no_optimise_parameter(arguments->opening.execution)});
  return {"play", tr("Play a game, with people or against the computer"), parameters,
          [arguments] { return play(*arguments); }};
}

}  // namespace gamec::cli
