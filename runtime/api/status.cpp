#include "api/status.h"

#include <new>

#include "abi/engine.h"
#include "game/fault.h"

namespace gamec::api {

int status_of_exception(std::string* error) noexcept try {
  try {
    throw;
  } catch (const Failure& failure) {
    if (error != nullptr) *error = failure.detail.empty() ? status_text(failure.status) : failure.detail;
    return failure.status;
  } catch (const game::EngineFault& fault) {
    if (error != nullptr) *error = fault.what();
    if (fault.failure == GAMEC_NO_MOVE) return no_move_status;
    if (fault.failure > GAMEC_FIRST_FAULT) return internal_status;
    return first_rule_status - static_cast<int>(GAMEC_FIRST_FAULT - fault.failure);
  }
} catch (const std::bad_alloc&) {
  return MYGAME_NO_MEMORY;
} catch (const std::exception&) {
  return internal_status;
}

std::int64_t hand_over(const std::string& text, char* out, std::size_t size) {
  require_argument(out != nullptr || size == 0);
  if (size > 0) out[text.size() < size ? text.copy(out, size) : 0] = '\0';
  return std::ssize(text);
}

const char* status_text(std::int64_t status, const std::vector<std::string>* faults) {
  switch (status) {
    case MYGAME_BAD_ARGUMENT: return "an argument is null or out of range";
    case MYGAME_NO_MEMORY: return "there is not enough memory";
    case MYGAME_ILLEGAL_MOVE: return "the move is not legal";
    case MYGAME_BAD_POSITION: return "the text is not a position of this game";
    case MYGAME_GAME_OVER: return "the game is over";
    case MYGAME_UNAVAILABLE: return "the game, or this position, has no such thing";
    case MYGAME_UNEVEN_ODDS:
      return "the outcomes are not equally likely; chance_odds gives the probability of each";
    case no_move_status: return "no move is legal and no end rule holds";
    case endless_chance_status: return "chance has made a million moves in a row";
    case internal_status: return "something went wrong in gamec itself";
    default: break;
  }
  if (status >= 0) return "there was no failure";
  if (faults != nullptr && status <= first_rule_status && status > first_rule_status - std::ssize(*faults))
    return (*faults)[first_rule_status - status].c_str();
  return "there is no such status";
}

}  // namespace gamec::api
