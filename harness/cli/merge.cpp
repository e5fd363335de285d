#include <unistd.h>

#include "cli/options.hpp"
#include "cli/question.hpp"
#include "count/audit.hpp"
#include "count/total.hpp"
#include "exec/registry.hpp"
#include "report/reports.hpp"
#include "util/log.hpp"
#include "util/parse.hpp"

namespace qb {
namespace {

int merge(const Arguments& arguments) {
  arguments.required("FILE", "`qbench merge FILE...` with the checkpoints of one count");
  const auto how_many = arguments.parsed("--recheck", [](std::string_view text) {
    return canonical(text) == "all" ? Bounds().max : parse_uint(text);
  });
  if (arguments.has("--independent") && !how_many)
    throw UserError("--independent goes with --recheck; add --recheck COUNT");
  const std::optional<std::string> record = arguments.text("--audit");
  // As in `merge --audit part-*.txt`, where the shell makes the first checkpoint its value.
  if (record && has_signature(*record, "qbench-checkpoint format="))
    throw UserError("--audit would replace the checkpoint {}; name a file such as audit.md",
                    *record);
  Problem problem = read_problem_options(arguments, Task::kCount);
  Sums sums;
  for (const std::string& file : arguments.all("FILE")) sums.read(file);
  if (!sums.scheme)
    throw UserError(
        "no file holds a count yet; name the files that `qbench count --checkpoint` wrote");
  problem.n = sums.scheme->n;
  problem.scheme = sums.scheme->name;
  // Both come before the rechecks, which may take days.
  const Table hashes = record ? file_hashes(arguments.all("FILE")) : Table();
  if (record && access(fs::absolute(*record).parent_path().c_str(), W_OK) != 0)
    fail_with_errno("write", *record);
  std::vector<Recheck> rechecks;
  if (how_many) {
    const Solver solver = read_solvers(arguments).at(sums.scheme->solver);

    problem.parameters = read_parameters(arguments, solver);
    if (const auto reason = why_unsupported(solver, problem))
      throw UserError("--recheck: {}; leave it out", *reason);
    if (arguments.has("--independent"))
      with_context("--independent",
                   [&] { set_parameter(solver, "route", "backtracking", problem.parameters); });
    distrust_exits_of(solver);
    rechecks = recheck(sums, solver, problem, *how_many);
  }
  const Wide total = checked_total(sums);
  print_count(arguments, problem, total);
  if (!record) return kSuccess;

  log_info("counting the symmetric solutions for the audit");
  const Audit audit{sums, total, hashes, rechecks, symmetric_solutions(problem.n, problem.threads)};
  replace_file(*record, to_markdown(audit_document(audit)));
  if (!audit.is_congruent())
    throw BadResult("the total fails the congruence modulo 8, so a unit is wrong; see {}", *record);
  return kSuccess;
}

}  // namespace

Command merge_command() {
  return {"merge", "Add up the checkpoint files of one count, and print the total",
          with_problem_options(
              {{"FILE", "", "The checkpoints", true},
               {"--recheck", "COUNT",
                "Count this many random units, or all, again with another kernel"},
               {"--independent", "",
                "Recheck by backtracking, which shares no join code and is far slower"},
               {"--audit", "FILE", "Write a record of the count in Markdown"},
               unique_option()}),
          merge};
}

}  // namespace qb
