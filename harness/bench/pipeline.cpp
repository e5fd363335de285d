#include "bench/pipeline.hpp"

#include "bench/instructions.hpp"
#include "bench/solvers.hpp"
#include "config/planner.hpp"
#include "exec/machine.hpp"
#include "util/format.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

bool may_count_empty_boards(const BenchmarkConfig& benchmark) {
  return benchmark.task.value_or(Task::kCount) == Task::kCount &&
         (benchmark.boards.empty() || benchmark.boards.front().instance.empty());
}

// A source is built in a folder of its own, but a command's build may write anywhere.
bool has_builds(const std::vector<Lineup>& lineups) {
  return std::ranges::any_of(lineups, [](const Lineup& lineup) {
    return std::ranges::any_of(lineup.members, [](const Member& each) {
      return !each.solver->source && each.solver->program && !each.solver->program->build.empty();
    });
  });
}

// Prepares each solver once, with the settings of its first benchmark.
void prepare_all(const Request& request, const std::vector<Lineup>& lineups, Solvers& solvers,
                 SolverFiles& files) {
  std::vector<std::pair<const Member*, const BenchmarkConfig*>> uses;
  std::map<const Solver*, bool> counts;
  for (const Lineup& lineup : lineups) {
    for (const Member& member : lineup.members) {
      if (!counts.contains(member.solver)) uses.emplace_back(&member, &lineup.benchmark);
      counts[member.solver] |= may_count_empty_boards(lineup.benchmark);
    }
  }
  // Commands with a build come last, so that the others' files are seen before such a build.
  std::ranges::stable_partition(uses, [](const auto& use) {
    return use.first->solver->program.value_or(Program()).build.empty();
  });
  for (const auto& [member, benchmark] : uses) {
    const Solver& solver = *member->solver;
    if (!solvers.prepare(*member, *benchmark,
                         counts[&solver] && (solver.source || request.probes_every_solver)))
      continue;
    files.observe(solver);
    if (solver.source && solver.program && request.purpose == Purpose::kTime)
      log_info(introduction(solver));
  }
}

Plan plan_of(const Request& request, std::vector<Lineup> lineups, const Solvers& solvers) {
  std::vector<Lineup> arranged;
  for (Lineup& lineup : lineups) {
    std::erase_if(lineup.members,
                  [&](const Member& each) { return solvers.not_graded.contains(each.label); });
    std::ranges::move(request.arrange(lineup), std::back_inserter(arranged));
  }
  Plan plan = make_plan(request.config, arranged);
  plan.confinement = solvers.confinement();
  for (Student& student : plan.roster) {
    if (solvers.not_graded.contains(student.name))
      student.not_graded = solvers.not_graded.at(student.name);
  }
  if (!plan.roster.empty() && plan.benchmarks.size() > 1)
    plan.warnings.emplace_back(
        "Some programs count and others find one board, and each is graded on its own task. If "
        "the assignment asks for one, add --task.");
  return plan;
}

void execute(const Request& request, Plan plan, const Registry& solvers, SolverFiles& files,
             RunFolder& folder) {
  for (const Case& each : plan.cases)
    files.trace(solvers.at(each.solver), each.problem, plan.benchmarks[each.benchmark].settings);
  RunHeader header{utc_now("%Y-%m-%dT%H:%M:%SZ"),
                   request.config.text,
                   this_machine(),
                   this_build(),
                   std::move(plan),
                   request.retry};
  std::vector<std::string>& warnings = header.plan.warnings;
  // After an edit the run resumes itself, so that no result of the old version stays.
  for (;; header.retry.clear()) {
    add_fingerprints(header.plan, solvers, files);
    if (run_cases(folder.begin(header), request.purpose, solvers, files, folder.journal)) return;
    for (const std::string& file : files.refresh()) {
      const std::string warning =
          file +
          " changed during the run, so the cases that it had finished were stale and ran again.";
      log_info(file + " has changed, so its cases start again");
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
  }
}

}  // namespace

Plan dry_run(const Request& request) {
  defer_interrupts();
  const Solvers solvers(request.config, true);
  return plan_of(request,
                 line_up(request.config, solvers.entrants(), solvers.registry(), request.selection),
                 solvers);
}

Execution carry_out(const Request& request) {
  const Config& config = request.config;
  for (const BenchmarkConfig& each : config.benchmarks) require_valgrind(each.settings);
  defer_interrupts();
  Solvers solvers(config, false);
  std::vector<Lineup> lineups =
      line_up(config, solvers.entrants(), solvers.registry(), request.selection);
  // In a small container, the kernel would otherwise end qbench before qbench ends the solver.
  for (Lineup& lineup : lineups) {
    std::uint64_t& memory = lineup.benchmark.settings.memory;
    if (memory == Settings().memory) memory = std::min(memory, usable_memory() / 4 * 3);
  }
  RunFolder folder(request.out, request.existing, config);
  std::signal(SIGPIPE, SIG_IGN);  // a closed log must not cost the run

  SolverFiles files;
  prepare_all(request, lineups, solvers, files);
  if (const std::vector<std::string> changed = files.refresh();
      !changed.empty() && has_builds(lineups))
    throw UserError(
        "another solver's build changed a file that a solver runs: {}; build into \"{{build}}\" "
        "and run from there",
        some_of(changed));
  const Plan plan = plan_of(request, lineups, solvers);
  if (request.purpose != Purpose::kCheck)
    log_info(
        fmt::format("running {} into {}", plural(plan.cases.size(), "case"), folder.path.string()));
  std::optional<Interrupted> interruption;
  try {
    execute(request, plan, solvers.registry(), files, folder);
  } catch (const Interrupted& caught) {
    if (request.purpose == Purpose::kCheck) throw;
    interruption = caught;
    log_warning("interrupted; everything finished so far is saved, and --resume continues it");
  } catch (const MachineFault& fault) {
    if (request.purpose == Purpose::kCheck) throw;
    throw MachineFault("{}. Then --resume continues the run", fault.what());
  }
  if (interruption && folder.journal.size() == 0) throw Interrupted{*interruption};
  folder.journal.sync();
  Run run = read_journal_if_begun(folder.journal.path(), &folder.journal).value().history.run;
  // No journal holds a board's constraints, and `check` shows them.
  for (std::size_t index = 0; index < plan.cases.size(); ++index)
    run.header.plan.cases[index].problem.constraints = plan.cases[index].problem.constraints;
  return {std::move(run), folder.path, solvers.registry(), solvers.missing_compilers, interruption};
}

}  // namespace qb
