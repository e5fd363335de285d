#include "cli/commands.hpp"
#include "cli/question.hpp"
#include "counting/recheck.hpp"
#include "counting/total.hpp"
#include "counting/unique.hpp"
#include "run/discovery.hpp"
#include "text/quantity.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

int merge(const Arguments& arguments) {
  arguments.required("FILE", "`qbench merge FILE...` with the checkpoints of one count");
  const auto how_many = arguments.parsed("--recheck", [](std::string_view text) {
    return canonical(text) == "all" ? Bounds().most : parse_whole(text);
  });
  Problem problem = read_problem_options(arguments, Task::kCount);
  Sums sums;
  for (const std::string& file : arguments.all("FILE")) sums.read(file);
  if (!sums.scheme)
    throw UserError(
        "no file holds a count yet; name the files that `qbench count --checkpoint` wrote");
  if (how_many) {
    const SolverInfo solver =
        discover_solvers(plugins_from_flags(arguments.all("--plugin"))).at(sums.scheme->solver);
    problem.n = sums.scheme->n;
    problem.parameters = read_parameters(arguments, solver);
    if (const auto reason = why_unsupported(solver, problem))
      throw UserError("--recheck: {}; leave it out", *reason);
    recheck(sums, solver, problem, *how_many);
  }
  const std::uint64_t total = checked_total(sums);
  if (arguments.has("--unique") && sums.scheme->n > kLargestCountN)
    throw UserError("--unique takes N up to {}; leave it out", kLargestCountN);
  print(fmt::format("{}\n", arguments.has("--unique")
                                ? unique_solutions(sums.scheme->n, total, problem.threads)
                                : total));
  return kSuccess;
}

}  // namespace

Command merge_command() {
  return {"merge", "Add up the checkpoint files of one count, and print the total",
          with_problem_options({{"FILE", "", "The checkpoints", true},
                                {"--recheck", "COUNT",
                                 "Count this many random units, or all, again with another kernel"},
                                {"--unique", "", "Print the count up to rotation and reflection"}}),
          merge};
}

}  // namespace qb
