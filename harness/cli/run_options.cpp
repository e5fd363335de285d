#include "cli/run_options.hpp"

#include "cli/publish.hpp"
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
  if (arguments.has("--seeds")) benchmark.seeds.clear();
  for (const std::string& text : arguments.all("--seeds"))
    with_context("--seeds", [&] { add_numbers(text, benchmark.seeds); });
  benchmark.gives_cores |= arguments.has("--threads");
  if (arguments.has("--threads")) benchmark.threads.clear();
  for (const std::string& text : arguments.all("--threads")) {
    with_context("--threads", [&] { add_threads(text, benchmark.threads); });
  }
}

}  // namespace

std::vector<Option> with_folder_options(std::vector<Option> first) {
  first.insert(
      first.end(),
      {
          {.name = "--out",
           .value = "DIR",
           .help = "Write here instead of into a new folder under reports/",
           .takes_dash = true},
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
          {"--n", "SIZES",
           "Board sizes, such as 8, 8..12, '8, 26', '8..64 step 8' or '100..1e6 x10'", true},
          {"--task", "TASK", "count (the default), find or enumerate"},
          plugin_option(),
          {"--dry-run", "", "List the cases and run nothing"},
          {"--threads", "COUNTS", "Thread counts, such as 1, '1, 2' or all", true},
          {"--seeds", "SEEDS",
           "The seeds of randomised solvers, such as 1..20; a new one in each round by default",
           true},
          {"--benchmark", "NAME", "Run only this benchmark of the config; may be repeated", true},
          {"--baseline", "SOLVER", "The solver that the others are compared with"},
          {"--flags", "FLAGS",
           "For the compiler, as in --flags=-O3 or --flags=c++:-O3; repeat it to race several "
           "builds",
           true},
          {"--compiler", "LANGUAGE:TOOL",
           "Such as c++:clang++ or python:pypy3; repeat it to race several", true},
          {"--profile", "", "Also list the hottest lines of each solver; that needs Valgrind"},
          {"--param", "KEY=VALUES",
           "Set a parameter, or sweep it over a list or a range such as 1..4; may be repeated",
           true},
      });
  return with_report_options(with_folder_options(std::move(first)));
}

Option config_option() {
  return {"--config", "FILE", "An assignment: a config, or baekjoon-9663 or baekjoon-3344"};
}

ConventionChoice convention_for(const std::vector<fs::path>& paths, const Arguments& arguments,
                                const Config& config) {
  const ConventionChoice flags = read_convention_options(arguments);

  for (const SolverSpec& source : config.solvers) {
    std::error_code absent;
    const fs::path named = fs::weakly_canonical(source.target, absent);
    const auto is_named = [&](const fs::path& path) {
      return is_within(named, fs::weakly_canonical(path, absent));
    };
    if (source.kind == SolverSpec::Kind::kFile && std::ranges::any_of(paths, is_named))
      return merged(source.convention, flags);
  }
  return merged(flags, config.convention);
}

bool read_assignment(const Arguments& arguments, const Settings& settings, Config& own) {
  const std::optional<std::string> file = arguments.text("--config");
  if (!file) return false;
  Config config = read_config(*file, settings);
  config.entrants = std::move(own.entrants);
  for (SolverSpec& each : config.entrants) {
    if (each.kind == SolverSpec::Kind::kName)
      each.convention = convention_for({each.target}, arguments, config);
  }
  const bool has_benchmarks = !config.benchmarks.empty();
  if (has_benchmarks && std::ranges::none_of(config.benchmarks,
                                             [](const auto& each) { return each.solvers.empty(); }))
    throw UserError(
        "{}: every benchmark has its own solvers; leave 'solvers' out of those that are the "
        "assignment",
        *file);
  for (const char* flag : {"--n", "--task", "--only"}) {
    if (has_benchmarks && arguments.has(flag))
      throw UserError("{} gives the sizes and the tasks; leave out {}, or change that file", *file,
                      flag);
  }
  if (!has_benchmarks) {
    config.name = own.name;
    config.benchmarks = std::move(own.benchmarks);
    config.shared_budget = own.shared_budget;
  }
  own = std::move(config);
  return has_benchmarks;
}

void drop_own_benchmarks(Config& config) {
  std::erase_if(config.benchmarks, [](const auto& each) { return !each.solvers.empty(); });
}

void read_run_options(const Arguments& arguments, Config& config) {
  for (BenchmarkConfig& each : config.benchmarks) read_benchmark_options(arguments, each);
  // An entry of `sources` that no benchmark names only says how to read an entrant.
  if (std::ranges::all_of(config.benchmarks, [](const auto& each) { return each.solvers.empty(); }))
    std::erase_if(config.solvers,
                  [](const SolverSpec& each) { return each.kind == SolverSpec::Kind::kFile; });
  for (const SolverSpec& plugin : read_plugins(arguments))
    config.solvers.emplace_back(plugin).build = config.build;
  if (arguments.has("--unconfined")) config.isolation.wanted = Confinement::kNone;
}

Destination::Destination(const Arguments& arguments) : out(arguments.text("--out")) {
  if (out && out->empty()) throw UserError("--out is empty; name a folder");
  for (const std::string& text : arguments.all("--retry")) {
    for (const std::string& name : split(text, ','))
      retry.push_back(with_context("--retry", [&] { return parse_status(name); }));
  }
  const bool resumes = arguments.has("--retry") || arguments.has("--resume");
  if (resumes && arguments.has("--force"))
    throw UserError("--resume keeps a run and --force replaces it; give only one");
  if (resumes && out == kStandardOutput)
    throw UserError("--out - keeps no run that could be resumed; name a folder");
  if (resumes) existing = ExistingRun::kResume;
  if (arguments.has("--force")) existing = ExistingRun::kReplace;
}

void read_build_options(const Arguments& arguments, Config& config) {
  BuildChoices given;
  for (const std::string& text : arguments.all("--flags"))
    given.flags.push_back(
        with_context("--flags", [&] { return parse_build_choice(text, config.languages); }));
  for (const std::string& text : arguments.all("--compiler"))
    given.compilers.push_back(
        with_context("--compiler", [&] { return parse_compiler(text, config.languages); }));
  for (SolverSpec& each : config.solvers) each.build = merged(given, each.build);
  for (SolverSpec& each : config.entrants) each.build = merged(given, config.build);
}

}  // namespace qb
