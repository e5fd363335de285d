#include "config/clashing_builds.hpp"

#include <map>
#include <set>

#include "text/error.hpp"
#include "text/escape.hpp"

namespace qb {

void refuse_clashing_builds(const Plan& plan, const Registry& registry) {
  std::set<std::string> seen;
  std::map<CommandLine, const SolverInfo*> by_run;
  for (const Case& each : plan.cases) {
    if (!each.is_command || !seen.insert(each.solver).second) continue;
    const SolverInfo& solver = registry.at(each.solver);
    const Program& program = *solver.program;
    if (program.build.empty() || mentions(program.run, "{build}")) continue;
    const SolverInfo& first =
        *by_run.try_emplace(fill_in(program.run, program.placeholders), &solver).first->second;
    if (build_steps(*first.program) == build_steps(program)) continue;
    throw UserError(
        "{}: {} and {} are built differently but run the same program, so one build would replace "
        "the other; build into \"{{build}}\" and run from there, as in \"{{build}}/a.out\"",
        solver.origin, quote(first.name), quote(solver.name));
  }
}

}  // namespace qb
