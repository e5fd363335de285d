// Counts a call's instructions with Valgrind's Callgrind.
#pragma once

#include "trial/trial.hpp"

namespace qb {

struct CountedTrial {
  InstructionCount count;
  std::optional<Outcome> wrong = {};  // an answer that it gave meanwhile
};

// Counts twice, to see whether the count repeats. `seconds` is how long a call takes without
// Valgrind.
CountedTrial count_instructions(const Job& job, double seconds, Referee& referee);

}  // namespace qb
