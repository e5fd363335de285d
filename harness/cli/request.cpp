#include "cli/request.hpp"

#include "util/format.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

void read_benchmark_options(const Arguments& arguments, BenchmarkConfig& benchmark) {
  read_setting_options(arguments, benchmark.settings);
  for (const std::string& pair : arguments.all("--param")) {
    const auto [name, values] = key_and_value(pair);
    if (benchmark.parameters.empty() || benchmark.parameters.back().name.text != name)
      benchmark.parameters.push_back({{name, "--param"}, {}});
    for (const std::string& value : split(values, ','))
      benchmark.parameters.back().values.emplace_back(trim(value));
  }
  if (arguments.has("--threads")) benchmark.threads.clear();
  for (const std::string& text : arguments.all("--threads")) {
    with_context("--threads", [&] { add_threads(text, benchmark.threads); });
  }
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

}  // namespace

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

void read_request_options(const Arguments& arguments, Request& request) {
  Config& config = request.config;
  for (BenchmarkConfig& each : config.benchmarks) read_benchmark_options(arguments, each);
  read_format_option(arguments, config.formats);
  std::ranges::move(read_plugins(arguments), std::back_inserter(config.solvers));
  request.selection.baseline = arguments.parsed("--baseline", composed);

  if (arguments.has("--unconfined")) config.confinement = Confinement::kNone;

  request.out = arguments.text("--out");
  for (const std::string& text : arguments.all("--retry")) {
    for (const std::string& name : split(text, ','))
      request.retry.push_back(with_context("--retry", [&] { return parse_status(name); }));
  }
  const bool resumes = arguments.has("--retry") || arguments.has("--resume");
  if (resumes && arguments.has("--force"))
    throw UserError("--resume keeps a run and --force replaces it; give only one");
  if (resumes) request.existing = ExistingRun::kResume;
  if (arguments.has("--force")) request.existing = ExistingRun::kReplace;
}

int run_request(const Arguments& arguments, const Request& request) {
  if (arguments.has("--dry-run")) {
    print_cases(dry_run(request));
    return kSuccess;
  }
  const Execution done = carry_out(request);
  const int exit_code = publish(done.run, done.folder, arguments.has("--details"));
  return done.interruption ? done.interruption->exit_code() : exit_code;
}

}  // namespace qb
