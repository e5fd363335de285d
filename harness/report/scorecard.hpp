#pragma once

#include "analysis/findings.hpp"
#include "report/document.hpp"

namespace qb {

// A line for each solver, with its cases passed and its first failure: a teacher's mark sheet.
Table scorecard(const Findings& findings);

}  // namespace qb
