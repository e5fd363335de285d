#include <random>
#include <set>

#include "bench/execution.hpp"
#include "bench/preparation.hpp"
#include "cli/run_options.hpp"
#include "config/planner.hpp"
#include "exec/process_executor.hpp"
#include "process/process.hpp"
#include "queens/judge.hpp"
#include "queens/references.hpp"
#include "report/check_report.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::vector<SolverSpec> solvers_to_check(const Arguments& arguments, std::optional<Task> task) {
  std::vector<SolverSpec> plugins = read_plugins(arguments);
  if (const CommandLine line = arguments.all(kAfterDashes); !line.empty()) {
    for (const char* flag : {"--input", "--arguments", "--output", "--pattern", "--encoding"}) {
      if (arguments.has(flag))
        throw UserError(
            "{} is for a file, and a command after -- is strict; run `qbench check FILE`", flag);
    }
    if (arguments.has("SOLVER") || !plugins.empty())
      throw UserError("give a solver or a command after --, not both");
    return {{.kind = SolverSpec::Kind::kCommand,
             .name = shell_line(line),
             .command = {.run = line, .folder = fs::current_path()},
             .task = task.value_or(Task::kCount),
             .takes_queens = arguments.has("--placed-queens")}};
  }
  if (arguments.has("--placed-queens"))
    throw UserError(
        "--placed-queens is for a command after --; a plugin declares .takes_queens itself");
  if (const auto name = arguments.text("SOLVER"))
    return {{.kind = SolverSpec::Kind::kName,
             .target = *name,
             .place = "check",
             .convention = read_convention_options(arguments)}};
  if (plugins.empty())
    throw UserError(
        "there is nothing to check; run `qbench check FILE`, `qbench check SOLVER` or `qbench "
        "check "
        "-- COMMAND...`");
  return plugins;
}

// A program prints the same whatever the task, so it is checked once.
std::vector<Task> tasks_to_check(const Solver& solver, std::optional<Task> chosen, bool has_sizes) {
  if (chosen) return solver.does(*chosen) ? std::vector{*chosen} : std::vector<Task>();
  if (solver.program() != nullptr) {
    const std::optional<Convention>& convention = solver.program()->convention;
    const bool only_lists = convention && solver.abilities.enumerates && !convention->has_total();
    return {only_lists ? Task::kEnumerate : own_task(solver)};
  }
  std::vector<Task> tasks(kTasks.begin(), kTasks.end());
  std::erase_if(tasks, [&](Task task) { return !solver.does(task); });
  // Sizes that suit the other tasks may be far too large for a list.
  if (has_sizes && tasks.size() > 1) std::erase(tasks, Task::kEnumerate);
  return tasks;
}

std::vector<std::uint64_t> sizes_to_check(const Arguments& arguments, const Solver& solver,
                                          Task task) {
  std::vector<std::uint64_t> sizes = read_sizes(arguments, task);
  if (arguments.has("--only")) return sizes;
  // Solutions go wrong most on the trivial board, the two without a solution, and the one that has
  // fewer solutions than the board before it.
  sizes.insert(sizes.end(), {1, 2, 3, 6});
  if (solver.abilities.min_n == solver.abilities.max_n) sizes.push_back(solver.abilities.min_n);
  if (arguments.has("--n")) return sizes;
  // Six in a row, since closed forms go by N mod 6.
  if (task == Task::kFind)
    add_sizes("1..40, 210..215, 2010..2015, 99991, 99994..99999", task, sizes);
  for (std::uint32_t n = 1; task != Task::kFind && n <= max_n_of(task) && reference_for(n); ++n)
    sizes.push_back(n);
  return sizes;
}

// Placed queens that do not attack each other, as an online judge would give them. A lookup table
// cannot hold the answers for these.
void add_random_boards(BenchmarkConfig& benchmark) {
  constexpr std::uint32_t kRandomBoards = 24;
  std::mt19937_64 random(benchmark.seeds.front());
  for (std::uint32_t board = 0; board < kRandomBoards;) {
    Problem problem{*benchmark.task, 5 + board / 4};
    const auto line = [&] { return static_cast<std::uint32_t>(random() % problem.n); };
    std::set<Square> queens;
    while (queens.size() < 1 + board % 2) queens.insert({line(), line()});
    problem.constraints =
        std::make_shared<Constraints>(Constraints{{queens.begin(), queens.end()}});
    if (!why_impossible(problem))
      benchmark.boards.push_back(
          {.problem = problem, .instance = fmt::format("random board {}", ++board)});
  }
}

