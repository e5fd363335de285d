// Everything that can be concluded from a run.
#pragma once

#include "analysis/grid.hpp"
#include "analysis/score.hpp"

namespace qb {

struct Findings {
  explicit Findings(const Run& analysed);
  Findings(const Findings&) = delete;
  Findings& operator=(const Findings&) = delete;

  // 0, 1 for a failure, 2 for an unreadable answer, or 125 for a gate that cannot tell.
  int exit_code() const;

  const Run& run;
  std::vector<Result> results;
  std::vector<Result> pools;
  std::vector<Grid> grids;
  std::vector<Score> scores;
  std::vector<const Result*> failures;  // those with a fault
};

}  // namespace qb
