#include "report/check_report.hpp"

#include <fmt/format.h>

#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string remedy_lines(const std::string& remedy) {
  return fmt::format("  remedy:    {}\n", replace_all(remedy, "\n", "\n             "));
}

std::string printed_lines(const std::string& printed) {
  return trim(printed).empty()
             ? ""
             : fmt::format("  printed:   {}\n",
                           replace_all(shortened(trim(printed), 300), "\n", "\n             "));
}

std::string counterexample_lines(const CheckVerdict& verdict, const Solver& solver) {
  const Outcome& outcome = *verdict.counterexample->outcome;
  const Problem& problem = verdict.counterexample->planned->problem;
  std::string text =
      fmt::format("{} at N = {}{}\n  what:      {}\n", name_of(outcome.status), problem.n,
                  verdict.counterexample->planned->instance.empty() ? "" : " with placed queens",
                  outcome.message);
  if (solver.info.source) text += printed_lines(outcome.printed);
  if (!outcome.hint.empty()) text += fmt::format("  hint:      {}\n", outcome.hint);
  if (!outcome.remedy.empty()) text += remedy_lines(outcome.remedy);
  if (!verdict.failed.empty() && !verdict.passed.empty() && verdict.passed.back() >= 4) {
    text += fmt::format("  note:      it fails at N = {}, and is right at N = {}\n",
                        ranges(verdict.failed), ranges(verdict.passed));
    if (verdict.failed.back() < 4 || verdict.failed.front() > verdict.passed.back())
      text += fmt::format("             if it is meant only for those, add --only --n {}\n",
                          shell_word(ranges(verdict.passed, kMaxCountN)));
  }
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
  if (verdict.counterexample != nullptr) return text;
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

std::string preparation_report(const SolverInfo& solver) {
  constexpr std::size_t kFirstError = 1000;
  const Failure& failure = *solver.failure;
  std::string text =
      fmt::format("{}: {}\n", solver.does_not_build ? "does not build" : name_of(failure.status),
                  shortened(failure.message, kFirstError));
  if (solver.does_not_build && solver.source && !solver.source->compiler.empty())
    text += fmt::format("  compiler:  {}\n", solver.source->compiler);
  text += printed_lines(failure.printed);
  if (failure.mistake) text += fmt::format("  hint:      {}\n", describe(*failure.mistake));
  return text + (failure.remedy.empty() ? "" : remedy_lines(failure.remedy));
}

std::optional<std::string> shortcut_warning(std::span<const Result> results) {
  if (const auto& stored = results.front().solver->stored; !stored.empty()) return describe(stored);
  for (const Result& result : results) {
    if (!result.exclusion) continue;
    if (const auto [label, reason, remedy] = words_for(*result.exclusion); remedy != nullptr)
      return fmt::format("{}: {}. {}", result.planned->label, reason, remedy);
  }
  return std::nullopt;
}

}  // namespace qb
