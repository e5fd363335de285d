#include "analysis/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "analysis/drift.hpp"
#include "analysis/warnings.hpp"

namespace qb {
namespace {

using Verdict = Change::Verdict;

// The chance of any false verdict in a whole comparison.
constexpr double kRisk = 0.01;

bool is_measured(const Result* result) { return result != nullptr && result->is_solved(); }

bool is_faulty(const Result* result) {
  return result != nullptr &&
         (is_fault(result->outcome->status) || result->contradicted_by != nullptr);
}

bool is_same_problem(const Case& before, const Case& after) {
  return before.problem.task == after.problem.task && before.problem.n == after.problem.n &&
         before.constraints_checksum == after.constraints_checksum;
}

Verdict verdict_on_times(const Change& change, double limit) {
  if (const auto& interval = change.ratio->interval) {
    if (interval->low > limit) return Verdict::kSlower;
    if (interval->high < 1 / limit) return Verdict::kFaster;
    return interval->low >= 1 / limit && interval->high <= limit ? Verdict::kSame
                                                                 : Verdict::kCannotTell;
  }
  const std::span<const Sample> before = change.before->timing->samples;
  const std::span<const Sample> after = change.after->timing->samples;
  if (is_unmistakably_slower(after, before, limit)) return Verdict::kSlower;
  return is_unmistakably_slower(before, after, limit) ? Verdict::kFaster : Verdict::kCannotTell;
}

// Even without a reference, one of two answers is wrong.
bool has_another_answer(const Change& change) {
  return change.before->timing && change.after->timing && !is_measured(change.after) &&
         change.before->outcome->answer != change.after->outcome->answer;
}

// For a case without two times to compare.
Verdict verdict_on_statuses(const Change& change) {
  if (change.after == nullptr) return Verdict::kMissing;
  if (is_faulty(change.after) && !is_faulty(change.before)) return Verdict::kBroken;
  if (change.before == nullptr) return Verdict::kNew;
  if (is_measured(change.before) || has_another_answer(change)) return Verdict::kBroken;
  return is_measured(change.after) ? Verdict::kFixed : Verdict::kUntimed;
}

void judge(Change& change, double limit, double risk) {
  if (change.before != nullptr && change.after != nullptr &&
      !is_same_problem(*change.before->planned, *change.after->planned)) {
    change.verdict = Verdict::kOtherProblem;
  } else if (is_measured(change.before) && is_measured(change.after)) {
    change.ratio =
        calibrated_ratio(change.after->timing->samples, change.before->timing->samples, risk);
    change.verdict = verdict_on_times(change, limit);
    if (change.after->remembers && !change.fails()) change.verdict = Verdict::kCannotTell;
  } else {
    change.verdict = verdict_on_statuses(change);
  }
}

void warn_about(const Run& run, std::string_view which, std::vector<std::string>& warnings) {
  if (finished_cases(run) < run.records.size()) {
    warnings.push_back(fmt::format(
        "The {} run is incomplete: only {} of its {} cases finished. Continue it with --resume.",
        which, finished_cases(run), run.records.size()));
  }
  if (const auto warning = busy_warning(run))
    warnings.push_back(fmt::format("In the {} run: {}", which, *warning));
}

std::vector<std::string> differences(const RunHeader& before, const RunHeader& after) {
  std::vector<std::string> found;
  const auto check = [&](const char* what, const std::string& old_text,
                         const std::string& new_text) {
    if (old_text != new_text)
      found.push_back(
          fmt::format("The {} differ: {} before, and {} now.", what, old_text, new_text));
  };
  const auto machine = [](const Machine& each) {
    return fmt::format("{} with {} cores on {}", each.cpu, each.cores, each.system);
  };
  const auto build = [](const Build& each) { return each.compiler + " " + each.flags; };
  check("machines", machine(before.machine), machine(after.machine));
  check("builds of qbench", build(before.build), build(after.build));
  return found;
}

}  // namespace

Comparison::Comparison(const Run& old_run, const Run& new_run, double threshold)
    : old_results(results_of(old_run)),
      new_results(results_of(new_run)),
      warnings(differences(old_run.header, new_run.header)) {
  std::map<std::string, std::size_t> positions;
  const auto enter = [&](const Run& run, const std::vector<Result>& results,
                         const Result* Change::* side) {
    for (const Result& result : results) {
      if (result.outcome == nullptr) continue;
      const auto [position, is_new] =
          positions.try_emplace(identity_of(run.header.plan, *result.planned), changes.size());
      if (is_new) changes.emplace_back();
      changes[position->second].*side = &result;
      matched += is_new ? 0 : 1;
    }
  };
  enter(old_run, old_results, &Change::before);
  enter(new_run, new_results, &Change::after);

  const auto timed = std::ranges::count_if(changes, [](const Change& each) {
    return is_measured(each.before) && is_measured(each.after);
  });
  std::size_t without_interval = 0;
  for (Change& change : changes) {
    judge(change, 1 + threshold, kRisk / std::max(1.0, static_cast<double>(timed)));
    if (change.ratio && !change.ratio->interval) ++without_interval;
  }
  warn_about(old_run, "old", warnings);
  warn_about(new_run, "new", warnings);
  if (without_interval > 0) {
    warnings.push_back(
        fmt::format("{} of the cases have too few samples for an interval, so only a huge change "
                    "can show. Run both with --repetitions 20.",
                    without_interval));
  }
}

bool Comparison::passes() const {
  return matched > 0 && std::ranges::none_of(changes, &Change::fails);
}

std::string name_of(Verdict verdict) {
  return std::array{"faster",  "slower", "same", "cannot tell",      "broken",
                    "missing", "now ok", "new",  "not ok in either", "another board or task"}
      .at(static_cast<std::size_t>(verdict));
}

}  // namespace qb
