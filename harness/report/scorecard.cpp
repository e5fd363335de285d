// What each solver passed.
#include <fmt/format.h>

#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string status_tally(const Findings& findings) {
  std::map<Status, std::size_t> counts;
  for (const Result& result : findings.results) {
    if (result.outcome != nullptr) ++counts[result.outcome->status];
  }
  std::string parts = tally(counts);
  if (const std::size_t rest = findings.results.size() - finished_cases(findings.run); rest > 0)
    parts += (parts.empty() ? "" : ", ") + grouped(rest) + " not run";
  if (parts.empty()) return "No cases were run.";
  return fmt::format("The run has {}: {}. {} failed.", plural(findings.results.size(), "case"),
                     parts, findings.failures.empty() ? "None" : grouped(findings.failures.size()));
}

}  // namespace

std::string remark_on(const Result& failure, bool names_the_benchmark) {
  const Outcome& outcome = *failure.outcome;
  const SolverRecord& solver = *failure.solver;
  std::string where;
  if (!solver.failure) {
    where = " at " + describe_board(*failure.planned) +
            (names_the_benchmark ? " of " + failure.benchmark->name : "");
  } else if (solver.does_not_build && solver.source && !solver.source->compiler.empty()) {
    where = " with " + solver.source->compiler;
  }
  return fmt::format(
      "{}{}: {}{}", state_of(failure), where,
      key_line(failure.contradicted_by != nullptr ? explanation(failure) : outcome.message),
      outcome.hint.empty() ? "" : "; " + outcome.hint);
}

void add_scorecard(Document& document, const Findings& findings) {
  Table table{{{"Solver"}, {"Cases passed", Align::kRight}, {"First failure or limit"}}};
  for (const Score& score : findings.scores) {
    std::string passed = fmt::format("{}/{}", score.passed, score.cases);
    if (!score.left_out.empty()) passed += " (" + tally(score.left_out) + ")";
    const Result* failure = score.unreadable != nullptr ? score.unreadable : score.first_failure;
    table.rows.push_back(
        {{score.label},
         {passed},
         {failure != nullptr ? remark_on(*failure, findings.run.header.plan.benchmarks.size() > 1)
                             : ""}});
  }
  drop_empty_columns(table);
  document.add(Heading{2, "Cases passed", true});
  document.add(Paragraph{status_tally(findings)});
  document.add(std::move(table));
}

}  // namespace qb
