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

// The same for values without noise, so that a single one is its own interval.
Estimate median_of_exact(const std::vector<double>& values, double alpha);

// How many standard errors reach to each end of an interval, by Student's distribution.
double student_factor(std::size_t degrees_of_freedom);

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

// What a time is estimated from, and what two solvers are compared on.
struct Observations {
  struct Time {
    std::uint64_t round = 0;
    double ns = 0;  // infinite for a seed that failed
  };

  Observations() = default;
  explicit Observations(std::span<const Sample> samples, std::span<const FailedSeed> failed = {});

  // One for each listed seed, or else every time.
  std::vector<double> values() const;
  bool are_of_listed_seeds() const { return lists.size() > 1; }

  std::vector<std::vector<Time>> lists;  // each by round; several if the user listed seeds
  bool vary_with_the_seed = false;
};

// Two seeds that failed are level.
inline double ratio_of(double time, double other) { return time == other ? 1 : time / other; }

// The time of `solver` over that of `baseline`, for each round in which both were sampled, or for
// each listed seed. Drift in the machine's speed cancels within a round.
std::vector<double> paired_ratios(const Observations& solver, const Observations& baseline);

// From the surest to the least sure.
enum class Relation { kFaster, kSlower, kTied, kUnclear };

struct TimeRatio : Estimate {
  Relation relation = Relation::kUnclear;
};

// The time of `solver` over that of `other`, and the one answer to which of them is faster. `alpha`
// is this comparison's share of the risk of a false difference. With too few pairs for an interval
// at that alpha, the slower one must lose every pair, and by far. A ratio whose interval includes 1
// is a tie, unless the interval also allows a factor of 2.
TimeRatio compare_times(const Observations& solver, const Observations& other,
                        double alpha = kDefaultAlpha);

}  // namespace qb
