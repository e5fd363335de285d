#include <elf.h>

#include "cli/timed_run.hpp"
#include "exec/shipped.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

Config config_from(const Selection& selection) {
  if (selection.solvers.empty() || selection.sizes.empty()) {
    throw UserError(
        "name a config file, or give both --solver and --n, as in `qbench run --solver "
        "bitmask --n 8..12`");
  }
  const Task task = selection.task.value_or(Task::kCount);
  BenchmarkConfig benchmark{.place = "--n",
                            .name = name_of(task),
                            .task = task,
                            .boards = boards_of_sizes(task, selection.sizes)};
  for (const std::string& name : selection.solvers)
    benchmark.solvers.push_back({{name, "--solver"}});
  return {.name = "run", .benchmarks = {benchmark}};
}

bool is_a_program(const fs::path& file) {
  std::error_code absent;
  return fs::is_regular_file(file, absent) &&
         (start_of(file, 4) == ELFMAG || language_of(file, read_languages()) != nullptr);
}

// In `--n 8 9`, the 9 stands where a config would.
void refuse_stray_value(const Arguments& arguments, const std::string& word) {
  std::error_code absent;
  const bool selects = arguments.has("--solver") || arguments.has("--n");
  if (!selects || word.find_first_of("./") != std::string::npos || fs::exists(word, absent)) return;
  throw UserError(
      "{} is no config file; for several values, repeat the flag, as in --solver A --solver B or "
      "--n 8 --n 9",
      quote(word));
}

int run(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.parsed("CONFIG", config_named);
  if (file) refuse_stray_value(arguments, *file);
  if (file && is_a_program(*file))
    throw UserError(
        "{0} is a program, and not a config; time it with `qbench race {0}`, or test it with "
        "`qbench check {0}`",
        shell_word(*file));
  Selection selection{.solvers = names_in(arguments.all("--solver"), composed),
                      .task = arguments.parsed("--task", parse_task)};
  const Task widest = selection.task.value_or(file ? Task::kFind : Task::kCount);
  selection.sizes = read_sizes(arguments, widest);
  return (file ? TimedRun(arguments, read_config(*file), selection)
               : TimedRun(arguments, config_from(selection)))
      .finish();
}

}  // namespace

Command run_command() {
  return {"run", "Check and time the solvers of a config, and write the reports",
          with_run_options({
              {"CONFIG", "",
               "A YAML config, or the name of one that comes with qbench, such as full. With one, "
               "--solver, --n and --task select cases"},
              {"--solver", "SOLVER",
               "A solver, a pattern such as 'team-*', or all; may be repeated", true},
              unconfined_option(),
          }),
          run};
}

}  // namespace qb
