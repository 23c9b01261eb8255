#include "repl/session.h"

#include "game/error.h"
#include "game/position.h"
#include "game/text.h"

namespace gamec::repl {

std::span<const game::Move> Session::visible_moves() const {
  if (match_.keeps_secrets_from(viewer_) && viewer_ != match_.decider()) return {};
  return match_.moves();
}

Reply Session::execute(std::string_view line) {
  const std::string text = game::plain(line);
  const abi::Description& description = match_.description();
  if (!text.starts_with(':')) {
    match_.play(text);
  } else if (text == ":new") {
    match_ = game::Match(description, match_.engine());
  } else if (text == ":undo") {
    if (!match_.undo()) throw game::Error("there is no move to take back");
  } else if (text == ":redo") {
    if (!match_.redo()) throw game::Error("there is no move to play again");
  } else if (text == ":position") {
    return {game::position_text(description, match_.view(viewer_))};
  } else if (text.starts_with(":view ")) {
    viewer_ = text == ":view all" ? game::Viewer() : game::read_player(description, text.substr(6));
  } else {
    throw game::Error(game::quote(text) + " is not a command");
  }
  return {};
}

}  // namespace gamec::repl
