// All that the rest of the program takes from grading.
#pragma once

#include "cli/command.hpp"
#include "config/keys.hpp"

namespace qb {

Command grade_command();

// The keys of a config, with those that only an assignment has.
const Form& config_with_grading_keys();

// What the teacher's grading would say of each solver of the run. Returns the exit code.
int print_marks(const Run& run);

// A Publisher that also writes the marks, if the run is that of a class.
int publish_with_any_marks(const Run& run, const fs::path& folder, bool with_details);

}  // namespace qb
