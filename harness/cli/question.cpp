#include "cli/question.hpp"

#include "instance/instance.hpp"
#include "io/console.hpp"
#include "io/descriptor.hpp"
#include "process/cores.hpp"
#include "registry/default_solver.hpp"
#include "registry/native.hpp"
#include "registry/registry.hpp"
#include "run/discovery.hpp"
#include "text/encoding.hpp"
#include "text/quantity.hpp"
#include "text/words.hpp"

#include <unistd.h>

#include <array>

namespace qb {
namespace {

// Stops at the end of the first line with text, so that typing N and Enter is enough.
std::string read_size_text() {
  constexpr std::size_t kLongest = 1 << 16;
  if (isatty(STDIN_FILENO) != 0) log_info("type N and press Enter");
  std::string bytes;
  std::array<char, 4096> buffer;
  for (bool more = true; more && bytes.size() < kLongest;) {
    const std::string_view piece = read_some(STDIN_FILENO, buffer, "standard input");
    bytes += piece;
    const std::string text = decode_text(bytes);
    const bool half_a_character = bytes.find('\0') != std::string::npos && bytes.size() % 2 == 1;
    more =
        !piece.empty() &&
        (half_a_character || text.find('\n', text.find_first_not_of(" \t\n")) == std::string::npos);
  }
  std::string text(trim(replace_all(decode_text(bytes), kNoBreakSpace, " ")));
  if (text.empty()) throw UserError("N is missing; give it as an argument or on standard input");
  return text;
}

std::uint32_t read_size(const Arguments& arguments, Task task) {
  const bool given = arguments.has("N");
  const std::string text = given ? *arguments.text("N") : read_size_text();
  return static_cast<std::uint32_t>(at(given ? "N" : "N on standard input",
                                       [&] { return parse_whole(text, {1, largest_n(task)}); }));
}

std::uint32_t parse_threads(std::string_view text) {
  if (canonical(text) == "all") return usable_cores();
  return static_cast<std::uint32_t>(parse_whole(text, {1, kMostThreads}));
}

// Starting a worker takes longer than most answers, so it is done only where a plugin may be meant.
Registry registry_for(const Arguments& arguments) {
  if (arguments.has("--solver")) {
    return discover_solvers(plugins_from_flags(arguments.all("--plugin")));
  }
  if (arguments.has("--plugin"))
    throw UserError("--plugin: also say which solver to use with --solver");
  Registry registry;
  for (const NativeSolver& each : load_solvers("")) registry.add(each.info);
  return registry;
}

}  // namespace

std::vector<Option> with_problem_options(std::vector<Option> first) {
  first.insert(
      first.end(),
      {
          {"--plugin", "FILE", "Load the solvers of this shared library; may be repeated", true},
          {"--threads", "COUNT", "Use this many threads instead of every usable core"},
          {"--seed", "SEED", "The seed for a randomised solver; 1 by default"},
          {"--param", "KEY=VALUE", "Set a parameter of the solver; may be repeated", true},
      });
  return first;
}

Problem read_problem_options(const Arguments& arguments, Task task) {
  Problem problem{.task = task};
  problem.threads =
      at("--threads", [&] { return parse_threads(arguments.text("--threads").value_or("all")); });
  problem.seed = arguments.parsed("--seed", [](std::string_view text) { return parse_whole(text); })
                     .value_or(1);
  return problem;
}

Parameters read_parameters(const Arguments& arguments, const SolverInfo& solver) {
  Parameters parameters;
  for (const std::string& pair : arguments.all("--param")) {
    const std::size_t equals = pair.find('=');
    if (equals == std::string::npos) {
      throw UserError("--param: {} has no value; write KEY=VALUE", quote(pair));
    }
    at("--param",
       [&] { set_parameter(solver, pair.substr(0, equals), pair.substr(equals + 1), parameters); });
  }
  return parameters;
}

std::vector<Option> with_instance_options(std::vector<Option> first) {
  first.push_back(
      {"--instance", "FILE",
       "A board with constraints, in a CSPLib or Baekjoon format; - for standard input"});
  first.push_back(
      {"--diagonals", "COUNT", "Exclude only the first so many of the instance's diagonals"});
  return first;
}

bool read_instance_options(const Arguments& arguments, Problem& problem) {
  const auto diagonals =
      arguments.parsed("--diagonals", [](std::string_view text) { return parse_whole(text); });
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

std::vector<Option> question_options(const std::vector<Option>& more) {
  std::vector<Option> options = with_problem_options({
      {"N", "", "The size of the board; read from standard input if not given"},
      {"--solver", "NAME", "Use this solver instead of the fastest that fits"},
  });
  options = with_instance_options(options);
  options.insert(options.end(), more.begin(), more.end());
  return options;
}

Question read_question(const Arguments& arguments, Task task, bool by_units) {
  Problem problem = read_problem_options(arguments, task);
  const Registry registry = registry_for(arguments);
  if (!read_instance_options(arguments, problem)) {
    problem.n = read_size(arguments, task);
  } else if (arguments.has("N") && read_size(arguments, Task::kFind) != problem.n) {
    throw UserError("N is {}, but the instance has N = {}; leave N out", *arguments.text("N"),
                    problem.n);
  }
  const std::string name =
      arguments.text("--solver")
          .value_or(by_units ? kSolverWithUnits : default_solver(registry, problem));
  const SolverInfo& solver = *at("--solver", [&] { return &registry.at(name); });
  if (const auto reason = why_unsupported(solver, problem)) {
    throw UserError("{}; choose another with --solver, as `qbench list` shows them", *reason);
  }
  problem.parameters = read_parameters(arguments, solver);
  return {solver, problem};
}

}  // namespace qb
