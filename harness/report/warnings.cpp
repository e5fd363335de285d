// What a reader must know before trusting the figures.
#include <fmt/format.h>

#include <set>

#include "report/reports.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

using Items = std::vector<std::string>;

// The cases behind a conclusion or a gate that noise could overturn.
std::vector<const Result*> close_calls(const Grid& grid) {
  constexpr double kSafeLead = 2;
  const bool has_gate = grid.benchmark->settings.max_ratio.has_value();
  std::vector<const Result*> close;
  if (grid.shared_row != nullptr && (grid.contenders == 1 || is_fair(grid.leaderboard))) {
    for (const Place& each : grid.shared_row->ranking) {
      if (each.leads() || each.behind->value < kSafeLead) close.push_back(each.result);
    }
  }
  if (close.size() == 1 && grid.contenders > 1) close.clear();
  if (has_gate && close.empty() && grid.leaderboard.front().behind)
    close.push_back(grid.leaderboard.front().result);
  std::erase_if(close, [&](const Result* each) { return has_gate && each->instruction_ratio; });
  return close;
}

bool is_noisy(const Result& result) {
  constexpr double kNoisyError = 0.1;
  return result.timing->median_ns.relative_error().value_or(0) >
         std::max(kNoisyError, result.benchmark->settings.precision);
}

Items solvers_never_run(const std::vector<Result>& results) {
  Items reasons;
  for (const Score& score : scores_of(results)) {
    if (std::ranges::all_of(score.results,
                            [](auto* each) { return each->has(Status::kUnsupported); }))
      reasons.push_back(fmt::format("{} ({})", score.label, score.results[0]->outcome->message));
  }
  return reasons;
}

Items stored_answers_in(const Plan& plan) {
  Items warnings;
  for (const SolverRecord& solver : plan.solvers) {
    if (!solver.stored.empty())
      warnings.push_back(fmt::format("{} is not ranked where it stores its answers: {}.",
                                     solver.name, describe(solver.stored)));
  }
  return warnings;
}

Items baselines_without_times(const std::vector<Result>& results) {
  std::map<const Benchmark*, bool> has_ratios;
  for (const Result& result : results) {
    if (result.is_ranked() && !result.benchmark->baseline.empty())
      has_ratios[result.benchmark] |= result.ratio && result.baseline->is_ranked();
  }
  std::erase_if(has_ratios, [](const auto& each) { return each.second; });
  return names_in(has_ratios, [](const auto& each) {
    return each.first->baseline + " in " + each.first->name;
  });
}

}  // namespace

std::optional<std::string> busy_warning(const Run& run) {
  constexpr double kBusyShare = 0.25;
  double load = 0;
  double time = 0;
  for (const CaseRecord& record : run.records) {
    for (const Sample& sample : record.samples) {
      time += sample.wall_ns * static_cast<double>(sample.calls);
      load += sample.wall_ns * static_cast<double>(sample.calls) * sample.other_load;
    }
  }
  if (load <= kBusyShare * time) return std::nullopt;
  return fmt::format(
      "The machine was busy: other programs used {:.0f}% of it. Stop them, and run again.",
      load / time * 100);
}

std::vector<std::string> warnings_of(const Findings& findings) {
  const Run& run = findings.run;
  const Plan& plan = run.header.plan;
  Items warnings = plan.warnings;
  const auto warn = [&](const std::string& what, const Items& items, const char* remedy) {
    if (!items.empty()) warnings.push_back(fmt::format("{}: {}. {}", what, some_of(items), remedy));
  };
  if (const std::size_t unfinished = plan.cases.size() - finished_cases(run); unfinished > 0)
    warnings.push_back(fmt::format("The run is incomplete: {} of {} did not finish.",
                                   grouped(unfinished), plural(plan.cases.size(), "case")));
  if (!run.header.build.optimised)
    warnings.emplace_back(
        "This qbench is an unoptimised build, so the built-in solvers are slow. Build it as "
        "Release.");
  Items noisy;
  bool noise_matters = false;
  for (const Grid& grid : findings.grids) {
    for (const Result* result : close_calls(grid)) {
      noise_matters = true;
      if (is_noisy(*result)) noisy.push_back(describe(plan, *result->planned));
    }
  }
  if (const auto warning = busy_warning(run); warning && noise_matters)
    warnings.push_back(*warning);
  warn("Noisy, with an interval wider than ±10%", noisy,
       "Decide on the ratios, or raise the budget.");

  std::map<Exclusion, std::set<std::string>> excluded;
  Items uncounted;
  std::set<std::string> parallel;
  for (const Result& result : findings.results) {
    if (result.is_fair() && result.threads() > result.planned->problem.threads)
      parallel.insert(result.planned->label);
    if (result.verdict == Gate::Verdict::kCannotTell && !result.fault)
      warnings.push_back(describe(plan, *result.planned) + ": " + undecided_advice(result) + ".");
    if (result.exclusion && words_for(*result.exclusion).remedy != nullptr)
      excluded[*result.exclusion].insert(result.planned->label + " in " + result.benchmark->name);
    if (result.timing && result.outcome->counted && !result.instructions())
      uncounted.push_back(describe(plan, *result.planned) + ", as " +
                          result.outcome->counted->problem);
  }
  for (const auto& [why, cases] : excluded)
    warn(fmt::format("Not ranked ({})", words_for(why).reason), {cases.begin(), cases.end()},
         words_for(why).remedy);
  std::ranges::move(stored_answers_in(plan), std::back_inserter(warnings));
  warn("Used more cores than it was given", {parallel.begin(), parallel.end()},
       "Its rows say how many.");
  warn("No count of instructions", uncounted, "These are judged on time.");
  warn("Never run", solvers_never_run(findings.results), "Check the task and the sizes.");
  warn("No speed-ups, because the baseline has no ranked time",
       baselines_without_times(findings.results), "Choose another with --baseline.");
  const auto has_gate = [](const Benchmark& each) { return each.settings.max_ratio.has_value(); };
  if (gated_cases(plan) == 0 && std::ranges::any_of(plan.benchmarks, has_gate))
    warnings.emplace_back("Only the baseline was selected, so the gate compared nothing.");
  return warnings;
}

}  // namespace qb
