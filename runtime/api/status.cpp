#include "api/status.h"

#include "api/built_game.h"

namespace gamec::api {

void fail_in_engine(std::int64_t result) {
  if (result == GAMEC_NO_MOVE) throw Failure{no_move_status};
  if (result > GAMEC_FIRST_FAULT) throw Failure{internal_status};
  throw Failure{first_rule_status - static_cast<int>(GAMEC_FIRST_FAULT - result)};
}

std::int64_t hand_over(const std::string& text, char* out, std::size_t size) {
  require_argument(out != nullptr || size == 0);
  if (size > 0) out[text.size() < size ? text.copy(out, size) : 0] = '\0';
  return std::ssize(text);
}

}  // namespace gamec::api

using namespace gamec::api;

const char* mygame_status_text(std::int64_t status) {
  switch (status) {
    case MYGAME_BAD_ARGUMENT: return "an argument is null or out of range";
    case MYGAME_NO_MEMORY: return "there is not enough memory";
    case MYGAME_ILLEGAL_MOVE: return "the move is not legal";
    case MYGAME_BAD_POSITION: return "the text is not a position of this game";
    case MYGAME_GAME_OVER: return "the game is over";
    case MYGAME_UNAVAILABLE: return "the game, or this position, has no such thing";
    case no_move_status: return "no move is legal and no end rule holds";
    case endless_chance_status: return "chance has made a million moves in a row";
    case internal_status: return "something went wrong in gamec itself";
    default: break;
  }
  if (status >= 0) return "there was no failure";
  if (status <= first_rule_status && mygame_describe() != nullptr) {
    const std::vector<std::string>& faults = built_game().description.faults;
    if (status > first_rule_status - std::ssize(faults)) return faults[first_rule_status - status].c_str();
  }
  return "there is no such status";
}
