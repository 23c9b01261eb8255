#include "search/study.h"

#include <algorithm>
#include <bit>
#include <charconv>
#include <cmath>

#include "search/guide.h"

namespace gamec::search {
namespace {

constexpr std::string_view study_heading = "gamec study 1\n";

std::vector<float> prior_means(const Features& features) {
  std::vector<float> means(features.priors.size());
  std::ranges::transform(features.priors, means.begin(), &Features::Belief::mean);
  return means;
}

// Of the numbers, and of all that gives them their meaning.
std::uint64_t seal_of(const Study& study, const std::vector<std::uint64_t>& numbers) {
  std::uint64_t seal = 0;
  const auto add = [&](std::uint64_t word) { seal = game::scrambled(seal + word + 1); };
  for (const int tie : study.features.ties) add(tie);
  for (const Features::Belief& prior : study.features.priors) add(std::bit_cast<std::uint64_t>(prior));
  add(study.policy ? study.policy->weights().size() : 0);
  for (const std::uint64_t number : numbers) add(number);
  return seal;
}

}  // namespace

Study::Study(const game::Cursor& start, double seconds)
    : features(start.description(), find_traits(start, seconds)),
      evaluation(start.description(), features, prior_means(features)) {
  if (!traits().places || !traits().is_zero_sum || traits().has_chance || traits().has_stakes) return;
  policy.emplace(start.description(), traits());
  policy->habits = Guide(*policy).find_habits(start);
}

// Numbers in hexadecimal, each on a line: five facts, the bits of the weights, and the seal.
std::string Study::text() const {
  std::vector<std::uint64_t> numbers{static_cast<std::uint64_t>(method), effort, games, playoff_games,
                                     playoff_halves};
  for (const float weight : evaluation.weights()) numbers.push_back(std::bit_cast<std::uint32_t>(weight));
  for (std::size_t index = 0; policy && index < policy->weights().size(); ++index)
    numbers.push_back(std::bit_cast<std::uint32_t>(policy->weights()[index]));
  numbers.push_back(seal_of(*this, numbers));
  std::string text(study_heading);
  for (const std::uint64_t number : numbers) {
    std::array<char, 16> digits{};
    text.append(digits.data(), std::to_chars(digits.data(), digits.data() + digits.size(), number, 16).ptr);
    text += '\n';
  }
  return text;
}

bool Study::read(std::string_view text) {
  constexpr std::size_t facts = 5;
  if (!text.starts_with(study_heading)) return false;
  std::vector<std::uint64_t> numbers;
  const char* const end = text.data() + text.size();
  for (const char* at = text.data() + study_heading.size(); at != end; ++at) {
    const std::from_chars_result read = std::from_chars(at, end, numbers.emplace_back(), 16);
    if (at = read.ptr; read.ec != std::errc() || at == end) return false;
  }
  const auto judging = std::ssize(evaluation.weights());
  if (numbers.size() != facts + judging + (policy ? policy->weights().size() : 0) + 1) return false;
  const std::uint64_t seal = numbers.back();
  numbers.pop_back();
  std::vector<float> weights;
  for (std::size_t index = facts; index < numbers.size(); ++index)
    weights.push_back(std::bit_cast<float>(static_cast<std::uint32_t>(numbers[index])));
  if (seal != seal_of(*this, numbers) || numbers[0] > static_cast<std::uint64_t>(Method::plain_tree) ||
      !std::ranges::all_of(weights, [](float weight) { return std::abs(weight) < 1e9F; }))
    return false;
  method = static_cast<Method>(numbers[0]);
  effort = numbers[1];
  games = numbers[2];
  playoff_games = numbers[3];
  playoff_halves = numbers[4];
  evaluation.set_weights({weights.begin(), weights.begin() + judging});
  if (policy) policy->set_weights({weights.begin() + judging, weights.end()});
  return true;
}

}  // namespace gamec::search
