#include "analysis/findings.hpp"

#include "util/error.hpp"

namespace qb {
namespace {

// A gate passes only with right answers and enough pairs of samples.
std::optional<Fault> fault_under_gate(const Result& result, std::size_t cases,
                                      std::vector<GateCheck>& checks) {
  using enum Gate::Verdict;
  const Settings& settings = result.benchmark->settings;
  const Result* baseline = result.baseline;
  if (settings.slow && result.has(Status::kSkipped)) return std::nullopt;
  if (!result.has(Status::kOk)) return Fault::kNotOkUnderGate;
  // A baseline that failed is reported as its own case.
  if (!is_gated(*result.benchmark, *result.planned) ||
      (baseline != nullptr && baseline->outcome != nullptr && !baseline->has(Status::kOk)))
    return std::nullopt;
  if (const auto ratio = result.instruction_ratio) {
    checks.push_back({&result, *ratio > *settings.max_ratio ? kSurelySlower : kWithin, {*ratio}});
  } else if (result.ratio) {
    const Gate gate(*settings.max_ratio, cases);
    checks.push_back({&result, gate.verdict(result.timing->samples, baseline->timing->samples),
                      gate.ratio(result.timing->samples, baseline->timing->samples)});
  } else {
    return Fault::kTooFewPairs;
  }
  const Gate::Verdict verdict = checks.back().verdict;
  if (Gate::needs_more(verdict)) return Fault::kTooFewPairs;
  if (verdict == kTooClose && settings.undecided == Undecided::kFail) return Fault::kTooClose;
  if (verdict == kTooNoisy && settings.undecided != Undecided::kSkip) return Fault::kTooNoisy;
  return verdict == kSurelySlower ? std::optional(Fault::kOverTheLimit) : std::nullopt;
}

std::optional<Fault> fault_of(const Result& result) {
  if (result.has_error() ||
      std::ranges::count(result.benchmark->settings.fail_on, result.outcome->status) != 0)
    return Fault::kStatus;
  if (result.contradicted_by != nullptr) return Fault::kContradictsASolver;
  if (result.has(Status::kOk) && result.outcome->answer.kind == AnswerKind::kSolution &&
      result.planned->published.solvable == false)
    return Fault::kContradictsTheFile;
  return std::nullopt;
}

}  // namespace

Findings::Findings(const Run& analysed)
    : run(analysed),
      results(results_of(run)),
      grids(grids_of(run.header.plan, results)),
      scores(scores_of(results, run.header.plan.roster)) {
  const std::size_t cases = gated_cases(run.header.plan);
  for (Result& result : results) {
    if (result.outcome == nullptr) continue;
    result.fault = fault_of(result);
    if (!result.fault && result.benchmark->settings.max_ratio)
      result.fault = fault_under_gate(result, cases, gate_checks);
    if (result.fault) failures.push_back(&result);
  }
}

int Findings::exit_code() const {
  if (!failures.empty()) return kFailure;
  const auto is_skipped = [](const GateCheck& check) {
    return (check.verdict == Gate::Verdict::kTooClose ||
            check.verdict == Gate::Verdict::kTooNoisy) &&
           check.result->benchmark->settings.undecided == Undecided::kSkip;
  };
  return std::ranges::any_of(gate_checks, is_skipped) ? kUndecided : kSuccess;
}

}  // namespace qb
