#include "bench/check.hpp"

#include "bench/sources.hpp"
#include "cli/options.hpp"
#include "config/config.hpp"
#include "exec/builds.hpp"
#include "exec/process.hpp"
#include "queens/judge.hpp"
#include "util/format.hpp"
#include "util/log.hpp"
#include "util/parse.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string reproduction(const Arguments& arguments, const Solver& solver,
                         const Counterexample& counterexample) {
  const Problem& problem = counterexample.problem;
  const std::string n = std::to_string(problem.n);
  const auto input = [&] {
    return "printf " + shell_word(replace_all(placed_queens_text(problem), "\n", "\\n"));
  };
  if (solver.source || extension_of(arguments.text("NAME").value_or("")) == "so") {
    CommandLine line{
        "qbench", "check", *arguments.text("NAME"), "--task", name_of(problem.task), "--n",
        n,        "--only"};
    for (const char* flag : {"--input", "--output", "--pattern"}) {
      if (const auto value = arguments.text(flag)) line.insert(line.end(), {flag, *value});
    }
    if (arguments.has("--strict")) line.emplace_back("--strict");
    return shell_line(line);
  }
  if (solver.program) {
    return fmt::format(
        "{} | {}{}", solver.takes_queens ? input() : "echo " + n,
        shell_line(command_line_for(*solver.program, problem)),
        problem.task == Task::kFind && !problem.constraints ? " | qbench verify --n " + n : "");
  }
  // `count` and `solve` make one call with no limit, which cannot show every failure.
  const bool needs_check = counterexample.outcome.hint == kStateHint ||
                           problem.task == Task::kEnumerate ||
                           is_limit(counterexample.outcome.status);
  CommandLine line =
      needs_check
          ? CommandLine{"qbench", "check", solver.name, "--task", name_of(problem.task), "--n", n}
          : CommandLine{"qbench", problem.task == Task::kCount ? "count" : "solve", n, "--solver",
                        solver.name};
  const auto add = [&](const char* flag, const std::string& value) {
    line.insert(line.end(), {flag, value});
  };
  if (!solver.library.empty()) add("--plugin", solver.origin);
  if (solver.threaded) add("--threads", std::to_string(problem.threads));
  if (solver.randomised) add("--seed", std::to_string(problem.seed));
  for (const auto& [name, value] : problem.parameters) add("--param", join({name, value}, "="));
  if (needs_check || !problem.constraints) return shell_line(line);
  return input() + " | " + shell_line(line) + " --instance -";
}

// With a mistake, also a command line that shows it again.
void print_result(const Arguments& arguments, const CheckRequest& request,
                  const CheckResult& result) {
  std::string text = fmt::format("{}, {}: ", request.solver.name, name_of(request.problem.task));
  if (const auto& counterexample = result.counterexample) {
    const Outcome& outcome = counterexample->outcome;
    text += fmt::format(
        "{} at N = {}{}\n  what:      {}\n", name_of(outcome.status), counterexample->problem.n,
        counterexample->problem.constraints ? " with placed queens" : "", outcome.message);
    if (request.solver.source && !trim(outcome.printed).empty())
      text += fmt::format("  printed:   {}\n", replace_all(shortened(trim(outcome.printed), 300),
                                                           "\n", "\n             "));
    if (!outcome.hint.empty()) text += fmt::format("  hint:      {}\n", outcome.hint);
    if (result.has_evidence && request.sizes.empty() && result.passed.back() >= 8)
      text += fmt::format(
          "  note: it is right up to N = {0}; if it is meant for no more, add --n 1..{0}\n",
          result.passed.back());
    text +=
        fmt::format("  reproduce: {}\n", reproduction(arguments, request.solver, *counterexample));
  } else if (!result.has_evidence) {
    text += "no answer past N = 3 could be checked; choose sizes that it takes with --n\n";
  } else {
    text += fmt::format(
        "ok at N = {}{}\n", ranges({result.passed.begin(), result.passed.end()}),
        result.boards_passed > 0 ? ", and on " + plural(result.boards_passed, "random board") : "");
  }
  for (const std::string& note : result.notes) text += fmt::format("  note: {}\n", note);
  show_progress("");
  print(printable(text));
  for (const std::string& warning : result.warnings) log_warning(warning);
}

constexpr double kDefaultTimeout = 5;

