#include <fmt/format.h>

#include "cli/commands.h"
#include "cli/console.h"
#include "cli/loaded_game.h"
#include "cli/opening.h"
#include "game/error.h"
#include "game/interrupt.h"
#include "game/text.h"
#include "notation/moves.h"
#include "records/writing.h"

namespace gamec::cli {
namespace {

struct ReplayArguments {
  std::vector<std::string> files;
  driver::Request request;
  backend::Execution execution{.quick = true};
  std::string notation;
  bool prints = false;
};

std::string reprinted(const session::OpenedRecord& opened, records::Format format, const std::string& style) {
  const auto& names = abi::MoveNotation::style_names;
  const abi::MoveNotation* moves = notation::find_style(
      *opened.rules.description,
      static_cast<abi::MoveNotation::Style>(std::ranges::find(names, style) - names.begin()));
  if (!style.empty() && moves == nullptr)
    throw UsageError(tr("{} declares no notation `{}`", opened.rules.description->about.id, style));
  return records::record_text(opened.match, {format, moves, opened.tags, true, opened.rules.in_check});
}

int replay(const ReplayArguments& arguments) {
  session::RecordOpener opener = record_opener(arguments.request, arguments.execution);
  const bool prints = arguments.prints || !arguments.notation.empty();
  int replayed = 0;
  int refused = 0;
  const auto attempt = [&](const std::function<void()>& work) {
    try {
      if (!game::interrupted()) work();
    } catch (const game::Error& error) {
      print_error(error.what());
      ++refused;
    }
  };
  const game::InterruptCatcher catcher;
  for (const std::string& name : arguments.files) {
    attempt([&] {
      const std::optional<session::RecordFile> file = session::read_record_file(name);
      if (!file) throw game::Error(tr("{} is not PGN, PDN, SGF or a transcript", game::printable(name)));
      for (const records::Game& one : file->games) {
        attempt([&] {
          const session::OpenedRecord opened = opener.open(one, file->name);
          if (prints)
            print(reprinted(opened, one.format, arguments.notation) +
                  (one.format == records::Format::pgn ? "\n" : ""));
          ++replayed;
        });
      }
    });
  }
  std::fputs(tr("{} replayed, {} refused\n", replayed, refused).c_str(), prints ? stderr : stdout);
  return refused == 0 ? exit_success : exit_fault;
}

}  // namespace

Command replay_command() {
  const auto arguments = std::make_shared<ReplayArguments>();
  const auto& styles = abi::MoveNotation::style_names;
  return {
      "replay",
      tr("Check every game of PGN, PDN or SGF files against the rules"),
      {required(texts("FILE", arguments->files, tr("A file of records; FILE#3 is its third game"))),
       text("--game GAME", arguments->request.game, tr("Read them by these rules, whatever their tags say")),
       options_parameter(arguments->request),
       flag("--print", arguments->prints, tr("Print each game's main line, in its usual notation")),
       choice("--notation NAME", arguments->notation, {styles.begin(), styles.end()},
              tr("Print the moves in this notation")),
       interpret_parameter(arguments->execution)},
      [arguments] { return replay(*arguments); }};
}

}  // namespace gamec::cli