// A benchmark for each solver and task.
std::vector<Lineup> one_by_one(const Arguments& arguments, const Lineup& whole) {
  std::vector<Lineup> lineups;
  for (const Member& member : whole.members) {
    const Solver& solver = *member.solver;
    for (const Task task : tasks_to_check(solver, whole.benchmark.task, arguments.has("--n"))) {
      Lineup& added = lineups.emplace_back(
          with_task({whole.benchmark, {member}}, task, sizes_to_check(arguments, solver, task)));
      if (solver.abilities.takes_queens) add_random_boards(added.benchmark);
    }
  }
  if (lineups.empty())
    throw UserError("--task: the solver does not do '{}'; leave --task out",
                    name_of(*whole.benchmark.task));
  return lineups;
}

CommandLine with_given_flags(CommandLine line, const Arguments& arguments,
                             std::initializer_list<const char*> flags) {
  for (const char* flag : flags) {
    if (const auto value = arguments.text(flag)) line.insert(line.end(), {flag, *value});
  }
  return line;
}

std::string check_of_the_file(const Arguments& arguments, const Problem& problem) {
  CommandLine line =
      with_given_flags({"qbench", "check", *arguments.text("SOLVER"), "--task",
                        name_of(problem.task), "--n", std::to_string(problem.n), "--only"},
                       arguments,
                       {"--input", "--arguments", "--output", "--pattern", "--encoding", "--config",
                        "--timeout", "--memory", "--threads", "--seed"});
  for (const auto& [name, value] : problem.parameters)
    line.insert(line.end(), {"--param", join({name, value}, "=")});
  for (const char* flag : {"--strict", "--unconfined"}) {
    if (arguments.has(flag)) line.emplace_back(flag);
  }
  return shell_line(line);
}

std::string reproduction(const Arguments& arguments, const Solver& solver, const Problem& problem,
                         const Outcome& outcome) {
  const std::string n = std::to_string(problem.n);
  const auto input = [&] {
    return "printf " + shell_word(replace_all(placed_queens_text(problem), "\n", "\\n"));
  };
  if (std::error_code absent; fs::exists(arguments.text("SOLVER").value_or(""), absent) &&
                              !arguments.has("--plugin") && !solver.origin.place.empty())
    return check_of_the_file(arguments, problem);
  if (solver.program() != nullptr && is_limit(outcome.status) && !problem.constraints) {
    const CommandLine line{"qbench", "check", "--task", name_of(problem.task), "--n", n, "--only"};
    return shell_line(with_given_flags(line, arguments, {"--timeout", "--memory"})) + " -- " +
           shell_line(solver.program()->run);
  }
  if (solver.program() != nullptr) {
    return fmt::format(
        "{} | {}{}", solver.abilities.takes_queens ? input() : "echo " + n,
        shell_line(command_line_for(*solver.program(), problem)),
        problem.task == Task::kFind && !problem.constraints ? " | qbench verify --n " + n : "");
  }
  // `count` and `solve` make one call with no limit, which cannot show every failure.
  const bool needs_check = outcome.mistake == Mistake::kState || problem.task == Task::kEnumerate ||
                           is_limit(outcome.status);
  CommandLine line =
      needs_check
          ? CommandLine{"qbench", "check", solver.name, "--task", name_of(problem.task), "--n", n}
          : CommandLine{"qbench", problem.task == Task::kCount ? "count" : "solve", n, "--solver",
                        solver.name};
  const auto add = [&](const char* flag, const std::string& value) {
    line.insert(line.end(), {flag, value});
  };
  if (needs_check) line = with_given_flags(line, arguments, {"--timeout", "--memory"});
  if (!solver.plugin()->library.empty()) add("--plugin", solver.origin.place);
  if (solver.abilities.threaded) add("--threads", std::to_string(problem.threads));
  if (solver.abilities.randomised) add("--seed", std::to_string(problem.seed));
  for (const auto& [name, value] : problem.parameters) add("--param", join({name, value}, "="));
  if (needs_check || !problem.constraints) return shell_line(line);
  return input() + " | " + shell_line(line) + " --instance -";
}

