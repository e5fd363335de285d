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

// Two copies of one program can differ by this much, as where their pages lie in memory.
constexpr double kLeastFactor = 1.005;

using Times = std::vector<Observations::Time>;

std::vector<double> values_in(const Times& times) {
  std::vector<double> values;
  values.reserve(times.size());
  for (const Observations::Time& each : times) values.push_back(each.ns);
  return values;
}

std::vector<double> ratios_by_round(const Times& solver, const Times& baseline) {
  std::vector<double> ratios;
  for (const auto& [round, ns] : solver) {
    const auto partner = std::ranges::lower_bound(baseline, round, {}, &Observations::Time::round);
    if (partner != baseline.end() && partner->round == round)
      ratios.push_back(ratio_of(ns, partner->ns));
  }
  return ratios;
}

// For pairs that are too few for an interval. Noise seldom doubles a time, but luck often does.
bool loses_by_far(const Observations& solver, const Observations& other,
                  const std::vector<double>& ratios) {
  const bool has_a_margin = ratios.size() >= min_samples_for_interval();
  if (std::ranges::min(ratios) <= 1) return false;
  if (solver.vary_with_the_seed || other.vary_with_the_seed)
    return has_a_margin && is_far_larger(solver.values(), {std::ranges::max(other.values())});
  return (has_a_margin && is_far_larger(ratios, {1})) ||
         is_far_larger(solver.values(), other.values());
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

Estimate median_of_exact(const std::vector<double>& values, double alpha) {
  return values.size() == 1 ? Estimate{values[0], Interval{values[0], values[0]}}
                            : median_of(values, alpha);
}

double student_factor(std::size_t degrees_of_freedom) {
  return critical_value(kDefaultAlpha,
                        [&](double t) { return student_tails(t, degrees_of_freedom); });
}

Estimate mean_of(const std::vector<double>& values) {
  const auto count = static_cast<double>(values.size());
  const double mean = std::accumulate(values.begin(), values.end(), 0.0) / count;
  double variance = 0;
  for (const double value : values) variance += (value - mean) * (value - mean) / (count - 1);
  const double error = student_factor(values.size() - 1) * std::sqrt(variance / count);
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

Observations::Observations(std::span<const Sample> samples, std::span<const FailedSeed> failed)
    : lists(1) {
  for (const Sample& sample : samples) lists[0].push_back({sample.round, sample.wall_ns});
  for (const FailedSeed& seed : failed) lists[0].push_back({seed.round, INFINITY});
  if (!failed.empty()) std::ranges::sort(lists[0], {}, &Time::round);
}

std::vector<double> Observations::values() const {
  if (!are_of_listed_seeds()) return values_in(lists[0]);
  std::vector<double> medians;
  medians.reserve(lists.size());
  for (const Times& seed : lists) medians.push_back(median_of(values_in(seed)).value);
  return medians;
}

std::vector<double> paired_ratios(const Observations& solver, const Observations& baseline) {
  const std::size_t seeds = std::max(solver.lists.size(), baseline.lists.size());
  if (seeds == 1) return ratios_by_round(solver.lists[0], baseline.lists[0]);
  std::vector<double> ratios;
  for (std::size_t seed = 0; seed < seeds; ++seed) {
    // A solver without seeds meets each of the other's.
    const Times& own = solver.lists[seed % solver.lists.size()];
    const Times& others = baseline.lists[seed % baseline.lists.size()];
    const std::vector<double> pairs = ratios_by_round(own, others);
    ratios.push_back(pairs.empty() ? ratio_of(median_of(values_in(own)).value,
                                              median_of(values_in(others)).value)
                                   : median_of(pairs).value);
  }
  return ratios;
}

TimeRatio compare_times(const Observations& solver, const Observations& other, double alpha) {
  std::vector<double> ratios = paired_ratios(solver, other);
  // Failed seeds can fill half of the pairs, and leave them no median.
  if (ratios.empty() || !std::isnormal(median_of(ratios).value))
    ratios = {median_of(solver.values()).value / median_of(other.values()).value};
  Estimate ratio = median_of(ratios, alpha);
  if (ratio.interval) {
    if (ratio.interval->low > kLeastFactor) return {ratio, Relation::kSlower};
    if (ratio.interval->high < 1 / kLeastFactor) return {ratio, Relation::kFaster};
  } else {
    if (ratios.size() >= min_samples_for_interval())
      ratio.interval = {std::ranges::min(ratios), std::ranges::max(ratios)};
    if (loses_by_far(solver, other, ratios)) return {ratio, Relation::kSlower};
    for (double& each : ratios) each = 1 / each;
    if (loses_by_far(other, solver, ratios)) return {ratio, Relation::kFaster};
  }
  const auto [low, high] = ratio.interval.value_or(Interval());
  return {ratio, low > 0.5 && low <= kLeastFactor && high >= 1 / kLeastFactor && high < 2
                     ? Relation::kTied
                     : Relation::kUnclear};
}

}  // namespace qb
