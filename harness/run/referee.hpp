#pragma once

#include <map>
#include <string>

#include "model/problem.hpp"
#include "model/solver_info.hpp"

namespace qb {

// Knows the truth about one board, and asks a trusted built-in solver where nothing else tells.
class Referee {
 public:
  // A trusted solver is stopped after `patience` seconds.
  explicit Referee(Problem board, const Truth& published = {}, double patience = 2);

  const Truth& known() const { return known_; }

  // What is known, with the word of a trusted solver other than `under_test`, if one is quick.
  Truth consult(const SolverInfo& under_test);

  // A board that has been checked is its own proof, whatever was published.
  void note_solution() { known_ = {.solvable = true}; }

 private:
  Truth ask(const std::string& name) const;

  Problem board_;
  double patience_;
  Truth known_;
  std::map<std::string, Truth> opinions_;
};

}  // namespace qb
