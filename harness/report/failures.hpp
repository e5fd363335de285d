// The failures of a run, with one entry for each solver and cause.
#pragma once

#include "analysis/findings.hpp"
#include "report/document.hpp"

namespace qb {

// With the whole of each long message, and small wrong boards.
void add_failures(Document& document, const Findings& findings);

void add_failures_in_brief(Document& document, const Findings& findings);

}  // namespace qb
