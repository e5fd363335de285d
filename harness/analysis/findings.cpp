#include "analysis/findings.hpp"

#include "text/readable.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace qb {

Findings::Findings(const Run& analysed)
    : run(analysed), results(results_of(run)), grids(grids_of(run.header.plan, results)) {
  std::size_t unfinished = 0;
  for (const Result& result : results) {
    if (result.outcome == nullptr) {
      ++unfinished;
      continue;
    }
    const Status status = result.outcome->status;
    if (is_fault(status) || std::ranges::count(result.benchmark->settings.fail_on, status) != 0) {
      faults.push_back({&result, name_of(status), explanation(*result.outcome)});
    }
  }
  if (unfinished > 0) {
    warnings.push_back(fmt::format("The run is incomplete: {} of {} did not finish.",
                                   grouped(unfinished), plural(results.size(), "case")));
  }
}

}  // namespace qb
