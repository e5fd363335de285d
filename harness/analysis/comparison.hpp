// Compares two runs, pool by pool.
#pragma once

#include "analysis/results.hpp"

namespace qb {

// The ratio of two cases' times from separate runs. Each time is taken relative to the calibration
// load beside it, and the interval is widened for what that cannot remove.
Estimate calibrated_ratio(std::span<const Sample> after, std::span<const Sample> before,
                          double alpha);

struct Change {
  enum class Verdict {
    kFaster,
    kSlower,
    kSame,
    kCannotTell,
    kBroken,
    kMissing,
    kFixed,
    kNew,
    kUntimed,
    kOtherProblem
  };

  const Result* before = nullptr;  // null: it did not finish in that run
  const Result* after = nullptr;
  Verdict verdict = Verdict::kCannotTell;
  std::optional<Estimate> ratio = {};  // after over before, with the machine's drift taken out
  std::optional<double> instruction_ratio = {};  // which decides, if there is one

  bool fails() const {
    return verdict == Verdict::kSlower || verdict == Verdict::kBroken ||
           verdict == Verdict::kMissing || verdict == Verdict::kOtherProblem;
  }
};

// The shares by which two runs may differ and still be the same.
struct Thresholds {
  double time = 0.05;
  double instructions = time;
};

struct Comparison {
  Comparison(const Run& before, const Run& after, Thresholds thresholds);
  Comparison(const Comparison&) = delete;
  Comparison& operator=(const Comparison&) = delete;

  bool passes() const;

  const Run& old_run;
  const Run& new_run;
  std::vector<Result> old_results, new_results;
  std::vector<Result> old_pools, new_pools;
  std::vector<Change> changes;
  std::size_t matched = 0;
};

}  // namespace qb
