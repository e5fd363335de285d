// What a reader must know before trusting the figures.
#include <fmt/format.h>

#include <set>

#include "analysis/concerns.hpp"
#include "report/reports.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

using Items = std::vector<std::string>;

Items stored_answers_in(const Plan& plan) {
  Items warnings;
  for (const SolverRecord& solver : plan.solvers) {
    if (!solver.stored.empty())
      warnings.push_back(fmt::format("{} is not ranked where it stores its answers: {}.",
                                     solver.name, describe(solver.stored)));
  }
  return warnings;
}

}  // namespace

std::string busy_warning(double load) {
  return fmt::format(
      "The machine was busy: other programs used {:.0f}% of it. Stop them, and run again.",
      load * 100);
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

  const Concerns concerns(findings);
  const auto case_name = [](const Result* each) { return describe(*each); };
  if (concerns.heavy_load) warnings.push_back(busy_warning(*concerns.heavy_load));
  warn("Noise left a margin wider than ±10% on these times", names_in(concerns.noisy, case_name),
       "To narrow it, raise the budget, as in --budget 10s.");
  for (const Result* result : concerns.undecided_gates)
    warnings.push_back(case_name(result) + ": " + undecided_advice(*result) + ".");
  std::map<Exclusion, std::set<std::string>> excluded;
  for (const Result& result : findings.results) {
    if (result.exclusion && words_for(*result.exclusion).remedy != nullptr)
      excluded[*result.exclusion].insert(result.planned->label + " in " + result.benchmark->name);
  }
  for (const auto& [why, cases] : excluded)
    warn(fmt::format("Not ranked ({})", words_for(why).reason), {cases.begin(), cases.end()},
         words_for(why).remedy);
  std::ranges::move(stored_answers_in(plan), std::back_inserter(warnings));
  warn("Used more cores than it was given",
       {concerns.used_more_cores.begin(), concerns.used_more_cores.end()},
       "Its rows say how many.");
  warn("No count of instructions",
       names_in(concerns.uncounted,
                [&](const Result* each) {
                  return case_name(each) + ", as " + each->outcome->counted->problem;
                }),
       "These are judged on time.");
  warn("Never run",
       names_in(concerns.never_run,
                [](const Score* each) {
                  return fmt::format("{} ({})", each->label, each->results[0]->outcome->message);
                }),
       "Check the task and the sizes.");
  warn("No speed-ups, because the baseline has no ranked time",
       names_in(concerns.without_ratios,
                [](const Benchmark* each) { return each->baseline + " in " + each->name; }),
       "Choose another with --baseline.");
  if (concerns.has_an_empty_gate)
    warnings.emplace_back("Only the baseline was selected, so the gate compared nothing.");
  return warnings;
}

}  // namespace qb
