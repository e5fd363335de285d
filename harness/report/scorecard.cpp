// What each solver or student passed.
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
  return fmt::format(
      "{}: {}. {}.", plural(findings.results.size(), "case"), parts,
      findings.failures.empty() ? "No failures" : plural(findings.failures.size(), "failure"));
}

}  // namespace

std::string remark_on(const Score& score, bool names_the_benchmark) {
  if (const Result* result = score.unreadable)
    return "its answer is unreadable: " + result->outcome->message;
  if (!score.is_graded())
    return score.student->not_graded.empty()
               ? "the run ended before all sizes were tried; continue it with --resume"
               : score.student->not_graded;
  const Result* result = score.first_failure;
  if (result == nullptr) return "";
  const Outcome& outcome = *result->outcome;
  return fmt::format(
      "{} at {}{}: {}{}", state_of(*result), describe_board(*result->planned),
      names_the_benchmark ? " of " + result->benchmark->name : "",
      key_line(result->contradicted_by != nullptr ? explanation(*result) : outcome.message),
      outcome.hint.empty() ? "" : "; " + outcome.hint);
}

void add_scorecard(Document& document, const Findings& findings) {
  Table table{{{"Solver"}, {"Cases passed", Align::kRight}, {"First failure or limit"}}};
  for (const Score& score : findings.scores) {
    std::string passed = fmt::format("{}/{}", score.passed, score.cases);
    if (!score.left_out.empty()) passed += " (" + tally(score.left_out) + ")";
    table.rows.push_back({{score.label},
                          {score.is_graded() ? passed : "not graded"},
                          {remark_on(score, findings.run.header.plan.benchmarks.size() > 1)}});
  }
  document.add(Heading{2, "Cases passed", true});
  document.add(Paragraph{status_tally(findings)});
  document.add(std::move(table));
}

}  // namespace qb
