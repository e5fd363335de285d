// Puts a run's reports into its folder, and its summary on the terminal.
#pragma once

#include "report/reports.hpp"

namespace qb {

// Returns the exit code.
int publish(const Run& whole, const fs::path& folder, bool with_details);

// The warnings, the document, and the names of the files that were written.
void print_summary(const Findings& findings, Document document, std::vector<std::string> names,
                   const fs::path& folder);

}  // namespace qb
