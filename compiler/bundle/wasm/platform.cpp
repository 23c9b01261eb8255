// What the runtime asks of its system, for a page: one thread, and one stack that was sized when it was
// built.
#include "game/stack.h"
#include "search/parallel.h"

namespace gamec::game {

bool stack_has_room(std::size_t) { return true; }
void on_new_stack(std::size_t, const std::function<void()>& work) { work(); }

}  // namespace gamec::game

namespace gamec::search {

int available_cores() { return 1; }

void in_parallel(std::size_t count, int, const std::function<void(std::size_t)>& job) {
  for (std::size_t index = 0; index < count; ++index) job(index);
}

}  // namespace gamec::search
