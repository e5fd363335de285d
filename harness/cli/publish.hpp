// Puts a run's reports into its folder, and its summary on the terminal.
#pragma once

#include "report/reports.hpp"

namespace qb {

// In place of a folder.
constexpr const char* kStandardOutput = "-";

// Throws a UserError unless there is just one, as standard output needs.
void require_one_format(const std::vector<std::string>& formats);

// Prints it in the one format of its plan, without the charts that would be files of their own.
// Returns the exit code.
int print_report(Report report);

// Returns the exit code.
int publish(const Run& whole, const fs::path& folder, bool with_details);

// Adds nothing if the manual is not installed.
void add_link_to_methods(Document& document);

// The warnings, the document, and the names of the files that were written.
void print_summary(const Findings& findings, Document document, std::vector<std::string> names,
                   const fs::path& folder);

}  // namespace qb
