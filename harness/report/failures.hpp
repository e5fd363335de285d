// The failures of a run, with one entry for each solver and cause.
#pragma once

#include <string>

#include "analysis/findings.hpp"
#include "report/document.hpp"

namespace qb {

// The line that matters in a message of many, such as a compiler's or a traceback.
std::string gist(const std::string& message);

// With the whole of each long message, and small wrong boards.
void add_failures(Document& document, const Findings& findings);

void add_failures_in_brief(Document& document, const Findings& findings);

}  // namespace qb
