// Runs one call under Valgrind's Callgrind, and reads what that counted.
#pragma once

#include "trial/trial.hpp"

namespace qb {

// Throws a MachineFault if Valgrind is missing. `purpose` is what needs it.
void require_valgrind(std::string_view purpose);

class CallgrindRun {
 public:
  // `seconds` is how long the call takes without Valgrind.
  CallgrindRun(Job job, double seconds, Referee& referee);

  std::optional<Outcome> wrong;  // the answer that it gave
  std::string problem;           // why there are no files, if its answer was not wrong
  std::vector<fs::path> files;   // one for each process, which last as long as this

 private:
  ScratchFolder folder_;
};

struct LineCost {
  std::string_view file, function, object;
  std::uint64_t line = 0, instructions = 0, branch_misses = 0;
};

// Visits the costs that each line has by itself, without those of what it calls.
void for_each_cost(const fs::path& file, const std::function<void(const LineCost&)>& visit);

}  // namespace qb
