// Runs one job, and judges its answers.
#pragma once

#include "exec/job.hpp"

namespace qb {

// Knows the right answer for one board, or asks a trusted built-in solver for it.
class ReferenceOracle {
 public:
  // A trusted solver is stopped after `timeout` seconds.
  explicit ReferenceOracle(Problem board, const ExpectedAnswer& published = {}, double timeout = 2);

  const ExpectedAnswer& known() const { return known_; }

  // Asks the trusted solvers, but never `under_test`. Returns known() if none answers in time.
  ExpectedAnswer consult(const Solver& under_test);

  // A valid board proves that there is a solution, whatever the answers file says.
  void note_solution() { known_ = {.solvable = true}; }

 private:
  ExpectedAnswer ask(const std::string& name) const;

  Problem board_;
  double timeout_;
  ExpectedAnswer known_;
  std::map<std::string, ExpectedAnswer> answers_;
};

struct Trial {
  Outcome outcome;
  Sample sample;       // has a time only if the outcome's status is timed
  double seconds = 0;  // that the job took, without any pause
};

// Has a worker do the job, and judges every answer that it gave.
Trial run_trial(const Job& job, ReferenceOracle& oracle);

// Adds what a later trial of the same case showed.
void merge_outcome(Outcome& so_far, const Outcome& later);

}  // namespace qb
