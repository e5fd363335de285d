#include "cli/question.hpp"

#include <unistd.h>

#include <array>

#include "cli/shared_options.hpp"
#include "io/console.hpp"
#include "io/descriptor.hpp"
#include "io/files.hpp"
#include "registry/default_solver.hpp"
#include "registry/native.hpp"
#include "registry/registry.hpp"
#include "run/discovery.hpp"
#include "text/encoding.hpp"
#include "text/escape.hpp"
#include "text/quantity.hpp"
#include "text/words.hpp"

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
  std::string text(trim(decode_pasted_text(bytes)));
  if (text.empty()) throw UserError("N is missing; give it as an argument or on standard input");
  return text;
}

std::uint32_t read_size(const Arguments& arguments, Task task) {
  const bool given = arguments.has("N");
  const std::string text = given ? *arguments.text("N") : read_size_text();
  if (std::error_code absent; given && !all_digits(text) && fs::is_regular_file(text, absent))
    throw UserError("{} is a file, and not a size; give a board with --instance FILE", quote(text));
  return static_cast<std::uint32_t>(at(given ? "N" : "N on standard input",
                                       [&] { return parse_whole(text, {1, largest_n(task)}); }));
}

// Starting a worker takes longer than most answers, so it is done only where a plugin may be meant.
Registry registry_for(const Arguments& arguments) {
  if (arguments.has("--solver")) {
    return discover_solvers(read_plugins(arguments));
  }
  if (arguments.has("--plugin"))
    throw UserError("--plugin: also say which solver to use with --solver");
  Registry registry;
  for (const NativeSolver& each : load_solvers("")) registry.add(each.info);
  return registry;
}

}  // namespace

std::vector<Option> question_options(const std::vector<Option>& more) {
  std::vector<Option> options = with_problem_options({
      size_option(),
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
