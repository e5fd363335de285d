#include "analysis/statistics.hpp"

#include <algorithm>
#include <cmath>
#include <functional>
#include <numbers>
#include <numeric>

namespace qb {
namespace {

// The largest k for which fewer than k heads in `count` tosses have a chance of at most alpha / 2.
std::size_t outer_rank(std::size_t count, double alpha) {
  double log_chance = -std::numbers::ln2 * static_cast<double>(count);  // of just `heads` heads
  double at_most = 0;
  for (std::size_t heads = 0;; ++heads) {
    at_most += std::exp(log_chance);
    if (at_most > alpha / 2) return heads;
    log_chance += std::log(static_cast<double>(count - heads) / static_cast<double>(heads + 1));
  }
}

// Where a function that falls from 0 on reaches `chance`, by bisection.
double critical_value(double chance, const std::function<double(double)>& chance_beyond) {
  double low = 0;
  double high = 1e6;
  for (int step = 0; step < 60; ++step) {
    const double middle = (low + high) / 2;
    (chance_beyond(middle) > chance ? low : high) = middle;
  }
  return high;
}

double normal_tails(double z) { return std::erfc(z / std::numbers::sqrt2); }

// Abramowitz and Stegun, 26.7.3 and 26.7.4.
double student_tails(double t, std::size_t degrees) {
  const double angle = std::atan(t / std::sqrt(static_cast<double>(degrees)));
  const bool is_odd = degrees % 2 == 1;
  double sum = 0;
  double term = is_odd ? std::cos(angle) : 1;
  for (std::size_t power = degrees % 2; power + 2 <= degrees; power += 2) {
    sum += term;
    term *= std::pow(std::cos(angle), 2) * static_cast<double>(power + 1) /
            static_cast<double>(power + 2);
  }
  return 1 -
         (is_odd ? 2 / std::numbers::pi * (angle + std::sin(angle) * sum) : std::sin(angle) * sum);
}

// Evenly spaced values, few enough for all their pairs to be listed.
std::vector<double> thinned(const std::vector<double>& values) {
  constexpr std::size_t kMaxItems = 200;
  std::vector<double> kept(std::min(values.size(), kMaxItems));
  for (std::size_t index = 0; index < kept.size(); ++index)
    kept[index] = values[index * values.size() / kept.size()];
  return kept;
}

}  // namespace

Estimate median_of(std::vector<double> values, double alpha) {
  std::ranges::sort(values);
  const std::size_t count = values.size();
  Estimate estimate{(values[(count - 1) / 2] + values[count / 2]) / 2};
  if (const std::size_t rank = outer_rank(count, alpha); rank > 0) {
    estimate.interval = Interval{values[rank - 1], values[count - rank]};
  }
  return estimate;
}

Estimate mean_of(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double variance = 0;
  for (const double value : values) variance += (value - mean) * (value - mean) / (count - 1);
  const double error =
      critical_value(kDefaultAlpha, [&](double t) { return student_tails(t, values.size() - 1); }) *
      std::sqrt(variance / count);
  return {mean, Interval{std::max(mean - error, 0.0), mean + error}};
}

Estimate unpaired_ratio(const std::vector<double>& later, const std::vector<double>& earlier,
                        double alpha) {
  const std::vector<double> tops = thinned(later);
  const std::vector<double> bottoms = thinned(earlier);
  std::vector<double> ratios;
  for (const double top : tops) {
    for (const double bottom : bottoms) ratios.push_back(top / bottom);
  }
  std::ranges::sort(ratios);
  Estimate estimate{(ratios[(ratios.size() - 1) / 2] + ratios[ratios.size() / 2]) / 2};
  // The normal approximation, whose far tails are heavier than the true ones, and so safe.
  const auto pairs = static_cast<double>(ratios.size());
  const double spread =
      std::sqrt(pairs * static_cast<double>(tops.size() + bottoms.size() + 1) / 12);
  const double rank = std::floor(pairs / 2 + 0.5 - spread * critical_value(alpha, normal_tails));
  if (rank >= 1) {
    estimate.interval = Interval{ratios[static_cast<std::size_t>(rank - 1)],
                                 ratios[static_cast<std::size_t>(pairs - rank)]};
  }
  return estimate;
}

bool is_far_larger(const std::vector<double>& values, const std::vector<double>& others,
                   double factor) {
  return std::ranges::min(values) > 2 * factor * median_of(others).value;
}

std::size_t min_samples_for_interval(double alpha) {
  return static_cast<std::size_t>(std::ceil(std::log2(2 / alpha)));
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

TimeRatio compare_times(std::span<const Sample> solver, std::span<const Sample> other) {
  const std::vector<double> times = values_of(solver, &Sample::wall_ns);
  const std::vector<double> others = values_of(other, &Sample::wall_ns);
  std::vector<double> ratios = paired_ratios(solver, other);
  if (ratios.empty()) ratios.push_back(median_of(times).value / median_of(others).value);
  const Estimate ratio = median_of(ratios);
  const auto [low, high] =
      ratio.interval.value_or(Interval{std::ranges::min(ratios), std::ranges::max(ratios)});
  if (low > 1 && (ratio.interval || is_far_larger(times, others)))
    return {ratio, Relation::kSlower};
  if (high < 1 && (ratio.interval || is_far_larger(others, times)))
    return {ratio, Relation::kFaster};
  return {ratio, ratio.interval && low > 0.5 && high < 2 ? Relation::kTied : Relation::kUnclear};
}

}  // namespace qb
