#include "elaborate/corners.h"

#include "board/directions.h"
#include "elaborate/legs.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

// A path's matches by the direction of their last step. Those that never move are under `in_place`.
using Headings = std::map<int, const Path*>;

Headings by_heading(Job& job, const Path* whole, const Span& span) {
  Terms& terms = job.terms;
  job.budget.spend(span);
  Headings all;
  const auto add = [&](Headings& to, int heading, const Path* more) {
    if (!more->is_never()) to[heading] = to.contains(heading) ? terms.either({to[heading], more}) : more;
  };
  const auto standing = [&](const Headings& of) {
    return of.contains(model::in_place) ? of.at(model::in_place) : terms.never();
  };
  match(
      *whole, [&](const model::Step& step) { all[step.direction] = whole; },
      [&](const model::Either& either) {
        for (const Path* part : either.parts) {
          for (const auto& [heading, matches] : by_heading(job, part, span)) add(all, heading, matches);
        }
      },
      [&](const model::Fork& fork) {
        for (const auto& [heading, matches] : by_heading(job, fork.then, span))
          add(all, heading, terms.choice(fork.condition, matches, terms.never()));
        for (const auto& [heading, matches] : by_heading(job, fork.otherwise, span))
          add(all, heading, terms.choice(fork.condition, terms.never(), matches));
      },
      [&](const model::Some& some) {
        const Headings once = by_heading(job, some.once, span);
        const Path* waits = terms.some(standing(once));
        for (const auto& [heading, matches] : once)
          add(all, heading,
              heading == model::in_place ? waits
                                         : terms.sequence({terms.maybe(whole), matches, terms.maybe(waits)}));
      },
      [&](const model::Sequence& sequence) {
        const Path* walked = all[model::in_place] = terms.stay();
        for (const Path* part : sequence.parts) {
          const Headings next = by_heading(job, part, span);
          for (const auto& [heading, matches] : std::exchange(all, {}))
            add(all, heading, terms.sequence({matches, standing(next)}));
          for (const auto& [heading, matches] : next) {
            if (heading != model::in_place) add(all, heading, terms.sequence({walked, matches}));
          }
          walked = terms.sequence({walked, part});
        }
      });
  // A straight leg stays as it was written, so that it is still known for a ray.
  if (all.size() == 1) all.begin()->second = whole;
  return all;
}

}  // namespace

const Path* round_corner(Job& job, const Value& before, const Value& corner) {
  std::vector<const Path*> ways;
  for (const auto& [heading, matches] : by_heading(job, path(job, before), before.span)) {
    if (heading == model::in_place)
      job.report.fail("cannot-turn", before.span,
                      tr("this may make no step, so there is no way to turn from"),
                      tr("begin with a leg that moves, as in `orthogonal[some empty]`"));
    if (heading >= std::ssize(model::compass))
      job.report.fail("cannot-turn", before.span, tr("a corner can only follow a compass direction"),
                      tr("lines may bend; use `orthogonal` or `adjacent`"));
    std::set<int> onward;
    for (const int turn : {corner.index - 180, 180 - corner.index}) {
      if (const std::optional<int> way = board::turned(job.draft.board->sketch(), heading, turn))
        onward.insert(*way);
    }
    for (const int way : onward) ways.push_back(job.terms.sequence({matches, aimed(job, corner.path, way)}));
  }
  return job.terms.either(ways);
}

}  // namespace gamec::elaborate
