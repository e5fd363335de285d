#include "analysis/findings.hpp"

#include "analysis/pools.hpp"
#include "util/error.hpp"

namespace qb {
namespace {

std::optional<Gate::Verdict> verdict_on(const Result& pool, std::size_t gated) {
  using enum Gate::Verdict;
  if (!is_gated(*pool.benchmark, *pool.planned) || !pool.has(Status::kOk) || !pool.ratio ||
      !pool.baseline->has(Status::kOk))
    return std::nullopt;
  const Result& baseline = *pool.baseline;
  const Gate gate(*pool.benchmark->settings.max_ratio, gated);
  const Gate::Verdict verdict = pool.instruction_ratio
                                    ? gate.verdict(instruction_ratios(pool, baseline))
                                    : gate.verdict(pool.observations(), baseline.observations());
  return baseline.skipped_the_search() || (pool.skipped_the_search() && verdict == kWithin)
             ? kCannotTell
             : verdict;
}

// A gate passes only with right answers and enough pairs of samples.
bool passes_gate(const Result& result) {
  const Settings& settings = result.benchmark->settings;
  const Result* baseline = result.baseline;
  if (!result.has(Status::kOk)) return settings.slow && result.has(Status::kSkipped);
  // A baseline that failed is reported as its own case.
  if (!is_gated(*result.benchmark, *result.planned) ||
      (baseline != nullptr && baseline->outcome != nullptr && !baseline->has(Status::kOk)))
    return true;
  if (result.verdict == Gate::Verdict::kCannotTell) return settings.undecided != Undecided::kFail;
  return result.verdict == Gate::Verdict::kWithin;
}

std::optional<Fault> fault_of(const Result& result) {
  const Settings& settings = result.benchmark->settings;
  if (result.has(Status::kUnreadable)) return std::nullopt;
  if (result.has_error() || std::ranges::count(settings.fail_on, result.outcome->status) != 0)
    return Fault::kStatus;
  if (result.contradicted_by != nullptr ||
      (result.has(Status::kOk) && result.outcome->answer.kind == AnswerKind::kSolution &&
       result.planned->published.solvable == false))
    return Fault::kContradiction;
  for (const FailedSeed& seed : result.failed_seeds) {
    if (result.timing &&
        (settings.max_ratio || std::ranges::count(settings.fail_on, seed.failure.status) != 0))
      return Fault::kFailedSeed;
  }
  if (settings.max_ratio && !passes_gate(result)) return Fault::kGate;
  return std::nullopt;
}

}  // namespace

Findings::Findings(const Run& analysed)
    : run(analysed),
      results(results_of(run)),
      pools(pools_of(run.header.plan, results)),
      grids(grids_of(run.header.plan, pools)),
      scores(scores_of(results)) {
  const std::size_t cases = gated_cases(run.header.plan);
  for (Result& pool : pools) {
    pool.verdict = verdict_on(pool, cases);
    for (const Result* member : pool.members)
      results[static_cast<std::size_t>(member - results.data())].verdict = pool.verdict;
  }
  for (Result& result : results) {
    if (result.outcome != nullptr) result.fault = fault_of(result);
    if (result.fault) failures.push_back(&result);
  }
}

int Findings::exit_code() const {
  if (!failures.empty()) return kFailure;
  if (std::ranges::any_of(scores, &Score::unreadable)) return kBadInput;
  const auto is_skipped = [](const Result& each) {
    return each.verdict == Gate::Verdict::kCannotTell &&
           each.benchmark->settings.undecided != Undecided::kPass;
  };
  return std::ranges::any_of(results, is_skipped) ? kUndecided : kSuccess;
}

}  // namespace qb
