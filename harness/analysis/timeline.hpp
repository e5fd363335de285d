// Follows each case through a series of runs.
#pragma once

#include "analysis/comparison.hpp"

namespace qb {

struct Moment {
  std::size_t run = 0;
  const Result* result = nullptr;
  const Change* change = nullptr;  // from the moment before, if `compare` calls it a change
};

struct Timeline {
  Timeline(std::span<const Run> all, Thresholds thresholds);

  std::span<const Run> runs;
  std::vector<std::vector<Moment>> cases;  // those that at least two runs finished

 private:
  std::vector<std::vector<Result>> results_, pools_;
  std::map<std::pair<std::size_t, std::size_t>, Comparison> comparisons_;
};

}  // namespace qb
