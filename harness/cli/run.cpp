#include "cli/run.hpp"

#include <elf.h>

#include "bench/instructions.hpp"
#include "bench/journal.hpp"
#include "bench/probes.hpp"
#include "bench/resume.hpp"
#include "bench/runner.hpp"
#include "cli/options.hpp"
#include "config/planner.hpp"
#include "exec/machine.hpp"
#include "exec/process.hpp"
#include "util/format.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// Turns the flags of `qbench run` into a config, or into changes to one.
struct RunRequest {
  Config config;
  Selection selection;
};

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

RunRequest read_run_request(const Arguments& arguments) {
  const std::optional<std::string> file = arguments.text("CONFIG");
  if (file) refuse_stray_value(arguments, *file);
  if (file && is_a_program(*file))
    throw UserError(
        "{0} is a program, and not a config; time it with `qbench race {0}`, or test it with "
        "`qbench check {0}`",
        shell_word(*file));
  Selection selection{.solvers = names_in(arguments.all("--solver"), composed),
                      .task = arguments.parsed("--task", parse_task),
                      .baseline = arguments.parsed("--baseline", composed)};
  const Task widest = selection.task.value_or(file ? Task::kFind : Task::kCount);
  selection.sizes = read_sizes(arguments, widest);
  RunRequest request = file ? RunRequest{read_config(*file), selection}
                            : RunRequest{config_from(selection), {.baseline = selection.baseline}};
  for (BenchmarkConfig& each : request.config.benchmarks) override_settings(arguments, each);
  read_format_option(arguments, request.config.formats);
  for (PluginSource& plugin : read_plugins(arguments)) {
    request.config.plugins.push_back(std::move(plugin));
  }
  return request;
}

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

std::vector<Status> statuses_to_retry(const Arguments& arguments) {
  std::vector<Status> statuses;
  for (const std::string& text : arguments.all("--retry")) {
    for (const std::string& name : split(text, ','))
      statuses.push_back(with_context("--retry", [&] { return parse_status(name); }));
  }
  return statuses;
}

ExistingRun existing_run(const Arguments& arguments) {
  const bool resumes = !statuses_to_retry(arguments).empty() || arguments.has("--resume");
  if (resumes && arguments.has("--force"))
    throw UserError("--resume keeps a run and --force replaces it; give only one");
  if (resumes) return ExistingRun::kResume;
  return arguments.has("--force") ? ExistingRun::kReplace : ExistingRun::kRefuse;
}

int run(const Arguments& arguments) {
  const auto [config, selection] = read_run_request(arguments);
  defer_interrupts();
  Registry registry = discover_solvers(config.plugins);
  for (const Solver& command : config.commands) registry.add(command);
  check_out_folder(arguments);
  Builds builds;
  SourceBuilder builder(config.languages, builds);
  for (const SourceRequest& source : config.sources)
    add_source(arguments, source, builder, registry);
  return run_config(arguments, config, selection, registry, builds);
}

}  // namespace

void override_settings(const Arguments& arguments, BenchmarkConfig& benchmark) {
  read_setting_options(arguments, benchmark.settings);
  for (const std::string& pair : arguments.all("--param")) {
    const auto [name, values] = key_and_value(pair);
    if (benchmark.parameters.empty() || benchmark.parameters.back().name.text != name)
      benchmark.parameters.push_back({{name, "--param"}, {}});
    for (const std::string& value : split(values, ','))
      benchmark.parameters.back().values.emplace_back(trim(value));
  }
  if (!arguments.has("--dry-run")) require_valgrind(benchmark.settings);
  if (arguments.has("--threads")) benchmark.threads.clear();
  for (const std::string& text : arguments.all("--threads")) {
    with_context("--threads", [&] { add_threads(text, benchmark.threads); });
  }
}

std::vector<Option> with_folder_options(std::vector<Option> first) {
  first.insert(
      first.end(),
      {
          {"--out", "DIR", "Write here instead of into a new folder under reports/"},
          {"--force", "", "Replace the run or the reports that --out already holds"},
          {"--resume", "", "Continue the run in --out, or else the newest run of this name"},
          {"--retry", "STATUS",
           "Resume, and repeat the cases that ended so, such as timeout; may be repeated", true},
      });
  return with_setting_options(std::move(first));
}

