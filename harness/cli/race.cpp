#include "cli/timed_run.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// LABEL=WORD, or WORD alone.
SolverSpec entrant_in(const std::string& text, const Arguments& arguments) {
  SolverSpec spec{.kind = SolverSpec::Kind::kName,
                  .target = text,
                  .place = "race",
                  .convention = read_convention_options(arguments)};
  const std::size_t equals = text.find('=');
  if (std::error_code absent; equals == std::string::npos || fs::exists(text, absent)) return spec;
  spec.name =
      with_context(quote(text), [&] { return parse_name(name_text(text.substr(0, equals))); });
  spec.target = text.substr(equals + 1);
  return spec;
}

// The first task that all the named solvers do.
Task shared_task(const std::vector<Member>& members) {
  for (const Task task : kTasks) {
    const auto does_it = [&](const Member& each) { return each.solver->does(task); };
    if (std::ranges::any_of(members, does_it) &&
        std::ranges::all_of(members,
                            [&](const Member& each) { return !each.is_named || does_it(each); }))
      return task;
  }
  return Task::kCount;
}

std::vector<std::uint64_t> rising_sizes(Task task) {
  std::vector<std::uint64_t> sizes;
  add_sizes(
      std::array{
          "4..27",
          "4, 6, 8, 10, 12, 14, 16, 18, 20, 22, 24, 26, 28, 30, 32, 50, 100, 1e3, 1e4, 1e5, 1e6",
          "4..16"}
          .at(static_cast<std::size_t>(task)),
      task, sizes);
  return sizes;
}

int race(const Arguments& arguments) {
  arguments.required(
      "SOLVER", "`qbench race A B...` with solver names, source files, executables or plugins");
  BenchmarkConfig benchmark{.place = "race", .task = arguments.parsed("--task", parse_task)};
  const bool has_sizes = !read_sizes(arguments, benchmark.task.value_or(Task::kFind)).empty();
  // Short samples lie close together in time, so more of the machine's drift cancels.
  benchmark.settings =
      has_sizes
          ? Settings{.precision = 0.002, .min_time = 0.002}
          : Settings{.timeout = 5, .budget = 0.02, .min_time = 0.002, .slow = 0.1, .focus = 0.6};
  Config config{.name = "race", .benchmarks = {benchmark}};
  for (const std::string& text : arguments.all("SOLVER"))
    config.entrants.push_back(entrant_in(text, arguments));
  constexpr double kWholeRace = 7;
  if (has_sizes && !arguments.has("--budget")) config.shared_budget = kWholeRace;
  const bool is_assignment = read_assignment(arguments, {.min_time = 0.002}, config);

  TimedRun run(arguments, std::move(config));
  if (is_assignment) return run.finish();
  // The task may depend on what the prepared solvers turn out to do.
  for (Lineup& lineup : run.lineups) {
    const Task task = lineup.benchmark.task.value_or(shared_task(lineup.members));
    lineup = with_task(lineup, task, has_sizes ? read_sizes(arguments, task) : rising_sizes(task));
  }
  return run.finish();
}

}  // namespace

Command race_command() {
  return {"race",
          "Check and time solvers against each other, on sizes that rise until each gets slow",
          with_convention_options(with_run_options(
              {{"SOLVER", "",
                "Names, source files, projects' folders, executables or plugins, each with an "
                "optional LABEL=",
                true},
               config_option()})),
          race};
}

}  // namespace qb