// Returns the exit code.
int print_verdict(const Arguments& arguments, const Registry& solvers,
                  std::span<const Result> results) {
  const Case& first = *results.front().planned;
  const Solver& solver = solvers.at(first.solver);
  if (solver.is_program_file() && !solver.info.does_not_build)
    print(printable(introduction(solver)) + "\n");
  if (solver.info.failure) {
    print(printable(preparation_report(solver.info)));
    return solver.info.failure->status == Status::kUnreadable ? kBadInput : kFailure;
  }
  const CheckVerdict verdict(results, arguments.has("--n"));
  // Below N = 4 there is nothing to search.
  const bool has_evidence =
      !verdict.passed.empty() && (arguments.has("--only") || verdict.passed.back() >= 4);
  const Result* failure = verdict.counterexample;
  const std::string again =
      failure != nullptr
          ? reproduction(arguments, solver, failure->planned->problem, *failure->outcome)
          : "";
  print(printable(fmt::format("{}, {}: {}", first.label, name_of(first.problem.task),
                              check_report(verdict, solver, has_evidence, again))));
  if (const auto warning = shortcut_warning(results); warning && failure == nullptr)
    log_warning(*warning);
  if (failure != nullptr && failure->has(Status::kUnreadable)) return kBadInput;
  return failure == nullptr && has_evidence ? kSuccess : kFailure;
}

int check(const Arguments& arguments, const std::function<int(const Run&)>& print_marks) {
  const std::optional<Task> task = arguments.parsed("--task", parse_task);
  const bool has_sizes = !read_sizes(arguments, task.value_or(Task::kFind)).empty();
  if (arguments.has("--only") && !has_sizes)
    throw UserError("--only needs sizes; add --n, as in --n 8,26");
  const Problem options = read_problem_options(arguments, Task::kCount);
  constexpr double kSlowSeconds = 0.25;
  const BenchmarkConfig benchmark{
      .place = "check",
      .task = task,
      .threads = {options.threads},
      .seeds = {options.seed},
      .settings = {.timeout = 5,
                   .budget = 0,
                   .min_time = 0.001,
                   .slow = has_sizes ? std::nullopt : std::optional(kSlowSeconds)}};
  Config config{
      .name = "check", .entrants = solvers_to_check(arguments, task), .benchmarks = {benchmark}};
  const bool is_assignment = read_assignment(arguments, kAssignmentSettings, config);
  drop_own_benchmarks(config);
  read_run_options(arguments, config);
  read_build_options(arguments, config);

  read_formats(arguments, config.formats);  // whoever tries a config out wants to hear of a mistake
  config.profiles = false;
  fit_to_machine(config);

  defer_interrupts();
  ProcessExecutor executor;
  Solvers solvers(executor, config);
  const std::vector<SolverChoice> choices = solvers.declare_all();
  std::vector<Lineup> lineups = line_up(config, choices, solvers.registry());
  std::vector<Entrant> entrants = entrants_of(lineups);
  for (Entrant& each : entrants) each.may_be_a_table |= !arguments.has("--only");
  prepare(solvers, entrants);
  if (!is_assignment) lineups = one_by_one(arguments, lineups.front());
  const Procedure procedure = is_assignment ? Procedure{.diagnoses = true, .repeats = true}
                                            : Procedure{.diagnoses = true,
                                                        .repeats = true,
                                                        .stops_at_a_failure = true,
                                                        .counts_nodes = false,
                                                        .min_calls = 2};
  const ScratchFolder scratch;
  RunFolder folder(scratch.path(), ExistingRun::kRefuse);
  std::signal(SIGPIPE, SIG_IGN);
  const Run run =
      execute(header_for(make_plan(config, lineups), config, solvers), procedure, solvers, folder);

  show_progress("");
  std::signal(SIGPIPE, SIG_DFL);
  if (is_assignment && print_marks) return print_marks(run);
  const std::vector<Result> results = results_of(run);
  int exit_code = kSuccess;
  for (const Benchmark& each : run.header.plan.benchmarks) {
    const auto own = std::ranges::equal_range(results, &each, {}, &Result::benchmark);
    exit_code = std::max(exit_code, print_verdict(arguments, solvers.registry(), own));
  }
  return exit_code;
}

}  // namespace

Command check_command(const std::function<int(const Run&)>& print_marks) {
  return {
      "check", "Test a solver for correctness only, and explain its first failure",
      with_convention_options(with_problem_options({
          {"SOLVER", "",
           "A source file, a project's folder, an executable, a plugin or a solver; without it, "
           "every solver of "
           "--plugin"},
          {kAfterDashes, "",
           "A command to check. It gets N on standard input, and in place "
           "of {n}"},
          {"--task", "TASK",
           "count, find or enumerate; by default all that it does, or count for a command"},
          {"--placed-queens", "", "The program reads N and then N columns, with 0 for an open row"},
          {"--n", "SIZES", "Check these sizes, and 1, 2, 3 and 6, however long they take", true},
          config_option(),
          {"--only", "", "Check exactly the sizes of --n"},
          {"--timeout", "TIME", "The limit for one call; 5s by default"},
          {"--memory", "SIZE", "The limit on resident memory; 4GB by default"},
      })),
      [print_marks](const Arguments& arguments) { return check(arguments, print_marks); }};
}

}  // namespace qb
