#include "analysis/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/warnings.hpp"
#include "text/readable.hpp"

namespace qb {
namespace {

std::optional<Fault> failed_status(const Result& result) {
  const Status status = result.outcome->status;
  const Settings& settings = result.benchmark->settings;
  if (!is_fault(status) && std::ranges::count(settings.fail_on, status) == 0) return std::nullopt;
  return Fault{&result, name_of(status), explanation(*result.outcome)};
}

std::optional<Fault> contradiction(const Result& result) {
  const Outcome& outcome = *result.outcome;
  if (result.contradicted_by != nullptr)
    return Fault{&result, "contradiction", explanation(result)};
  if (!result.has(Status::kOk) || outcome.answer != "solution" ||
      result.planned->published.solvable != false)
    return std::nullopt;
  return Fault{
      &result, "contradiction",
      "found a valid board where the answers file says that there is none; correct that file"};
}

// A gate passes only on evidence: right answers, and enough pairs.
std::optional<Fault> failed_gate(const Result& result, const Result& baseline, std::size_t cases,
                                 std::vector<GateCheck>& checks) {
  const double limit = *result.benchmark->settings.max_ratio;
  if (!result.has(Status::kOk)) {
    return Fault{&result, "gate",
                 fmt::format("{} under a gate: {}", name_of(result.outcome->status),
                             explanation(*result.outcome))};
  }
  // A baseline that failed is reported as its own case.
  if (!is_gated(*result.benchmark, *result.planned) ||
      (baseline.outcome != nullptr && !baseline.has(Status::kOk)))
    return std::nullopt;
  const Gate gate(limit, cases);
  const auto verdict = result.ratio ? gate.verdict(result.timing->samples, baseline.timing->samples)
                                    : Gate::Verdict::kTooFewPairs;
  if (result.ratio)
    checks.push_back(
        {&result, verdict, gate.ratio(result.timing->samples, baseline.timing->samples)});
  if (Gate::needs_more(verdict))
    return Fault{&result, "gate", "too few samples for a verdict; continue with --resume"};
  if (verdict == Gate::Verdict::kTooNoisy)
    return Fault{&result, "gate",
                 "too noisy for a verdict; raise min_time, or use a quieter machine"};
  if (verdict != Gate::Verdict::kSurelySlower) return std::nullopt;
  return Fault{&result, "gate",
               fmt::format("takes {} times as long as {}{}, surely more than max_ratio {:g}",
                           three_digits(result.ratio->value), result.benchmark->baseline,
                           baseline.remembers ? " (remembered)" : "", limit)};
}

}  // namespace

Findings::Findings(const Run& analysed)
    : run(analysed),
      results(results_of(run)),
      grids(grids_of(run.header.plan, results)),
      warnings(warnings_about(run, results)) {
  const std::size_t cases = gated_cases(run.header.plan);

  for (const Result& result : results) {
    if (result.outcome == nullptr) continue;
    std::optional<Fault> fault = failed_status(result);
    if (!fault) fault = contradiction(result);
    if (!fault && result.benchmark->settings.max_ratio) {
      fault =
          failed_gate(result, results[result.planned->baseline.value_or(0)], cases, gate_checks);
    }
    if (fault) faults.push_back(std::move(*fault));
  }
  if (cases == 0 && std::ranges::any_of(run.header.plan.benchmarks, [](const Benchmark& each) {
        return each.settings.max_ratio.has_value();
      })) {
    warnings.emplace_back("Only the baseline was selected, so the gate compared nothing.");
  }
}

}  // namespace qb
