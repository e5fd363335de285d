#include "cli/exam_output.hpp"

#include <fmt/format.h>

#include "io/console.hpp"
#include "io/files.hpp"
#include "text/escape.hpp"
#include "text/readable.hpp"
#include "text/words.hpp"
#include "verify/judge.hpp"

namespace qb {
namespace {

std::string reproduction(const SolverInfo& solver, const Mistake& mistake) {
  const Problem& problem = mistake.problem;
  const std::string n = std::to_string(problem.n);
  const auto input = [&] {
    return "printf " + shell_word(replace_all(placed_queens_text(problem), "\n", "\\n"));
  };
  if (solver.program) {
    return fmt::format(
        "{} | {}{}", solver.takes_queens ? input() : "echo " + n,
        shell_line(command_line_for(*solver.program, problem)),
        problem.task == Task::kFind && !problem.constraints ? " | qbench verify --n " + n : "");
  }
  // `count` and `solve` make one call with no limit, which cannot show every failure.
  const bool needs_check = mistake.outcome.hint == kStateHint || is_limit(mistake.outcome.status);
  CommandLine line =
      needs_check
          ? CommandLine{"qbench", "check", solver.name, "--task", name_of(problem.task), "--n", n}
          : CommandLine{"qbench", problem.task == Task::kCount ? "count" : "solve", n, "--solver",
                        solver.name};
  const auto add = [&](const char* flag, const std::string& value) {
    line.insert(line.end(), {flag, value});
  };
  if (!solver.library.empty()) add("--plugin", solver.origin);
  if (solver.threaded) add("--threads", std::to_string(problem.threads));
  if (solver.randomised) add("--seed", std::to_string(problem.seed));
  for (const auto& [name, value] : problem.parameters) add("--param", join({name, value}, "="));
  if (needs_check || !problem.constraints) return shell_line(line);
  return input() + " | " + shell_line(line) + " --instance -";
}

}  // namespace

void print_exam(const Exam& exam, const ExamResult& result) {
  std::string text = fmt::format("{}, {}: ", exam.solver.name, name_of(exam.problem.task));
  if (const auto& mistake = result.mistake) {
    const Outcome& outcome = mistake->outcome;
    text += fmt::format("{} at N = {}{}\n  what:      {}\n", name_of(outcome.status),
                        mistake->problem.n,
                        mistake->problem.constraints ? " with placed queens" : "", outcome.message);
    if (!outcome.hint.empty()) text += fmt::format("  hint:      {}\n", outcome.hint);
    text += fmt::format("  reproduce: {}\n", reproduction(exam.solver, *mistake));
  } else if (!result.has_evidence()) {
    text += "no answer past N = 3 could be checked; choose sizes that it takes with --n\n";
  } else {
    text += fmt::format(
        "ok at N = {}{}\n", ranges({result.passed.begin(), result.passed.end()}),
        result.boards_passed > 0 ? ", and on " + plural(result.boards_passed, "random board") : "");
  }
  for (const std::string& note : result.notes) text += fmt::format("  note: {}\n", note);
  show_progress("");
  print(printable(text));
  for (const std::string& warning : result.warnings) log_warning(warning);
}

}  // namespace qb
