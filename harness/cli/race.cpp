#include "cli/options.hpp"
#include "cli/run.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

using Namesakes = std::map<std::string, std::vector<SolverChoice>>;

// LABEL=WORD, or WORD alone.
struct Entrant {
  std::optional<std::string> label;
  std::string word;
};

Entrant entrant_in(const std::string& text) {
  const std::size_t equals = text.find('=');
  if (std::error_code absent; equals == std::string::npos || fs::exists(text, absent))
    return {std::nullopt, text};
  return {with_context(quote(text), [&] { return parse_name(name_text(text.substr(0, equals))); }),
          text.substr(equals + 1)};
}

// Builds the files among the entrants, and returns all solvers in the order given. `namesakes` gets
// those of files, by what follows the file's label in their names.
std::vector<SolverChoice> enter(const Arguments& arguments, Registry& registry,
                                SourceBuilder& builder, Namesakes& namesakes) {
  std::vector<Entrant> entrants;
  std::vector<bool> is_file;
  std::vector<SourceRequest> sources;
  for (const std::string& text : arguments.all("SOLVER")) {
    const auto& [label, word] = entrants.emplace_back(entrant_in(text));
    is_file.push_back(names_a_file(word, registry));
    if (!is_file.back()) {
      if (!is_pattern(word)) registry.at(composed(word));
      continue;
    }
    builder.stand_in_for(sources.emplace_back(SourceRequest{word, word, label.value_or(""),
                                                            read_convention_options(arguments),
                                                            arguments.all("--flags")}));
  }
  name_sources(sources);

  std::vector<SolverChoice> choices;
  auto source = sources.begin();
  for (std::size_t index = 0; index < entrants.size(); ++index) {
    const auto& [label, word] = entrants[index];
    if (!is_file[index]) {
      choices.push_back({{composed(word), "race"},
                         label ? std::optional(Located{*label, "race"}) : std::nullopt});
      continue;
    }
    for (const Solver& solver : add_source(arguments, *source, builder, registry)) {
      choices.push_back({{solver.name, word}});
      namesakes[solver.name.substr(source->name.size())].push_back(choices.back());
    }
    ++source;
  }
  return choices;
}

// The first task that they all do.
Task shared_task(const std::vector<SolverChoice>& choices, const Registry& registry) {
  for (const Task task : kTasks) {
    const auto does_it = [&](const SolverChoice& choice) {
      const Solver* solver = registry.find(choice.name.text);
      return solver == nullptr || solver->does(task);
    };
    if (std::ranges::all_of(choices, does_it)) return task;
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

// Under a gate, each solver of a new library must face its own old version, and not the first one.
std::vector<BenchmarkConfig> paired_benchmarks(const BenchmarkConfig& whole,
                                               const Namesakes& namesakes,
                                               const Registry& registry) {
  for (const SolverChoice& choice : whole.solvers) {
    const auto has_company = [&](const Namesakes::value_type& group) {
      return group.second.size() > 1 &&
             std::ranges::any_of(group.second, [&](const SolverChoice& each) {
               return each.name.text == choice.name.text;
             });
    };
    if (std::ranges::none_of(namesakes, has_company))
      throw UserError(
          "with files of several solvers, --max-ratio gates each against its namesake in another "
          "file, and {} has no namesake; choose the pairs in a config",
          choice.name.text);
  }
  std::vector<BenchmarkConfig> pairs;
  for (const auto& [suffix, solvers] : namesakes) {
    if (!registry.at(solvers.front().name.text).does(whole.task)) continue;
    pairs.push_back(whole);
    pairs.back().name += suffix;
    pairs.back().solvers = solvers;
  }
  return pairs.empty() ? std::vector{whole} : pairs;
}

int race(const Arguments& arguments) {
  arguments.required(
      "SOLVER", "`qbench race A B...` with solver names, source files, executables or plugins");
  BenchmarkConfig benchmark{.place = "race"};
  if (!arguments.has("--n"))
    benchmark.settings = {.timeout = 5, .budget = 0.3, .min_time = 0.002, .slow = 0.1};
  // Short samples lie close together in time, so more of the machine's drift cancels.
  if (arguments.has("--n")) benchmark.settings = {.precision = 0.002, .min_time = 0.002};
  override_settings(arguments, benchmark);
  const std::optional<Task> task = arguments.parsed("--task", parse_task);
  check_out_folder(arguments);

  defer_interrupts();
  Config config{.name = "race"};
  read_format_option(arguments, config.formats);
  Registry registry = discover_solvers(read_plugins(arguments));
  Builds builds;
  SourceBuilder builder(config.languages, builds, benchmark.settings.timeout);
  Namesakes namesakes;
  benchmark.solvers = enter(arguments, registry, builder, namesakes);
  benchmark.task = task.value_or(shared_task(benchmark.solvers, registry));
  benchmark.name = name_of(benchmark.task);
  const std::vector<std::uint64_t> sizes = read_sizes(arguments, benchmark.task);
  benchmark.boards =
      boards_of_sizes(benchmark.task, sizes.empty() ? rising_sizes(benchmark.task) : sizes);
  const bool has_pairs =
      benchmark.settings.max_ratio && namesakes.size() > 1 && arguments.all("SOLVER").size() > 1;
  config.benchmarks =
      has_pairs ? paired_benchmarks(benchmark, namesakes, registry) : std::vector{benchmark};
  const Selection selection{.baseline = arguments.parsed("--baseline", composed)};
  if (arguments.has("--n") && !arguments.has("--budget")) {
    constexpr double kWholeRace = 7;
    const auto cases = static_cast<double>(make_plan(config, registry, selection).cases.size());
    for (BenchmarkConfig& each : config.benchmarks)
      each.settings.budget = std::max(0.5, kWholeRace / cases);
  }
  return run_config(arguments, config, selection, registry, builds);
}

}  // namespace

Command race_command() {
  return {"race",
          "Check and time solvers against each other, on sizes that rise until each gets slow",
          with_convention_options(with_run_options(
              {{"SOLVER", "",
                "Names, source files, executables or plugins, each with an optional LABEL=", true},
               {"--flags", "FLAGS",
                "For the compiler, as in --flags=-O3; repeat it to race several builds", true}})),
          race};
}

}  // namespace qb
