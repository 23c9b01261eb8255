#include "elaborate/routes.h"

#include "base/limits.h"
#include "elaborate/values.h"
#include "i18n/tr.h"

namespace gamec::elaborate {
namespace {

// For each two segments, the matches whose walk was last on the first and is now on the second.
using Matrix = std::vector<std::vector<const Path*>>;

class RouteWalker {
 public:
  RouteWalker(Job& job, const Route& route, const Span& span)
      : job_(job), terms_(job.terms), route_(route), span_(span), size_(route.segments.size()) {}

  Matrix of(const Path* items) {
    job_.budget.spend(span_, static_cast<std::int64_t>(size_ * size_ * size_));
    return match(
        *items, [&](const model::Step& it) { return step(it, items->picks); },
        [&](const model::Sequence& it) {
          Matrix all = filled([&](auto i, auto j) { return i == j ? terms_.stay() : terms_.never(); });
          for (const Path* part : it.parts) all = then(all, of(part));
          return all;
        },
        [&](const model::Either& it) {
          Matrix all = filled([&](auto, auto) { return terms_.never(); });
          for (const Path* part : it.parts)
            all = filled(
                [&, more = of(part)](auto i, auto j) { return terms_.either({all[i][j], more[i][j]}); });
          return all;
        },
        [&](const model::Some& it) {
          if (const auto* step = as<model::Step>(*it.once); step != nullptr && step->direction == unaimed)
            return run_of(*step, it.once->picks);
          Matrix all = of(it.once);
          for (std::size_t via = 0; via < size_; ++via) {
            const Path* stays = terms_.maybe(terms_.some(all[via][via]));
            all = filled([&](auto i, auto j) {
              if (i == via && j == via) return terms_.some(all[via][via]);
              const Path* through = terms_.sequence(
                  {i == via ? terms_.stay() : all[i][via], stays, j == via ? terms_.stay() : all[via][j]});
              return i == via || j == via ? through : terms_.either({all[i][j], through});
            });
          }
          return all;
        },
        [&](const model::Fork& it) {
          return filled([&, yes = of(it.then), no = of(it.otherwise)](auto i, auto j) {
            return terms_.choice(it.condition, yes[i][j], no[i][j]);
          });
        });
  }

 private:
  Matrix filled(const std::function<const Path*(std::size_t, std::size_t)>& entry) const {
    Matrix all(size_);
    for (std::size_t i = 0; i < size_; ++i) {
      for (std::size_t j = 0; j < size_; ++j) all[i].push_back(entry(i, j));
    }
    return all;
  }

  Matrix then(const Matrix& first, const Matrix& second) const {
    return filled([&](std::size_t i, std::size_t j) {
      std::vector<const Path*> ways;
      for (std::size_t via = 0; via < size_; ++via)
        ways.push_back(terms_.sequence({first[i][via], second[via][j]}));
      return terms_.either(ways);
    });
  }

  [[nodiscard]] const Path* at_end(std::size_t i) const {
    return terms_.step(model::in_place, terms_.cells(job_.draft.board->line_ends(route_.segments[i])));
  }

  // One step, repeated: a run on each segment in turn, at most once round.
  Matrix run_of(const model::Step& step, bool picks) const {
    const auto run = [&](std::size_t i) {
      return terms_.some(terms_.step(route_.segments[i % size_], step.onto, picks));
    };
    Matrix all = filled([&](auto i, auto j) { return i == j ? run(i) : terms_.never(); });
    for (std::size_t i = 0; i < size_; ++i) {
      const Path* so_far = terms_.maybe(run(i));
      for (std::size_t j = i + 1; j < (route_.is_ring ? i + size_ + 1 : size_); ++j) {
        so_far = terms_.sequence({so_far, at_end((j - 1) % size_), run(j)});
        all[i][j % size_] = terms_.either({all[i][j % size_], so_far});
      }
    }
    return all;
  }

  Matrix step(const model::Step& step, bool picks) const {
    return filled([&](std::size_t i, std::size_t j) {
      const bool is_last = i + 1 == size_ && !route_.is_ring;
      if (step.direction == unaimed_edge) return i == j && is_last ? at_end(i) : terms_.never();
      const Path* onward = terms_.step(route_.segments[j], step.onto, picks);
      if (i == j) return onward;
      return !is_last && j == (i + 1) % size_ ? terms_.sequence({at_end(i), onward}) : terms_.never();
    });
  }

  Job& job_;
  Terms& terms_;
  const Route& route_;
  const Span& span_;
  std::size_t size_;
};

Value directions_of(Job& job, const Route& route) {
  Values ways;
  for (const int segment : route.segments)
    ways.push_back(
        {.type = Type::direction, .index = segment, .route = static_cast<int>(job.draft.routes.size())});
  job.draft.routes.push_back(route);
  return of(Type::directions, std::move(ways));
}

}  // namespace

Value track_through(Job& job, const std::vector<int>& bits, const Span& span) {
  board::Board& board = *job.draft.board;
  const auto add = [&](const std::vector<int>& segment) {
    const auto known = std::ssize(board.geometry().directions);
    const int index = board.track(segment);
    if (index == known) job.budget.spend(span, 64 * board.geometry().words);
    return index;
  };
  if (std::ranges::adjacent_find(bits) != bits.end())
    job.report.fail("line-crosses-itself", span, tr("this track has one cell twice in a row"));
  Route route{.is_ring = bits.size() > 2 && bits.front() == bits.back()};
  if (std::set(bits.begin(), bits.end()).size() == bits.size() - (route.is_ring ? 1 : 0))
    return direction(add(bits));
  std::vector<int> segment;
  for (const int bit : bits) {
    if (std::ranges::count(segment, bit) > 0)
      route.segments.push_back(add(std::exchange(segment, {segment.back()})));
    segment.push_back(bit);
  }
  route.segments.push_back(add(segment));
  if (std::ssize(route.segments) > limits::route_segments)
    job.report.fail(
        "line-crosses-itself", span,
        tr("a track can come back to a cell of its own at most {} times", limits::route_segments - 1));
  return directions_of(job, route);
}

Value redirected(Job& job, const Value& directions, const std::function<int(int)>& image, bool backwards) {
  Values ways = *directions.members;
  std::map<int, int> routes;
  for (Value& way : ways) {
    if (way.index != model::in_place) way.index = image(way.index);
    if (way.route == abi::absent) continue;
    const auto [route, is_new] = routes.try_emplace(way.route, static_cast<int>(job.draft.routes.size()));
    if (is_new) {
      Route other = job.draft.routes[way.route];
      if (backwards) std::ranges::reverse(other.segments);
      std::ranges::transform(other.segments, other.segments.begin(), image);
      job.draft.routes.push_back(other);
    }
    way.route = route->second;
  }
  return of(Type::directions, std::move(ways));
}

Value reversed(Job& job, const Value& directions) {
  return redirected(
      job, directions, [&](int index) { return job.draft.board->direction(index).reverse; }, true);
}

const Path* along_route(Job& job, const Path* items, const Route& route, const Span& span) {
  std::vector<const Path*> ways;
  for (const std::vector<const Path*>& row : RouteWalker(job, route, span).of(items))
    ways.insert(ways.end(), row.begin(), row.end());
  return job.terms.either(ways);
}

}  // namespace gamec::elaborate
