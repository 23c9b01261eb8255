#include "solver/prover.h"

#include <mutex>
#include <thread>
#include <utility>

#include "search/parallel.h"

namespace gamec::solver {
namespace {

constexpr std::uint64_t moves_worth_sharing = 50'000;

}  // namespace

Prover::Prover(const game::Cursor& start, const Settings& settings, std::function<bool()> may_go_on)
    : commons_(start.description(), settings.packing, settings.bytes, settings.ordering),
      may_go_on_(std::move(may_go_on)) {
  for (int thread = 0; thread < settings.threads; ++thread) descents_.emplace_back(commons_, start);
}

void Prover::count(Descent& descent) {
  const Descent::Counts counts = descent.take_counts();
  moves_tried_ += counts.moves;
  entries_ += counts.entries;
  horizons_ += counts.horizons;
}

// The threads all ask the same question, and the first answer ends the others. They also stop for the table
// to grow, and then find their way back through it.
Answer Prover::ask(const game::Cursor& cursor, Goal goal, std::uint32_t within) {
  const std::thread::id caller = std::this_thread::get_id();
  const std::uint64_t alone_until = moves_tried_ + moves_worth_sharing;
  std::optional<Answer> answer;
  std::mutex mutex;
  for (bool is_paused = false; !answer;) {
    if (is_paused) throw Paused{};
    const std::size_t threads = moves_tried_ < alone_until ? 1 : descents_.size();
    commons_.table.share(threads > 1);
    std::atomic<bool> must_stop = false;
    const auto may_go_on = [&](Descent& descent) {
      count(descent);
      if (std::this_thread::get_id() != caller) return !must_stop;
      is_paused = !may_go_on_();
      if (threads == 1 && commons_.table.should_grow(entries_)) commons_.table.grow();
      return !must_stop && !is_paused &&
             (threads > 1 ? !commons_.table.should_grow(entries_)
                          : descents_.size() == 1 || moves_tried_ < alone_until);
    };
    search::in_parallel(threads, static_cast<int>(threads), [&](std::size_t index) {
      Descent& descent = descents_[index];
      try {
        const Answer found =
            descent.ask(cursor, goal, within, threads > 1, [&] { return may_go_on(descent); });
        const std::scoped_lock lock(mutex);
        answer = found;
      } catch (const Paused&) {  // NOLINT(bugprone-empty-catch): the loop knows why
      } catch (...) {
        must_stop = true;
        throw;
      }
      must_stop = true;
      count(descent);
    });
    if (commons_.table.should_grow(entries_)) commons_.table.grow();
  }
  return *answer;
}

std::optional<std::uint32_t> Prover::quickest(const game::Cursor& cursor, Goal goal, std::uint32_t within) {
  std::optional<std::uint32_t> fewest;
  for (Answer answer; fewest != 0U && (answer = ask(cursor, goal, within)).wins; within = answer.moves - 1) {
    fewest = answer.moves;
  }
  return fewest;
}

}  // namespace gamec::solver
