// What `qbench check` makes of one solver's results on one task.
#pragma once

#include "analysis/results.hpp"

namespace qb {

struct CheckVerdict {
  // `sizes_are_given` says that the user chose the sizes, so that the solver must answer them all.
  CheckVerdict(std::span<const Result> results, bool sizes_are_given);

  std::vector<std::uint64_t> passed;
  std::vector<std::uint64_t> failed;
  std::size_t boards_passed = 0;           // with placed queens
  const Result* counterexample = nullptr;  // on the smallest board that shows one
  const Result* slow = nullptr;            // the last that was tried, if its time ended the check
  std::vector<const Result*> unchecked;
};

}  // namespace qb
