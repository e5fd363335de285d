#pragma once

#include <string>
#include <vector>

#include "analysis/findings.hpp"
#include "io/files.hpp"

namespace qb {

// Writes the formats that the run's plan asks for, and returns the names of the files.
std::vector<std::string> write_reports(const Findings& findings, const fs::path& folder);

// Removes every file that write_reports can write.
void remove_reports(const fs::path& folder);

}  // namespace qb
