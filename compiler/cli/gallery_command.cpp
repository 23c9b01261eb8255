#include "bundle/gallery.h"
#include "cli/commands.h"
#include "cli/loaded_game.h"
#include "cli/progress.h"
#include "driver/library.h"
#include "game/text.h"

namespace gamec::cli {
namespace {

struct GalleryArguments {
  std::vector<std::string> games;
  std::string folder;
};

int write_gallery(GalleryArguments arguments) {
  if (arguments.games.empty()) {
    for (const driver::LibraryGame& game : driver::library_games())
      arguments.games.push_back(game.path.stem());
  }
  bundle::Gallery gallery(arguments.folder);
  {
    Progress progress("gallery");
    for (std::size_t done = 0; done < arguments.games.size(); ++done) {
      const driver::Request request{arguments.games[done]};
      progress.update(static_cast<double>(done) / static_cast<double>(arguments.games.size()),
                      game::printable(request.game));
      const LoadedGame loaded(request);
      const std::filesystem::path file = std::filesystem::absolute(loaded.program().file().source->path);
      gallery.add(loaded.program(), request, file.lexically_normal().parent_path().filename());
    }
  }
  print_line(game::printable(gallery.write_index().string()));
  return exit_success;
}

}  // namespace

Command gallery_command() {
  const auto arguments = std::make_shared<GalleryArguments>();
  return {"gallery",
          tr("Write a static web site of the library's games"),
          {texts("GAME", arguments->games, tr("Show only these games, which may be .game files")),
           required(text("-o,--output FOLDER", arguments->folder, tr("Where to write it")))},
          [arguments] { return write_gallery(*arguments); }};
}

}  // namespace gamec::cli