std::vector<Option> with_run_options(std::vector<Option> first) {
  first.insert(
      first.end(),
      {
          {"--n", "SIZES", "Board sizes, such as 8, 8..12 or '8, 26'", true},
          {"--task", "TASK", "count (the default), find or enumerate"},
          plugin_option(),
          {"--dry-run", "", "List the cases and run nothing"},
          {"--threads", "COUNTS", "Thread counts, such as 1, '1, 2' or all", true},
          {"--baseline", "NAME", "The solver that the others are compared with"},
          {"--param", "KEY=VALUES",
           "Set a parameter, or sweep it over a list or a range such as 1..4; may be repeated",
           true},
      });
  return with_report_options(with_folder_options(std::move(first)));
}

void check_out_folder(const Arguments& arguments) {
  const fs::path journal = fs::path(arguments.text("--out").value_or("")) / kJournalName;
  if (std::error_code absent;
      arguments.has("--out") && !arguments.has("--dry-run") && fs::exists(journal, absent))
    check_may_write(AppendFile(journal), existing_run(arguments));
}

fs::path folder_for_run(const Arguments& arguments, const Config& config) {
  return choose_folder(arguments.text("--out"), config.reports_folder, config.name,
                       existing_run(arguments), config.formats);
}

std::vector<Solver> add_source(const Arguments& arguments, const SourceRequest& source,
                               SourceBuilder& builder, Registry& registry) {
  const bool builds = !arguments.has("--dry-run") || extension_of(source.file) == "so";
  std::vector<Solver> solvers;
  for (const SourceRequest& variant : variants_of(source))
    std::ranges::move(
        builds ? builder.solvers_of(variant) : std::vector{builder.stand_in_for(variant)},
        std::back_inserter(solvers));
  for (const Solver& solver : solvers) {
    registry.add(solver);
    if (builds && solver.program && &solver == solvers.data())
      log_info(solver.name + " " + solver.description);
  }
  return solvers;
}

RunResult run_plan(const Arguments& arguments, const Config& config, Plan plan,
                   const Registry& registry, Builds& builds, AppendFile& journal) {
  check_may_write(journal, existing_run(arguments));
  std::signal(SIGPIPE, SIG_IGN);  // a closed log must not cost the run
  log_info(fmt::format("running {} into {}", plural(plan.cases.size(), "case"),
                       journal.path().parent_path().string()));

  SolverFiles files;
  builds.ready_all(plan, registry, files);
  probe_sources(plan, builds);
  add_fingerprints(plan, builds, files);
  RunHeader header{
      utc_now("%Y-%m-%dT%H:%M:%SZ"), config.text, this_machine(), this_build(), std::move(plan),
      statuses_to_retry(arguments)};
  Run run = begin_run(journal, header, existing_run(arguments));
  std::optional<Interrupted> interruption;
  try {
    // After an edit the run resumes itself, so that no result of the old version stays.
    while (!run_cases(std::move(run), builds, files, journal)) {
      for (const std::string& file : files.refresh()) {
        const std::string warning =
            file +
            " changed during the run, so the cases that it had finished were stale and ran again.";
        if (std::ranges::count(header.plan.warnings, warning) == 0)
          header.plan.warnings.push_back(warning);
      }
      header.retry.clear();
      add_fingerprints(header.plan, builds, files);
      run = begin_run(journal, header, ExistingRun::kResume);
    }
  } catch (const Interrupted& caught) {
    interruption = caught;
    log_warning("interrupted; everything finished so far is saved, and --resume continues it");
  } catch (const MachineFault& fault) {
    throw MachineFault("{}. Then --resume continues the run", fault.what());
  }
  journal.sync();
  return {read_journal_if_begun(journal.path(), &journal).value().history.run, interruption};
}

int run_config(const Arguments& arguments, const Config& config, const Selection& selection,
               const Registry& registry, Builds& builds) {
  Plan plan = make_plan(config, registry, selection);
  if (arguments.has("--dry-run")) {
    print_cases(plan);
    return kSuccess;
  }
  const fs::path folder = folder_for_run(arguments, config);
  AppendFile journal(folder / kJournalName);
  const auto [run, interruption] =
      run_plan(arguments, config, std::move(plan), registry, builds, journal);
  const int exit_code = publish(run, folder, arguments.has("--details"));
  return interruption ? interruption->exit_code() : exit_code;
}

Command run_command() {
  return {"run", "Check and time every case, print a summary, and write the reports",
          with_run_options({
              {"CONFIG", "", "A YAML config. With one, --solver, --n and --task select cases"},
              {"--solver", "NAME", "A solver, a pattern such as 'team-*', or all; may be repeated",
               true},
          }),
          run};
}

}  // namespace qb
