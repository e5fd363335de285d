#include "config/planner.hpp"

#include <set>

namespace qb {
namespace {

// A solver that ignores threads or seeds would only repeat itself, so it gets one case.
void add_cases(const BenchmarkConfig& benchmark, const Member& member, Case each,
               std::vector<Case>& cases) {
  using Numbers = std::set<std::uint64_t>;
  const Solver& solver = *member.solver;
  const std::vector<std::uint64_t>& threads = benchmark.threads;
  const std::vector<std::uint64_t> seeds =
      benchmark.seeds.empty() ? std::vector<std::uint64_t>{1} : benchmark.seeds;
  each.label = member.label;
  each.solver = solver.name;
  each.sweep = member.sweep;
  each.is_command = solver.program() != nullptr;
  each.is_pinned = benchmark.gives_cores && solver.is_program_file();
  each.is_randomised = solver.abilities.randomised;
  each.draws_seeds = each.is_randomised && benchmark.seeds.empty() && !each.is_only_checked;
  each.problem.parameters = member.parameters;
  for (const std::uint64_t count : solver.abilities.threaded || each.is_pinned
                                       ? Numbers(threads.begin(), threads.end())
                                       : Numbers{1}) {
    for (const std::uint64_t seed : solver.abilities.randomised
                                        ? Numbers(seeds.begin(), seeds.end())
                                        : Numbers{seeds.front()}) {
      check_case_limit(cases.size() + 1, benchmark.place);
      each.problem.threads = static_cast<std::uint32_t>(count);
      each.problem.seed = seed;
      cases.push_back(each);
    }
  }
}

SolverRecord record_of(const Solver& solver) {
  return {solver.info, solver.name,
          solver.program() != nullptr ? solver.program()->convention : std::nullopt,
          solver.abilities.max_n, solver.origin.allowance};
}

}  // namespace

Plan make_plan(const Config& config, const std::vector<Lineup>& lineups) {
  Plan plan{config.name, {}, {}, {}, config.warnings};
  std::set<const Solver*> recorded;
  for (const auto& [benchmark, members, chosen] : lineups) {
    if (members.empty()) continue;
    const std::string baseline = !chosen ? ""
                                 : std::ranges::count(members, *chosen, &Member::label) != 0
                                     ? *chosen
                                     : members.front().label;
    for (Case board : benchmark.boards) {
      const std::size_t first = plan.cases.size();
      board.benchmark = plan.benchmarks.size();
      for (const Member& member : members) add_cases(benchmark, member, board, plan.cases);
      if (chosen && !board.is_only_checked)
        link_to_baseline(std::span(plan.cases).subspan(first), first, baseline);
    }
    plan.benchmarks.push_back({benchmark.name, *benchmark.task, baseline, benchmark.settings,
                               benchmark.points, benchmark.is_hidden});
    for (const Member& member : members) {
      if (recorded.insert(member.solver).second) plan.solvers.push_back(record_of(*member.solver));
    }
  }
  if (!config.shared_budget) return plan;
  constexpr double kLeastBudget = 0.5;
  for (Benchmark& each : plan.benchmarks)
    each.settings.budget =
        std::max(kLeastBudget, *config.shared_budget / static_cast<double>(plan.cases.size()));
  return plan;
}

}  // namespace qb
