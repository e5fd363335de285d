#include "cli/commands.hpp"
#include "cli/exam_output.hpp"
#include "cli/shared_options.hpp"
#include "config/values.hpp"
#include "io/files.hpp"
#include "process/interrupt.hpp"
#include "run/builds.hpp"
#include "run/discovery.hpp"
#include "run/examination.hpp"
#include "text/quantity.hpp"

namespace qb {
namespace {

constexpr double kDefaultTimeout = 5;

std::vector<SolverInfo> candidates(const Arguments& arguments, std::optional<Task> task) {
  const std::vector<PluginSource> plugins = read_plugins(arguments);
  if (const CommandLine line = arguments.all(kAfterDashes); !line.empty()) {
    if (arguments.has("NAME") || !plugins.empty()) {
      throw UserError("give a solver or a command after --, not both");
    }
    SolverInfo solver = solver_for(shell_line(line), {.run = line, .folder = fs::current_path()},
                                   task.value_or(Task::kCount));
    solver.takes_queens = arguments.has("--placed-queens");
    return {solver};
  }
  if (arguments.has("--placed-queens"))
    throw UserError(
        "--placed-queens is for a command after --; a plugin declares .takes_queens itself");
  if (const auto name = arguments.text("NAME")) return {discover_solvers(plugins).at(*name)};
  if (plugins.empty()) {
    throw UserError(
        "there is nothing to check; run `qbench check NAME`, `qbench check --plugin "
        "FILE` or `qbench check -- COMMAND...`");
  }
  std::vector<SolverInfo> solvers;
  for (const PluginSource& plugin : plugins) {
    for (SolverInfo& solver : list_plugin(plugin)) solvers.push_back(std::move(solver));
  }
  return solvers;
}

Exam exam_for(const Arguments& arguments, const SolverInfo& solver, Task task) {
  Exam exam{solver, read_problem_options(arguments, task), {}, {}};
  exam.problem.parameters = read_parameters(arguments, solver);
  exam.settings.timeout = arguments.parsed("--timeout", parse_timeout).value_or(kDefaultTimeout);
  exam.settings.memory = arguments.parsed("--memory", parse_bytes).value_or(exam.settings.memory);
  for (const std::string& text : arguments.all("--n"))
    at("--n", [&] { add_sizes(text, task, exam.sizes); });
  return exam;
}

int check(const Arguments& arguments) {
  defer_interrupts();
  const std::optional<Task> chosen = arguments.parsed("--task", parse_task);
  Builds builds;
  std::vector<Exam> exams;
  for (const SolverInfo& solver : candidates(arguments, chosen)) {
    for (const Task task : {Task::kCount, Task::kFind}) {
      if (!solver.does(task) || chosen.value_or(task) != task) continue;
      exams.push_back(
          exam_for(arguments, solver.program ? builds.ready(solver).info : solver, task));
    }
  }
  if (exams.empty()) {
    throw UserError("--task: the solver does not do '{}'; leave --task out", name_of(*chosen));
  }
  bool passed = true;
  for (const Exam& exam : exams) {
    const ExamResult result = examine(exam);
    print_exam(exam, result);
    passed = passed && result.passes();
  }
  return passed ? kSuccess : kFailure;
}

}  // namespace

Command check_command() {
  return {
      "check", "Test a solver for correctness only, and explain its first failure",
      with_problem_options({
          {"NAME", "", "The solver; without it, every solver of --plugin"},
          {kAfterDashes, "", "To check a program, end with: -- COMMAND..."},
          {"--task", "TASK", "count or find; by default both, or count for a program"},
          {"--placed-queens", "", "The program reads N and then N columns, with 0 for an open row"},
          {"--n", "SIZES", "Check these sizes, and 1, 2, 3 and 6, however long they take", true},
          {"--timeout", "TIME", "The limit for one call; 5s by default"},
          {"--memory", "SIZE", "The limit on resident memory; 4GB by default"},
      }),
      check};
}

}  // namespace qb
