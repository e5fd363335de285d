#include <fmt/format.h>

#include <csignal>

#include "cli/commands.hpp"
#include "cli/publish.hpp"
#include "cli/run_flags.hpp"
#include "cli/run_start.hpp"
#include "cli/shared_options.hpp"
#include "io/console.hpp"
#include "journal/format.hpp"
#include "journal/reader.hpp"
#include "process/interrupt.hpp"
#include "report/terminal.hpp"
#include "run/discovery.hpp"
#include "run/environment.hpp"
#include "run/fingerprint.hpp"
#include "run/runner.hpp"
#include "text/readable.hpp"

namespace qb {
namespace {

void print_cases(const Plan& plan) {
  Table table{{{"benchmark"}, {"task"}, {"solver"}, {"board"}, {"threads"}, {"seed"}, {"params"}}};
  for (const Case& each : plan.cases) {
    const Problem& problem = each.problem;
    table.rows.push_back({{plan.benchmarks[each.benchmark].name},
                          {name_of(problem.task)},
                          {each.label},
                          {describe_board(each)},
                          {std::to_string(problem.threads)},
                          {std::to_string(problem.seed)},
                          {describe(problem.parameters)}});
  }
  print_document({{std::move(table)}});
  for (const std::string& warning : plan.warnings) log_warning(warning);
  log_info(plural(plan.cases.size(), "case") + "; nothing was run");
}

int run(const Arguments& arguments) {
  const auto [config, selection] = read_run_request(arguments);
  defer_interrupts();
  Registry registry = discover_solvers(config.plugins);
  for (const SolverInfo& command : config.commands) registry.add(command);
  Plan plan = make_plan(config, registry, selection);
  if (arguments.has("--dry-run")) {
    print_cases(plan);
    return kSuccess;
  }
  const fs::path folder = choose_folder(arguments, config);
  AppendFile file(folder / kJournalName);
  check_may_write(arguments, file);
  std::signal(SIGPIPE, SIG_IGN);  // a closed log must not cost the run
  log_info(fmt::format("running {} into {}", plural(plan.cases.size(), "case"), folder.string()));
  Builds builds;
  builds.ready_all(plan, registry);
  add_fingerprints(plan, builds);
  Run run = begin_run(
      arguments, file,
      {utc_now("%Y-%m-%dT%H:%M:%SZ"), config.text, this_machine(), this_build(), std::move(plan)});
  std::optional<Interrupted> interruption;
  try {
    JournalWriter journal(file);
    run_cases(std::move(run), builds, journal);
  } catch (const Interrupted& caught) {
    interruption = caught;
    log_warning("interrupted; everything finished so far is saved, and --resume continues it");
  }
  file.sync();
  const bool passed = publish(read_journal(folder).history.run, folder);
  if (interruption) return interruption->exit_code();
  return passed ? kSuccess : kFailure;
}

}  // namespace

Command run_command() {
  return {"run",
          "Check and time every case, print a summary, and write the reports",
          {
              {"CONFIG", "", "A YAML config. With one, --solver, --n and --task select cases"},
              {"--solver", "NAME", "A solver, a pattern such as 'team-*', or all; may be repeated",
               true},
              {"--n", "SIZES", "Board sizes, such as 8, 8..12 or '8, 26'", true},
              {"--task", "TASK", "count (the default) or find"},
              plugin_option(),
              {"--out", "DIR", "Write here instead of into a new folder under reports/"},
              {"--force", "", "Replace the run or the reports that --out already holds"},
              {"--resume", "", "Continue the run in --out, or else the newest run of this name"},
              {"--dry-run", "", "List the cases and run nothing"},
              {"--timeout", "TIME", "The limit for one call, such as 10s"},
              {"--memory", "SIZE", "The limit on resident memory, such as 512MB"},
              {"--repetitions", "COUNT", "Samples of each case, or auto"},
              {"--budget", "TIME", "The most time that auto spends on a case"},
              {"--threads", "COUNTS", "Thread counts, such as 1, '1, 2' or all", true},
              {"--baseline", "NAME", "The solver that the others are compared with"},
          },
          run};
}

}  // namespace qb
