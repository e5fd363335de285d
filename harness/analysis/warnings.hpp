#pragma once

#include <string>
#include <vector>

#include "analysis/results.hpp"

namespace qb {

// What a reader must know before trusting the figures.
std::vector<std::string> warnings_about(const Run& run, const std::vector<Result>& results);

}  // namespace qb
