// Estimates with confidence intervals. Timings have outliers, so they get order statistics.
#pragma once

#include "model/run.hpp"
#include "util/estimate.hpp"

namespace qb {

// The chance that a reported interval misses the true value.
constexpr double kDefaultAlpha = 0.05;

// The median of at least one value, with the sign test's interval: the narrowest pair of order
// statistics that misses the true median with a chance of at most `alpha`.
Estimate median_of(std::vector<double> values, double alpha = kDefaultAlpha);

// The mean of at least two positive values, with Student's interval.
Estimate mean_of(const std::vector<double>& values);

// How many times as large `later` is than `earlier`, where both are positive and were sampled
// apart: the median of all their ratios (Hodges-Lehmann), with the rank-sum test's interval.
Estimate unpaired_ratio(const std::vector<double>& later, const std::vector<double>& earlier,
                        double alpha);

// With too few values for an interval, only a gap that noise does not reach is a difference: every
// one of `values` is over twice `factor` times the median of `others`.
bool is_far_larger(const std::vector<double>& values, const std::vector<double>& others,
                   double factor = 1);

// The fewest values that give an interval at this alpha.
std::size_t min_samples_for_interval(double alpha = kDefaultAlpha);

std::vector<double> values_of(std::span<const Sample> samples, double Sample::* member);

// The time of `solver` over that of `baseline`, for each round in which both were sampled. Drift
// in the machine's speed cancels within a round.
std::vector<double> paired_ratios(std::span<const Sample> solver, std::span<const Sample> baseline);

// From the surest to the least sure.
enum class Relation { kFaster, kSlower, kTied, kUnclear };

struct TimeRatio : Estimate {
  Relation relation = Relation::kUnclear;
};

// The time of `solver` over that of `other`, and the one answer to which of them is faster. A ratio
// whose interval includes 1 is a tie, unless the interval also allows a factor of 2. With too few
// pairs for an interval, the slower one must lose every round, and be far larger.
TimeRatio compare_times(std::span<const Sample> solver, std::span<const Sample> other);

}  // namespace qb
