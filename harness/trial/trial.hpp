// Runs jobs, and judges their answers.
#pragma once

#include <map>

#include "exec/executor.hpp"

namespace qb {

struct Trial {
  Outcome outcome;
  Sample sample = {};  // has a time only if the outcome's status is timed
};

// Judges the answers for one board. It knows the right one, or asks a trusted built-in solver.
class Referee {
 public:
  // A trusted solver is stopped after `timeout` seconds.
  Referee(Executor& executor, Problem board, const ExpectedAnswer& published = {},
          double timeout = 2);

  // Has the job done, and judges every answer that it gave.
  Trial run(const Job& job);

  const ExpectedAnswer& known() const { return known_; }
  // Asks the trusted solvers, but never `under_test`. Returns known() if none answers in time.
  ExpectedAnswer consult(const Solver& under_test);
  // A valid board proves that there is a solution, whatever the answers file says.
  void note_solution() { known_ = {.solvable = true}; }

 private:
  ExpectedAnswer ask(const std::string& name) const;

  Executor& executor_;
  Problem board_;
  double timeout_;
  ExpectedAnswer known_;
  std::map<std::string, ExpectedAnswer> answers_;
};

// The job on the empty board of another size.
Trial trial_at(std::uint32_t n, Job job, Executor& executor);

// Adds what a later trial of the same case showed.
void merge_outcome(Outcome& so_far, const Outcome& later);

}  // namespace qb
