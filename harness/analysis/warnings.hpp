#pragma once

#include <string>
#include <vector>

#include "analysis/results.hpp"

namespace qb {

// What a reader must know before trusting the figures.
std::vector<std::string> warnings_about(const Run& run, const std::vector<Result>& results);

// The one of those that says that other programs used much of the machine.
std::optional<std::string> busy_warning(const Run& run);

}  // namespace qb
