// What each solver passed.
#pragma once

#include "analysis/results.hpp"

namespace qb {

// The first of these that did not pass, or null. One that went wrong says more than an earlier one
// that was not tried or not checked.
const Result* first_failure_in(std::span<const Result* const> results);

struct Score {
  std::string label;
  std::vector<const Result*> results = {};
  std::size_t passed = 0;
  std::size_t unfinished = 0;
  std::map<Status, std::size_t> left_out = {};  // skipped or unsupported
  std::size_t cases = 0;                        // all the others
  const Result* first_failure = nullptr;        // among those
  const Result* unreadable = nullptr;           // the first
};

// One for each label.
std::vector<Score> scores_of(const std::vector<Result>& results);

}  // namespace qb
