#include "analysis/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace qb {
namespace {

// The largest k for which fewer than k heads in `count` tosses have a chance of at most risk / 2.
std::size_t outer_rank(std::size_t count, double risk) {
  // In logarithms, as 2^-count underflows past a thousand samples.
  double log_chance = -static_cast<double>(count) * std::numbers::ln2;
  double tail = 0;
  std::size_t rank = 0;
  while ((tail += std::exp(log_chance)) <= risk / 2) {
    log_chance += std::log(static_cast<double>(count - rank) / static_cast<double>(rank + 1));
    ++rank;
  }
  return rank;
}

}  // namespace

std::optional<double> Estimate::relative_error() const {
  if (!interval) return std::nullopt;
  return (interval->high - interval->low) / 2 / value;
}

Estimate median_of(std::vector<double> values, double risk) {
  std::ranges::sort(values);
  const std::size_t count = values.size();
  Estimate estimate{(values[(count - 1) / 2] + values[count / 2]) / 2};
  if (const std::size_t rank = outer_rank(count, risk); rank > 0) {
    estimate.interval = Interval{values[rank - 1], values[count - rank]};
  }
  return estimate;
}

std::size_t fewest_for_interval(double risk) {
  std::size_t count = 1;
  while (outer_rank(count, risk) == 0) ++count;
  return count;
}

std::vector<double> values_of(std::span<const Sample> samples, double Sample::* member) {
  std::vector<double> values;
  values.reserve(samples.size());
  for (const Sample& sample : samples) values.push_back(sample.*member);
  return values;
}

std::vector<double> paired_ratios(std::span<const Sample> solver,
                                  std::span<const Sample> baseline) {
  std::vector<double> ratios;
  for (const Sample& sample : solver) {
    const auto partner = std::ranges::lower_bound(baseline, sample.round, {}, &Sample::round);
    if (partner != baseline.end() && partner->round == sample.round) {
      ratios.push_back(sample.wall_ns / partner->wall_ns);
    }
  }
  return ratios;
}

}  // namespace qb
