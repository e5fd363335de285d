// What a reader must know before trusting the figures of a run.
#pragma once

#include <set>

#include "analysis/findings.hpp"

namespace qb {

// The share of the machine that other programs used, if it was large.
std::optional<double> heavy_load_in(const Run& run);

struct Concerns {
  explicit Concerns(const Findings& findings);

  std::optional<double> heavy_load;  // if noise could change a conclusion
  std::vector<const Result*> noisy;  // behind a conclusion that noise could overturn
  std::vector<const Result*> undecided_gates;
  std::vector<const Result*> uncounted;  // whose instructions were to be counted
  std::set<std::string> used_more_cores;
  std::vector<const Score*> never_run;
  std::vector<const Benchmark*> without_ratios;  // since their baselines have no ranked time
  bool has_an_empty_gate = false;
};

}  // namespace qb
