// Compares two runs, case by case.
#pragma once

#include <string>
#include <vector>

#include "analysis/results.hpp"

namespace qb {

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

  bool fails() const {
    return verdict == Verdict::kSlower || verdict == Verdict::kBroken ||
           verdict == Verdict::kMissing || verdict == Verdict::kOtherProblem;
  }
};

std::string name_of(Change::Verdict verdict);

struct Comparison {
  // `threshold` is the share by which times may differ and still be the same.
  Comparison(const Run& old_run, const Run& new_run, double threshold);
  Comparison(const Comparison&) = delete;
  Comparison& operator=(const Comparison&) = delete;

  bool passes() const;

  std::vector<Result> old_results, new_results;
  std::vector<Change> changes;
  std::size_t matched = 0;
  std::vector<std::string> warnings;
};

}  // namespace qb
