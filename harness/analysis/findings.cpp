#include "analysis/findings.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "analysis/gate.hpp"
#include "analysis/warnings.hpp"
#include "text/readable.hpp"
#include "text/words.hpp"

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
  if (const Result* other = result.contradicted_by) {
    return Fault{&result, "contradiction",
                 fmt::format("answered {}, but {} answered {}", outcome.answer,
                             other->planned->label, other->outcome->answer)};
  }
  if (!result.has(Status::kOk) || outcome.answer != "solution" || outcome.expected != "none")
    return std::nullopt;
  return Fault{
      &result, "contradiction",
      "found a valid board where the answers file says that there is none; correct that file"};
}

// A gate passes only on evidence: right answers, and enough pairs.
std::optional<Fault> failed_gate(const Result& result, const Result& baseline, std::size_t cases,
                                 std::vector<std::string>& too_close) {
  const double limit = *result.benchmark->settings.max_ratio;
  if (!result.has(Status::kOk)) {
    return Fault{&result, "gate",
                 fmt::format("{} under a gate: {}", name_of(result.outcome->status),
                             explanation(*result.outcome))};
  }
  // A baseline that failed is reported as its own case.
  if (result.planned->label == result.benchmark->baseline ||
      (baseline.outcome != nullptr && !baseline.has(Status::kOk)))
    return std::nullopt;
  const auto verdict =
      result.ratio ? Gate(limit, cases).verdict(result.timing->samples, baseline.timing->samples)
                   : Gate::Verdict::kTooFewPairs;
  if (Gate::needs_more(verdict))
    return Fault{&result, "gate", "too few samples for a verdict; continue with --resume"};
  if (verdict == Gate::Verdict::kTooClose)
    too_close.push_back(describe(*result.benchmark, *result.planned));
  if (verdict != Gate::Verdict::kSurelySlower) return std::nullopt;
  return Fault{&result, "gate",
               fmt::format("takes {} times as long as {}, surely more than max_ratio {:g}",
                           three_digits(result.ratio->value), result.benchmark->baseline, limit)};
}

}  // namespace

Findings::Findings(const Run& analysed)
    : run(analysed),
      results(results_of(run)),
      grids(grids_of(run.header.plan, results)),
      warnings(warnings_about(run, results)) {
  const std::size_t cases = gated_cases(run.header.plan);
  std::vector<std::string> too_close;
  for (const Result& result : results) {
    if (result.outcome == nullptr) continue;
    std::optional<Fault> fault = failed_status(result);
    if (!fault) fault = contradiction(result);
    if (!fault && result.benchmark->settings.max_ratio) {
      fault = failed_gate(result, results[result.planned->baseline.value_or(0)], cases, too_close);
    }
    if (fault) faults.push_back(std::move(*fault));
  }
  if (!too_close.empty())
    warnings.push_back("Too close to max_ratio to tell, and so not failed: " + some_of(too_close) +
                       ".");
}

}  // namespace qb
