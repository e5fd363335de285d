// Gradescope's results.json.
#pragma once

#include "grade/marks.hpp"

namespace qb {

std::string gradescope_results(const Mark& mark);

}  // namespace qb
