// The long calls. Each takes a copy of the state, which another Python thread may meanwhile change.
#include "json/analysis.h"

#include "analysis/divided_perft.h"
#include "native/binding.h"
#include "search/opponent.h"
#include "service/symmetries.h"

namespace gamec::python {
namespace {

template <typename Work>
auto on_a_copy(const State& state, const Work& work) {
  const game::Match match = state.match;
  return long_call([&](const Stop& stop) { return work(*state.loaded, match, stop); });
}

game::Position whole_position(const game::Match& match) {
  return game::position_of(match.description(), match.state(), match.history());
}

std::uint64_t perft(const State& state, int depth, int threads) {
  if (depth == 0) return 1;
  return on_a_copy(state, [&](Loaded&, const game::Match& match, const Stop& stop) {
    analysis::DividedPerft divided({match.description(), match.engine(), whole_position(match)}, depth);
    divided.run(threads, [](double) {}, &stop);
    return divided.total();
  });
}

std::string best_move(const State& state, const std::string& typed, std::uint64_t seed, int threads) {
  if (state.match.over()) throw game::Error("the game is over, so there is no move to choose");
  const search::Strength strength = search::read_strength(typed);
  return on_a_copy(state, [&](Loaded& loaded, const game::Match& match, const Stop& stop) {
    search::Resources resources{.threads = threads, .interrupt = &stop};
    if (strength.study > 0 && match.decider() != abi::chance)
      resources.studies = &loaded.studies_for(strength, stop);
    return stop ? std::string() : match.text(search::choose_move(match, strength, seed, resources).move);
  });
}

std::string solve(const State& state, double seconds, std::uint64_t megabytes, std::uint32_t depth,
                  bool every_opening, int threads) {
  return on_a_copy(state, [&](Loaded& loaded, const game::Match& match, const Stop& stop) {
    return json::of(match.description(),
                    solver::solve(match.description(), match.engine(), whole_position(match),
                                  {.seconds = seconds,
                                   .threads = threads,
                                   .bytes = std::min(megabytes << 20, search::spare_memory()),
                                   .depth = depth,
                                   .counts_drawing_limit = loaded.sets_move_limit(),
                                   .values_every_opening = every_opening,
                                   .symmetries = service::proved_symmetries(loaded.program()),
                                   .interrupt = &stop}));
  });
}

std::string playouts(const State& state, std::uint64_t games, std::uint64_t max_moves, std::uint64_t seed,
                     int threads) {
  return on_a_copy(state, [&](Loaded& loaded, const game::Match& match, const Stop& stop) {
    const analysis::Benchmark benchmark{
        .playouts = games, .max_moves = max_moves, .seed = seed, .threads = threads, .interrupt = &stop};
    analysis::warm_up(match, benchmark, false);
    const analysis::Throughput result = analysis::measure_throughput(match, benchmark);
    return json::of(match.description(), result, loaded.program().engines().compile_milliseconds());
  });
}

std::string analyze(const State& state, const std::string& typed, std::uint64_t games,
                    std::uint64_t max_moves, std::uint64_t seed, int threads) {
  const search::Strength strength = search::read_strength(typed);
  return on_a_copy(state, [&](Loaded& loaded, const game::Match& match, const Stop& stop) {
    const auto entrant = [&](const game::Options&) {
      return analysis::Comparison::Entrant{match, loaded.rules().studies(),
                                           service::proved_symmetries(loaded.program()),
                                           loaded.sets_move_limit()};
    };
    const analysis::Comparison comparison(analysis::combinations({}), entrant, {});
    return json::of(comparison.run(
        match.description().about.id, strength,
        {.games = games, .seed = seed, .max_moves = max_moves, .threads = threads, .interrupt = &stop},
        [](double, const std::string&) {}));
  });
}

std::string contest(const State& state, const std::string& challenger, const std::string& defender,
                    std::uint64_t games, std::uint64_t max_moves, std::uint64_t seed, int threads) {
  return on_a_copy(state, [&](Loaded& loaded, const game::Match& match, const Stop& stop) {
    const std::unique_ptr<search::Studies> studies = loaded.rules().studies();
    const analysis::Series series{.games = games,
                                  .seed = seed,
                                  .max_moves = max_moves,
                                  .threads = threads,
                                  .studies = studies.get(),
                                  .interrupt = &stop};
    return json::of(match.description(), analysis::hold_contest(match, search::read_strength(challenger),
                                                                search::read_strength(defender), series));
  });
}

}  // namespace

void bind_analysis(nb::class_<State>& state) {
  state.def("perft", perft)
      .def("best_move", best_move)
      .def("solve", solve)
      .def("playouts", playouts)
      .def("analyze", analyze)
      .def("contest", contest);
}

}  // namespace gamec::python
