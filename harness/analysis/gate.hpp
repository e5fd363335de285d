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

  Verdict verdict(std::span<const Sample> solver, std::span<const Sample> baseline) const;

  // The ratio behind the verdict. There must be a pair.
  Estimate ratio(std::span<const Sample> solver, std::span<const Sample> baseline) const;

  static bool needs_more(Verdict verdict) {
    return verdict == Verdict::kTooFewPairs || verdict == Verdict::kUndecided;
  }

 private:
  double max_ratio_;
  double alpha_;
};

// Whether the case is compared with another under a gate.
bool is_gated(const Benchmark& benchmark, const Case& each);

std::size_t gated_cases(const Plan& plan);

}  // namespace qb
