#include "report/check_report.hpp"

#include <fmt/format.h>

#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string counterexample_lines(const CheckVerdict& verdict, const Solver& solver) {
  const Outcome& outcome = *verdict.counterexample->outcome;
  const Problem& problem = verdict.counterexample->planned->problem;
  std::string text =
      fmt::format("{} at N = {}{}\n  what:      {}\n", name_of(outcome.status), problem.n,
                  verdict.counterexample->planned->instance.empty() ? "" : " with placed queens",
                  outcome.message);
  if (solver.source && !trim(outcome.printed).empty())
    text += fmt::format("  printed:   {}\n", replace_all(shortened(trim(outcome.printed), 300),
                                                         "\n", "\n             "));
  if (!outcome.hint.empty()) text += fmt::format("  hint:      {}\n", outcome.hint);
  if (!verdict.passed.empty() && verdict.passed.back() >= kMaxEasyN &&
      verdict.passed.back() < problem.n && verdict.counterexample->benchmark->settings.slow)
    text += fmt::format(
        "  note: it is right up to N = {0}; if it is meant for no more, add --n 1..{0}\n",
        verdict.passed.back());
  return text;
}

}  // namespace

std::string check_report(const CheckVerdict& verdict, const Solver& solver, bool has_evidence,
                         const std::string& reproduction) {
  std::string text;
  if (verdict.counterexample != nullptr) {
    text = counterexample_lines(verdict, solver) + fmt::format("  reproduce: {}\n", reproduction);
  } else if (!has_evidence) {
    text = "no answer past N = 3 could be checked; choose sizes that it takes with --n\n";
  } else {
    const std::size_t boards = verdict.boards_passed;
    text = fmt::format("ok at N = {}{}\n", ranges(verdict.passed),
                       boards > 0 ? ", and on " + plural(boards, "random board") : "");
  }
  if (const Result* slow = verdict.slow)
    text += fmt::format("  note: stopped after N = {}, which took {}; go further with --n\n",
                        slow->planned->problem.n, readable_time(slow->seconds()));
  std::map<std::string, std::vector<std::uint64_t>> unchecked;  // the sizes, by the reason
  for (const Result* each : verdict.unchecked) {
    if (!why_unsupported(solver, each->planned->problem))
      unchecked[name_of(each->outcome->status) + ": " + each->outcome->message].push_back(
          each->planned->problem.n);
  }
  for (const auto& [reason, sizes] : unchecked)
    text += fmt::format("  note: N = {} was not checked: {}\n", ranges(sizes), reason);
  return text;
}

std::optional<std::string> shortcut_warning(std::span<const Result> results) {
  for (const Result& result : results) {
    if (!result.exclusion) continue;
    if (const auto [label, reason, remedy] = words_for(*result.exclusion); remedy != nullptr)
      return fmt::format("{}: {}. {}", result.planned->label, reason, remedy);
  }
  return std::nullopt;
}

}  // namespace qb
