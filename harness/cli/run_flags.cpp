#include "cli/run_flags.hpp"

#include "cli/shared_options.hpp"
#include "config/boards.hpp"
#include "config/values.hpp"
#include "text/escape.hpp"
#include "text/quantity.hpp"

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

void override_settings(const Arguments& arguments, BenchmarkConfig& benchmark) {
  Settings& settings = benchmark.settings;
  settings.timeout = arguments.parsed("--timeout", parse_timeout).value_or(settings.timeout);
  settings.memory = arguments.parsed("--memory", parse_bytes).value_or(settings.memory);
  settings.budget = arguments.parsed("--budget", parse_seconds).value_or(settings.budget);
  settings.repetitions =
      arguments.parsed("--repetitions", parse_repetitions).value_or(settings.repetitions);
  if (arguments.has("--threads")) benchmark.threads.clear();
  for (const std::string& text : arguments.all("--threads")) {
    at("--threads", [&] { add_threads(text, benchmark.threads); });
  }
}

}  // namespace

RunRequest read_run_request(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.text("CONFIG");
  if (file) refuse_stray_value(arguments, *file);
  Selection selection{.solvers = arguments.all("--solver"),
                      .task = arguments.parsed("--task", parse_task),
                      .baseline = arguments.text("--baseline")};
  const Task widest = selection.task.value_or(file ? Task::kFind : Task::kCount);
  for (const std::string& text : arguments.all("--n")) {
    at("--n", [&] { add_sizes(text, widest, selection.sizes); });
  }
  RunRequest request = file ? RunRequest{read_config(*file), selection}
                            : RunRequest{config_from(selection), {.baseline = selection.baseline}};
  for (BenchmarkConfig& each : request.config.benchmarks) override_settings(arguments, each);
  for (PluginSource& plugin : read_plugins(arguments)) {
    request.config.plugins.push_back(std::move(plugin));
  }
  return request;
}

}  // namespace qb
