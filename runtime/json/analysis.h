// What `analyze`, `match`, `bench` and `solve` find, each as one line of JSON.
#pragma once

#include <string>

#include "analysis/comparison.h"
#include "analysis/contest.h"
#include "analysis/throughput.h"
#include "search/insight.h"
#include "solver/solver.h"

namespace gamec::json {

std::string of(const analysis::Findings& findings);
std::string of(const search::Insight& insight, std::uint64_t seed, bool is_kept);
std::string of(const abi::Description& description, const analysis::Contest& contest);
std::string of(const abi::Description& description, const analysis::Throughput& throughput,
               double compile_milliseconds);
std::string of(const abi::Description& description, const solver::Solution& solution);
// Of a sweep in which each variant has only its solution.
std::string of_solutions(const analysis::Findings& findings);

}  // namespace gamec::json