std::vector<Solver> candidates(const Arguments& arguments, std::optional<Task> task,
                               Builds& builds) {
  const std::vector<PluginSource> plugins = read_plugins(arguments);
  if (const CommandLine line = arguments.all(kAfterDashes); !line.empty()) {
    for (const char* flag : {"--input", "--output", "--pattern"}) {
      if (arguments.has(flag))
        throw UserError(
            "{} is for a file, and a command after -- is strict; run `qbench check FILE`", flag);
    }
    if (arguments.has("NAME") || !plugins.empty()) {
      throw UserError("give a solver or a command after --, not both");
    }
    Solver solver = solver_for(shell_line(line), {.run = line, .folder = fs::current_path()},
                               task.value_or(Task::kCount));
    solver.takes_queens = arguments.has("--placed-queens");
    return {solver};
  }
  if (arguments.has("--placed-queens"))
    throw UserError(
        "--placed-queens is for a command after --; a plugin declares .takes_queens itself");
  if (const auto name = arguments.text("NAME")) {
    const Registry registry = discover_solvers(plugins);
    if (!names_a_file(*name, registry)) return {registry.at(*name)};
    const double timeout = arguments.parsed("--timeout", parse_seconds).value_or(kDefaultTimeout);
    return SourceBuilder(read_languages(), builds, timeout)
        .solvers_of({*name, *name, name_text(fs::path(*name).filename().string()),
                     read_convention_options(arguments)});
  }
  if (plugins.empty()) {
    throw UserError(
        "there is nothing to check; run `qbench check FILE`, `qbench check NAME` or `qbench check "
        "-- COMMAND...`");
  }
  std::vector<Solver> solvers;
  for (const PluginSource& plugin : plugins) {
    for (Solver& solver : list_plugin(plugin)) solvers.push_back(std::move(solver));
  }
  return solvers;
}

CheckRequest request_for(const Arguments& arguments, const Solver& solver, Task task) {
  CheckRequest request{solver, read_problem_options(arguments, task), {}, {}};
  request.problem.parameters = read_parameters(arguments, solver);
  request.settings.timeout = kDefaultTimeout;
  read_setting_options(arguments, request.settings);
  request.sizes = read_sizes(arguments, task);
  request.only = arguments.has("--only");
  if (request.only && request.sizes.empty())
    throw UserError("--only needs sizes; add --n, as in --n 8,26");
  return request;
}

// A program prints the same whatever the task, so it is checked once.
std::vector<Task> tasks_to_check(const Solver& solver, std::optional<Task> chosen, bool has_sizes) {
  if (chosen) return solver.does(*chosen) ? std::vector{*chosen} : std::vector<Task>();
  if (solver.program)
    return {solver.program->convention && solver.enumerates ? Task::kEnumerate : own_task(solver)};
  std::vector<Task> tasks(kTasks.begin(), kTasks.end());
  std::erase_if(tasks, [&](Task task) { return !solver.does(task); });
  // Sizes that suit the other tasks may be far too large for a list.
  if (has_sizes && tasks.size() > 1) std::erase(tasks, Task::kEnumerate);
  return tasks;
}

int check(const Arguments& arguments) {
  defer_interrupts();
  const std::optional<Task> chosen = arguments.parsed("--task", parse_task);
  Builds builds;
  std::vector<CheckRequest> requests;
  for (const Solver& candidate : candidates(arguments, chosen, builds)) {
    const auto& [solver, failure] = builds.ready(candidate);
    show_progress("");
    if (solver.source && solver.program)
      print(printable(fmt::format("{} {}\n", solver.name, solver.description)));
    if (failure) {
      constexpr std::size_t kFirstError = 1000;
      print(printable(shortened(failure->message, kFirstError)) + "\n");
      return kFailure;
    }
    for (const Task task : tasks_to_check(solver, chosen, arguments.has("--n")))
      requests.push_back(request_for(arguments, solver, task));
  }
  if (requests.empty()) {
    throw UserError("--task: the solver does not do '{}'; leave --task out", name_of(*chosen));
  }
  bool passed = true;
  for (const CheckRequest& request : requests) {
    const CheckResult result = run_check(request);
    print_result(arguments, request, result);
    passed = passed && result.passes();
  }
  return passed ? kSuccess : kFailure;
}

}  // namespace

Command check_command() {
  return {
      "check", "Test a solver for correctness only, and explain its first failure",
      with_convention_options(with_problem_options({
          {"NAME", "",
           "A source file, an executable, a plugin or a solver; without it, every solver of "
           "--plugin"},
          {kAfterDashes, "",
           "To check a command, end with: -- COMMAND... It gets N on standard input, and in place "
           "of {n}."},
          {"--task", "TASK",
           "count, find or enumerate; by default all that it does, or count for a command"},
          {"--placed-queens", "", "The program reads N and then N columns, with 0 for an open row"},
          {"--n", "SIZES", "Check these sizes, and 1, 2, 3 and 6, however long they take", true},
          {"--only", "", "Check exactly the sizes of --n"},
          {"--timeout", "TIME", "The limit for one call; 5s by default"},
          {"--memory", "SIZE", "The limit on resident memory; 4GB by default"},
      })),
      check};
}

}  // namespace qb
