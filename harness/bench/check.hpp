// Tests one solver for correctness alone, on rising sizes, until it fails or gets slow.
#pragma once

#include "model/run.hpp"
#include "model/solver.hpp"

namespace qb {

struct CheckRequest {
  Solver solver;
  Problem problem;  // all but its size
  Settings settings;
  std::vector<std::uint64_t> sizes;  // empty: as far as the solver is quick
  bool only = false;                 // without the sizes that are otherwise always checked
};

struct Counterexample {
  Problem problem;
  Outcome outcome;
};

struct CheckResult {
  std::vector<std::uint32_t> passed;
  std::size_t boards_passed = 0;  // with placed queens
  std::vector<std::string> notes;
  std::vector<std::string> warnings;
  std::optional<Counterexample> counterexample;  // on the smallest board that shows one

  bool has_evidence = false;  // false below N = 4, where there is nothing to search
  bool passes() const { return !counterexample && has_evidence; }
};

CheckResult run_check(const CheckRequest& request);

// The best hint for a failure, from a few more calls on small boards.
std::string hint_for(const CheckRequest& request, Counterexample counterexample);

}  // namespace qb
