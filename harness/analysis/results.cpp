#include "analysis/results.hpp"

#include <algorithm>

namespace qb {
namespace {

std::optional<Timing> timing_of(const CaseRecord& record) {
  if (!record.outcome || !is_timed(record.outcome->status) || record.samples.empty()) {
    return std::nullopt;
  }
  const std::vector<double> times = values_of(record.samples, &Sample::wall_ns);
  return Timing{median_of(times), std::ranges::min(times),
                median_of(values_of(record.samples, &Sample::cpu_ns)).value, record.samples};
}

}  // namespace

std::vector<Result> results_of(const Run& run) {
  const Plan& plan = run.header.plan;
  std::vector<Result> results;
  results.reserve(plan.cases.size());
  for (const Case& each : plan.cases) {
    const CaseRecord& record = run.records[results.size()];
    results.push_back({&plan.benchmarks[each.benchmark], &each,
                       record.outcome ? &*record.outcome : nullptr, timing_of(record)});
  }
  for (Result& result : results) {
    if (!result.timing || !result.planned->baseline) continue;
    const std::optional<Timing>& baseline = results[*result.planned->baseline].timing;
    if (!baseline) continue;
    const std::vector<double> ratios = paired_ratios(result.timing->samples, baseline->samples);
    if (!ratios.empty()) result.ratio = median_of(ratios);
  }
  return results;
}

}  // namespace qb
