#include "search/features.h"

#include <algorithm>

#include "search/tuples.h"

namespace gamec::search {
namespace {

constexpr std::size_t most_channels = 24;
constexpr std::size_t most_numbers = 128;
constexpr std::int64_t most_values = 128;
constexpr int most_levels = 24;

Channel with_sets(Channel channel) {
  for (const std::vector<int>* sets : {&channel.owners, &channel.kinds, &channel.planes})
    channel.sets.insert(channel.sets.end(), sets->begin(), sets->end());
  return channel;
}

std::vector<Channel> channels_of(const abi::Description& description) {
  const abi::Schema& schema = description.schema;
  std::vector<Channel> channels{with_sets({.owners = schema.owners, .kinds = schema.kinds})};
  for (const abi::Slot& slot : schema.declared()) {
    if (!slot.is_sets() || slot.planes == 0) continue;
    for (int copy = 0; copy < slot.copies && channels.size() < most_channels; ++copy) {
      Channel channel{.is_logarithmic = slot.planes > 8};
      if (slot.has(abi::Axis::cell) && !description.one_side) channel.owners = schema.owners;
      for (int plane = 0; plane < slot.planes; ++plane) channel.planes.push_back(slot.offset(copy, plane));
      const std::int64_t greatest = channel.is_logarithmic ? slot.planes : slot.maximum - slot.minimum;
      channel.levels = static_cast<int>(std::min<std::int64_t>(greatest + 1, most_levels));
      channels.push_back(with_sets(std::move(channel)));
    }
  }
  return channels;
}

}  // namespace

Features::Features(const abi::Description& description, Traits found)
    : traits(std::move(found)),
      views(traits.sides),
      channels(channels_of(description)),
      stage_offset(description.schema.stage),
      usual_logarithms(static_cast<float>(2 * std::log1p(traits.branching))),
      per_move(static_cast<float>(1 / (traits.branching + 1))) {
  for (std::size_t moves = 0; moves < logarithms.size(); ++moves)
    logarithms[moves] = static_cast<float>(std::log1p(moves));
  add_tuples(description, *this);
  add_numbers(description.schema);
  if (traits.lead_scale != 0) lead = add_weights(1, {0.3F, 0.1F});
  if (!traits.mobility_matters) return;
  mobility = static_cast<int>(priors.size());
  for (std::size_t stage = 0; stage < description.stages.size(); ++stage) {
    for (const float mean : {0.15F, 0.0F, 0.2F}) add_weights(1, {stage == 0 ? mean : 0, 0.02F});
  }
}

int Features::add_weights(int count, Belief prior) {
  priors.insert(priors.end(), count, prior);
  return static_cast<int>(priors.size()) - count;
}

void Features::add_numbers(const abi::Schema& schema) {
  for (const abi::Stored& stored : schema.stored()) {
    const bool is_declared = stored.role == abi::Role::declared;
    if (stored.is_set || abi::is_counter(stored.role) ||
        std::ranges::count(traits.clocks, stored.offset) > 0 ||
        (is_declared && numbers.size() >= most_numbers))
      continue;
    const Traits::Spread& spread = traits.words[stored.offset];
    Number number{.offset = stored.offset,
                  .minimum = stored.minimum,
                  .mean = static_cast<float>(spread.mean),
                  .scale = static_cast<float>(1 / spread.deviation)};
    if (stored.maximum - stored.minimum < most_values) {
      number.values = static_cast<int>(stored.maximum - stored.minimum) + 1;
      number.first = add_weights(number.values * views, {0, is_declared ? 0.01F : 0.1F});
    }
    if (is_declared) number.slope = add_weights(traits.is_zero_sum ? 1 : views, {0, 0.05F});
    numbers.push_back(number);
  }
}

}  // namespace gamec::search
