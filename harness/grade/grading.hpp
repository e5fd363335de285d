// Composes the engine for a class: what is wrong with one student's work stops nobody else, and
// unchanged work does not run again.
#pragma once

#include <set>

#include "bench/preparation.hpp"
#include "grade/roster.hpp"

namespace qb {

class Grading {
 public:
  // The config's entrants are the programs of the roster's students, under their names.
  Grading(Executor& executor, const Config& config, Roster roster);

  // `earlier` is the run that is resumed, or null.
  void prepare(const Run* earlier, const std::vector<Status>& retry, std::size_t at_once);
  // With `own_tasks`, the one benchmark is split by the task that each program does.
  Plan plan(bool own_tasks) const;

  Solvers solvers;
  std::set<std::string> missing_compilers;  // for which students are not graded

 private:
  void leave_ungraded(const std::string& name, const std::string& why);

  const Config& config_;
  Roster roster_;
  std::vector<Lineup> lineups_;
};

}  // namespace qb
