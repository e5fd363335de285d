// Keeps the results of students whose work is not in the folder that is graded now.
// They travel in the journal's header, so that no kill can part them from the class.
#pragma once

#include "grade/roster.hpp"
#include "model/run.hpp"

namespace qb {

// Those who have been graded in a run, whichever release made it.
Roster students_of(const Plan& plan);

// Adds those of `earlier` who are not in `present`, or whose work there cannot be graded, as
// absent.
Roster with_absent(Roster present, const Roster& earlier);

// Puts the results that the plan's absent students have in `earlier` into the plan.
void attach_absent_results(const Run& earlier, Plan& plan);

// The run with the cases of its absent students among the others.
Run whole_class(const Run& run);

}  // namespace qb
