// The report of a series of runs.
#pragma once

#include "analysis/timeline.hpp"
#include "document/document.hpp"

namespace qb {

constexpr const char* kHistoryTitle = "qbench: a history of";

// What changed, and in which run. `names` has one for each run.
Document history_summary(const Timeline& timeline, const std::vector<std::string>& names,
                         Thresholds thresholds);
// The same, with a chart of each case and a list of the runs.
Document history_report(const Timeline& timeline, const std::vector<std::string>& names,
                        Thresholds thresholds);

}  // namespace qb
