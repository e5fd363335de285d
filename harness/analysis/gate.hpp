// The verdict of `max_ratio` on one case.
#pragma once

#include "analysis/statistics.hpp"

namespace qb {

class Gate {
 public:
  enum class Verdict {
    kTooFewPairs,
    kUndecided,
    kCannotTell,  // and more pairs are not to be tried
    kWithin,
    kSurelySlower,
  };

  // `cases` is how many cases the run gates, since each is a chance of a false alarm.
  Gate(double max_ratio, std::size_t cases);

  Verdict verdict(const Observations& solver, const Observations& baseline) const;

  // On ratios of instructions, which are exact: one, or one for each listed seed.
  Verdict verdict(const std::vector<double>& exact_ratios) const;
  // The ratio behind the verdict. There must be a pair.
  Estimate ratio(const Observations& solver, const Observations& baseline) const;

  static bool needs_more(Verdict verdict) {
    return verdict == Verdict::kTooFewPairs || verdict == Verdict::kUndecided;
  }

 private:
  Verdict verdict_on(const std::optional<Interval>& interval) const;

  double max_ratio_;
  double alpha_;
};

// Whether the case is compared with another under a gate.
bool is_gated(const Benchmark& benchmark, const Case& each);

// The listed seeds of a solver count as one.
std::size_t gated_cases(const Plan& plan);

}  // namespace qb
