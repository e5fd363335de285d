#include "analysis/findings.hpp"

#include "util/error.hpp"

namespace qb {
namespace {

// Gives the result its verdict. A gate passes only with right answers and enough pairs of samples.
bool passes_gate(Result& result, std::size_t cases) {
  using enum Gate::Verdict;
  const Settings& settings = result.benchmark->settings;
  const Result* baseline = result.baseline;
  if (!result.has(Status::kOk)) return settings.slow && result.has(Status::kSkipped);
  // A baseline that failed is reported as its own case.
  if (!is_gated(*result.benchmark, *result.planned) ||
      (baseline != nullptr && baseline->outcome != nullptr && !baseline->has(Status::kOk)))
    return true;
  if (const auto ratio = result.instruction_ratio) {
    result.verdict = *ratio > *settings.max_ratio ? kSurelySlower : kWithin;
  } else if (result.ratio) {
    result.verdict =
        Gate(*settings.max_ratio, cases).verdict(result.timing->samples, baseline->timing->samples);
  }
  if (result.verdict && (baseline->skipped_the_search() ||
                         (result.skipped_the_search() && result.verdict == kWithin)))
    result.verdict = kCannotTell;
  if (result.verdict == kCannotTell) return settings.undecided != Undecided::kFail;
  return result.verdict == kWithin;
}

std::optional<Fault> fault_of(Result& result, std::size_t gated) {
  const Settings& settings = result.benchmark->settings;
  if (result.has(Status::kUnreadable)) return std::nullopt;
  if (result.has_error() || std::ranges::count(settings.fail_on, result.outcome->status) != 0)
    return Fault::kStatus;
  if (result.contradicted_by != nullptr ||
      (result.has(Status::kOk) && result.outcome->answer.kind == AnswerKind::kSolution &&
       result.planned->published.solvable == false))
    return Fault::kContradiction;
  if (settings.max_ratio && !passes_gate(result, gated)) return Fault::kGate;
  return std::nullopt;
}

}  // namespace

Findings::Findings(const Run& analysed)
    : run(analysed),
      results(results_of(run)),
      grids(grids_of(run.header.plan, results)),
      scores(scores_of(results)) {
  const std::size_t cases = gated_cases(run.header.plan);
  for (Result& result : results) {
    if (result.outcome != nullptr) result.fault = fault_of(result, cases);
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
