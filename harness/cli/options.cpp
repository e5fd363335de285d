#include "cli/options.hpp"

#include "bench/solvers.hpp"
#include "exec/process_executor.hpp"
#include "queens/instance.hpp"
#include "report/reports.hpp"
#include "util/encoding.hpp"
#include "util/parse.hpp"
#include "util/text.hpp"

namespace qb {

Option size_option() {
  return {"N", "", "The size of the board; read from standard input if not given"};
}

Option checkpoint_option() {
  return {"--checkpoint", "FILE",
          "Record each finished unit here, and continue from what it holds"};
}

Option scheme_option() {
  return {"--scheme", "NAME",
          "Begin a new checkpoint in this scheme of units, such as color-join-1"};
}

Option parameter_option() {
  return {"--param", "KEY=VALUE", "Set a parameter of the solver; may be repeated", true};
}

std::vector<std::uint64_t> read_sizes(const Arguments& arguments, Task task) {
  std::vector<std::uint64_t> sizes;
  for (const std::string& text : arguments.all("--n"))
    with_context("--n", [&] { add_sizes(replace_all(text, ",", ", "), task, sizes); });
  return sizes;
}

Option unconfined_option() {
  return {"--unconfined", "", "Run sources and executables with all your rights"};
}

Option plugin_option() {
  return {"--plugin", "FILE",
          "Load the solvers of a plugin: a source, a folder or a shared library; may be repeated",
          true};
}

std::vector<SolverSpec> read_plugins(const Arguments& arguments) {
  std::vector<SolverSpec> specs;
  for (const std::string& file : arguments.all("--plugin")) {
    if (file.empty()) throw UserError("--plugin is empty; name a source or a shared library");
    specs.push_back({.target = file, .place = "--plugin"});
  }
  return specs;
}

std::vector<Option> with_problem_options(std::vector<Option> first) {
  first.insert(first.end(),
               {
                   plugin_option(),
                   {"--threads", "COUNT", "Use this many threads instead of every usable core"},
                   {"--seed", "SEED", "The seed for a randomised solver; 1 by default"},
                   parameter_option(),
               });
  return first;
}

Problem read_problem_options(const Arguments& arguments, Task task) {
  Problem problem{.task = task};
  problem.threads = with_context(
      "--threads", [&] { return parse_threads(arguments.text("--threads").value_or("all")); });
  problem.seed = arguments.parsed("--seed", [](std::string_view text) { return parse_uint(text); })
                     .value_or(1);
  return problem;
}

std::pair<std::string, std::string> key_and_value(const std::string& pair) {
  const std::size_t equals = pair.find('=');
  if (equals == std::string::npos)
    throw UserError("--param: {} has no value; write KEY=VALUE", quote(pair));
  return {pair.substr(0, equals), pair.substr(equals + 1)};
}

Parameters read_parameters(const Arguments& arguments, const Solver& solver) {
  Parameters parameters;
  for (const std::string& pair : arguments.all("--param")) {
    const auto given = key_and_value(pair);
    with_context("--param", [&] { set_parameter(solver, given.first, given.second, parameters); });
  }
  return parameters;
}

std::vector<Option> with_report_options(std::vector<Option> first) {
  first.push_back({"--format", "FORMAT",
                   "Write these reports: " + join(format_names(), ", ") + ", or all for " +
                       join(default_formats(), ", ") +
                       "; may be repeated. With only one, --out - prints it",
                   true});
  first.push_back({"--details", "", "Also print the full tables"});
  return first;
}

std::vector<std::string> read_formats(const Arguments& arguments,
                                      const std::vector<Located>& configured) {
  std::vector<std::string> formats;
  for (const Located& each : configured)
    with_context(each.place, [&] { add_formats(each.text, formats); });
  if (arguments.has("--format")) formats.clear();
  for (const std::string& text : arguments.all("--format"))
    with_context("--format", [&] { add_formats(text, formats); });
  return formats;
}

std::vector<Option> with_instance_options(std::vector<Option> first) {
  first.push_back(
      {.name = "--instance",
       .value = "FILE",
       .help = "A board with constraints, in a CSPLib or Baekjoon format; - for standard input",
       .takes_dash = true});
  first.push_back(
      {"--diagonals", "COUNT", "Exclude only the first so many of the instance's diagonals"});
  return first;
}

bool read_instance_options(const Arguments& arguments, Problem& problem) {
  const auto diagonals =
      arguments.parsed("--diagonals", [](std::string_view text) { return parse_uint(text); });
  const std::optional<std::string> file = arguments.text("--instance");
  if (!file && diagonals)
    throw UserError("--diagonals goes with --instance; add that, or leave this out");
  if (!file) return false;
  Instance instance = read_instance(*file);
  if (diagonals > 0 && !instance.diagonals)
    throw UserError("--diagonals: {} lists no diagonals; leave this out", *file);
  apply_instance(std::move(instance), diagonals, problem);
  return true;
}

std::vector<Option> with_setting_options(std::vector<Option> first) {
  for (const Setting& each : all_settings())
    first.push_back({each.flag(), each.value_name, each.help, each.member.is_list});
  return first;
}

void read_setting_options(const Arguments& arguments, Settings& settings) {
  for (const Setting& each : all_settings()) {
    if (arguments.has(each.flag())) each.member.reset(settings);
    for (const std::string& text : arguments.all(each.flag()))
      with_context(each.flag(), [&] { each.member.parse(settings, text); });
  }
}

std::vector<Option> with_convention_options(std::vector<Option> first) {
  first.insert(
      first.end(),
      {
          {"--input", "WAY", "How a source file takes N: " + alternatives(input_names())},
          {"--arguments", "WORDS", "The arguments that it needs, as in '{n} {threads}'"},
          {"--output", "WHAT", "What it prints: " + alternatives(output_names())},
          {"--pattern", "REGEX",
           "Where its count is, as in 'found (\\d+)', or each queen's row and column; or none"},
          {"--encoding", "NAME", "How the sources were saved if not as UTF-8, such as cp949"},
          {"--strict", "", "Allow only N on standard input, and the bare answer"},
          unconfined_option(),
      });
  return first;
}

ConventionChoice read_convention_options(const Arguments& arguments) {
  ConventionChoice choice{
      arguments.parsed("--input", parse_input), arguments.parsed("--output", parse_output),
      arguments.parsed("--pattern", parse_pattern).value_or(""), arguments.has("--strict")};
  choice.encoding = arguments.parsed("--encoding", parse_encoding).value_or("");
  choice.arguments = arguments.parsed("--arguments", parse_arguments).value_or(CommandLine());
  if (const auto sizes = read_sizes(arguments, Task::kFind); sizes.size() == 1)
    choice.only_n = static_cast<std::uint32_t>(sizes.front());
  if (choice.strict && choice.names_a_form())
    throw UserError(
        "--strict allows only one convention; leave out --input, --arguments, --output and "
        "--pattern");
  return choice;
}

Registry read_solvers(const Arguments& arguments) {
  ProcessExecutor executor;
  const Config config{.name = "", .solvers = read_plugins(arguments)};
  Solvers solvers(executor, config);
  solvers.declare_all();
  // What was built must outlast its scratch folder, and is then a library like any other.
  static std::vector<Descriptor> libraries;
  Registry registry;
  for (Solver solver : solvers.registry().all()) {
    if (std::string& library = solver.plugin()->library; solver.info.source) {
      library = path_of(
          libraries.emplace_back(memory_file(Mapping(open_for_reading(library).get()).bytes())));
      solver.sandbox.reset();
    }
    registry.add(std::move(solver));
  }
  return registry;
}

}  // namespace qb
