#include "bench/execution.hpp"

#include "bench/next_ideas.hpp"
#include "bench/preparation.hpp"
#include "config/planner.hpp"
#include "process/resources.hpp"
#include "process/side_by_side.hpp"
#include "trial/callgrind.hpp"
#include "trial/profile.hpp"
#include "util/format.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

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
  if (!plan.roster.empty() && plan.benchmarks.size() > lineups.size())
    plan.warnings.emplace_back(
        "Some programs count and others find one board, and each is graded on its own task. If "
        "the assignment asks for one, add --task.");
  return plan;
}

Run with_quick_cases(Run run, std::size_t jobs, const Registry& solvers, SolverFiles& files,
                     RunFolder& folder) {
  const std::vector<Case>& cases = run.header.plan.cases;
  std::set<std::string> unfinished;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (!run.records[index].outcome) unfinished.insert(cases[index].solver);
  }
  const std::vector<std::string> students(unfinished.begin(), unfinished.end());
  const auto work = [&](std::size_t index) {
    // Samples that share a round's number would be taken for a pair.
    const std::uint64_t first_round = index * cases.size();
    return run_quick_cases(std::move(run), students[index], first_round, solvers, files);
  };
  do_side_by_side(
      {"checking", students.size(), work,
       [&](std::size_t, const std::string& records) { folder.journal.append(records); }},
      jobs);
  return folder.read();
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
                   request.retry,
                   request.flags};
  std::vector<std::string>& warnings = header.plan.warnings;
  // After an edit the run resumes itself, so that no result of the old version stays.
  for (;; header.retry.clear()) {
    add_fingerprints(header.plan, solvers, files);
    Run run = folder.begin(header);
    if (!run.header.plan.roster.empty())
      run = with_quick_cases(std::move(run), request.jobs, solvers, files, folder);
    if (run_cases(std::move(run), request.purpose, solvers, files, folder.journal)) return;
    for (const std::string& file : files.refresh()) {
      const std::string warning =
          file +
          " changed during the run, so the cases that it had finished were stale and ran again.";
      log_info(file + " has changed, so its cases start again");
      if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
    }
  }
}

// No journal holds a board's constraints, and a profile and `check` need them.
Run run_so_far(RunFolder& folder, const Plan& plan) {
  Run run = folder.read();
  for (std::size_t index = 0; index < plan.cases.size(); ++index)
    run.header.plan.cases[index].problem.constraints = plan.cases[index].problem.constraints;
  return run;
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
  for (const BenchmarkConfig& each : config.benchmarks) {
    if (each.settings.metric == Metric::kInstructions) require_valgrind("counting instructions");
  }
  if (config.profiles) require_valgrind("a profile");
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
  prepare_all(request, lineups, folder.earlier(), solvers, files);
  Plan plan = plan_of(request, lineups, solvers);
  if (request.purpose == Purpose::kTime) add_next_ideas(plan, solvers.registry());
  if (request.is_kept)
    log_info(
        fmt::format("running {} into {}", plural(plan.cases.size(), "case"), folder.path.string()));
  std::optional<Interrupted> interruption;
  try {
    execute(request, plan, solvers.registry(), files, folder);
    if (config.profiles)
      profile_solvers(run_so_far(folder, plan), folder, solvers.registry(), solvers.builds());
  } catch (const Interrupted& caught) {
    if (!request.is_kept) throw;
    interruption = caught;
    log_warning("interrupted; everything finished so far is saved, and --resume continues it");
  } catch (const MachineFault& fault) {
    if (!request.is_kept) throw;
    throw MachineFault("{}. Then --resume continues the run", fault.what());
  }
  if (interruption && folder.journal.size() == 0) throw Interrupted{*interruption};
  folder.journal.sync();
  return {run_so_far(folder, plan), folder.path, solvers.registry(), solvers.missing_compilers,
          interruption};
}

}  // namespace qb
