#include "protocol/thinker.h"

#include <algorithm>

#include "game/chance.h"
#include "game/error.h"

namespace gamec::protocol {
namespace {

// The strength, after those with shorter studies that can stand in for it meanwhile.
std::vector<search::Strength> steps_to(const search::Strength& strength) {
  std::vector<search::Strength> steps;
  for (const char* name : {"casual", "normal"}) {
    if (search::Strength step = search::read_strength(name); step.study < strength.study)
      steps.push_back(std::move(step));
  }
  steps.push_back(strength);
  return steps;
}

}  // namespace

void require_fit(const abi::Description& description, const std::string& protocol) {
  const char* misfit = description.players.size() != 2 || description.one_side ? "is not for two opponents"
                       : description.has_secrets                               ? "has secrets"
                       : game::has_chance(description)                         ? "has chance"
                                                                               : nullptr;
  if (misfit != nullptr)
    throw game::Error(description.about.id + " " + misfit + ", which " + protocol +
                      " has no words for; `play --json` serves any game");
}

double share_of_clock(double seconds_left, double increment, std::int64_t moves_to_go) {
  constexpr double most_of_it = 0.8;
  constexpr double margin = 0.03;
  const double share =
      (seconds_left / static_cast<double>(std::max<std::int64_t>(moves_to_go, 1))) + (most_of_it * increment);
  return std::max(std::min(share, (most_of_it * seconds_left) - margin), 0.001);
}

search::Strength strength_for(const Settings& settings, bool is_limited_otherwise) {
  return settings.strength.value_or(
      search::read_strength(is_limited_otherwise ? "3600s" : search::usual_strength));
}

Thinker::Thinker(session::Rules compiled)
    : rules(std::move(compiled)),
      studies_(rules.studies ? rules.studies()
                             : std::make_unique<search::Studies>(*rules.description, rules.engine)) {}

void Thinker::pause() {
  pauses_ = true;
  if (student_.joinable()) student_.join();
  pauses_ = false;
}

void Thinker::get_ready(const search::Strength& strength) {
  pause();
  studies_->prepare(steps_to(strength).front());
}

void Thinker::study_meanwhile(const search::Strength& strength) {
  pause();
  if (strength.study == 0 || studies_->of(strength) != nullptr) return;
  student_ = std::thread([this, strength] {
    try {
      for (const search::Strength& step : steps_to(strength)) {
        // The whole study may have been kept from an earlier run.
        if (pauses_ || !studies_->prepare(step, &pauses_) || pauses_ ||
            studies_->prepare(strength, &pauses_, 0))
          return;
      }
    } catch (const std::exception&) {
      return;  // a search will meet the same fault, and can tell it
    }
  });
}

search::Choice Thinker::think(const game::Match& match, search::Strength strength, const Settings& settings,
                              bool hurries, const std::atomic<bool>& stop) {
  pause();
  const std::vector<search::Strength> steps = steps_to(strength);
  const auto is_studied = [&](const search::Strength& step) { return studies_->of(step) != nullptr; };
  if (match.moves().size() > 1 && (!hurries || std::ranges::none_of(steps, is_studied)))
    studies_->prepare(hurries ? steps.front() : strength, &stop);
  for (const search::Strength& step : steps) {
    if (is_studied(step)) strength.study = step.study;
  }
  return search::choose_move(
      match, strength, settings.seed + match.past().size(),
      {.threads = settings.threads, .bytes = settings.bytes, .interrupt = &stop, .studies = studies_.get()});
}

}  // namespace gamec::protocol
