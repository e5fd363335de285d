#pragma once

#include "analysis/findings.hpp"
#include "report/document.hpp"

namespace qb {

// Adds nothing to a run without gates.
void add_gate_table(Document& document, const Findings& findings);

}  // namespace qb
