#include "trial/diagnosis.hpp"

#include <fmt/format.h>

#include <set>

#include "exec/process_executor.hpp"
#include "queens/judge.hpp"
#include "trial/trial.hpp"
#include "util/regex.hpp"

namespace qb {
namespace {

Outcome outcome_at(std::uint32_t n, Job job) {
  job.problem.n = n;
  if (why_unsupported(job.solver, job.problem)) return {Status::kUnsupported};
  ReferenceOracle oracle(job.problem);
  return run_trial(job, oracle).outcome;
}

bool wants_an_argument(Job job) {
  Solver& solver = job.solver;
  if (!solver.program || solver.source || solver.takes_queens ||
      mentions(solver.program->run, "{n}"))
    return false;
  solver.program->run.emplace_back("{n}");
  return outcome_at(job.problem.n, job).status == Status::kOk &&
         outcome_at(5, job).status == Status::kOk;
}

// Under a judge's strict form, the usual mistake is a file that was left over from testing.
bool opens_input_file(Job job) {
  if (!job.solver.source || !job.solver.program || job.solver.program->convention) return false;
  job.solver.program->convention.emplace();
  job.watches_input = true;
  return run_job(job).reply.opened_input_file;
}

// What the wrong counts of several boards have in common.
std::optional<std::string> pattern_of_counts(const Job& job, const Outcome& failure) {
  std::set<AnswerValue> answers{failure.answer};
  bool fails_on_odd_only = job.problem.n % 2 == 1;
  for (const std::uint32_t n : {5U, 6U, 7U, 8U}) {
    const Outcome outcome = outcome_at(n, job);
    if (outcome.status == Status::kUnsupported) return std::nullopt;
    answers.insert(outcome.answer);
    fails_on_odd_only =
        fails_on_odd_only && outcome.status == (n % 2 == 1 ? Status::kWrong : Status::kOk);
  }
  if (answers.size() == 1 && failure.answer)
    return job.solver.program && !job.solver.source
               ? "it prints the same for every N, so it ignores its input"
               : "it gives the same count for every N";
  if (fails_on_odd_only)
    return "it fails on odd N only; if it mirrors half of the first row, count the middle column "
           "once";
  return std::nullopt;
}

}  // namespace

std::string diagnose(const Job& job, const Outcome& failure) {
  if (job.problem.n > kMaxEasyN || job.problem.constraints || failure.hint == kStateHint)
    return failure.hint;
  if (opens_input_file(job)) return "it opens input.txt, but N comes on standard input";
  if (wants_an_argument(job))
    return "it ignores standard input, and takes N as an argument; add {n} to the command";
  if (failure.status != Status::kWrong || job.problem.task == Task::kFind) return failure.hint;
  if (const auto pattern = pattern_of_counts(job, failure)) return *pattern;
  if (job.problem.n == kMaxEasyN) return failure.hint;
  // On a tiny board many mistakes give the same number. A larger one tells them apart.
  for (const std::uint32_t n : {kMaxEasyN, kMaxEasyN + 1}) {
    const Outcome outcome = outcome_at(n, job);
    if (outcome.status == Status::kWrong && !outcome.hint.empty() && outcome.answer)
      return fmt::format("at N = {} it {}", n, explanation(outcome));
  }
  return failure.hint;
}

void doubt_if_it_takes_more_input(Job job, Outcome& failure) {
  if (failure.status != Status::kWrong || failure.answer.kind != AnswerKind::kNoSolution ||
      !job.solver.program || !job.solver.program->convention || job.problem.n > kMaxEasyN)
    return;
  for (const char* more : {"1\n", "2\n"}) {
    job.more_input = more;
    if (outcome_at(job.problem.n, job).status != Status::kOk) continue;
    failure = {.status = Status::kUnreadable,
               .expected = failure.expected,
               .message = "its answer depends on more than N, such as a second number in its input",
               .remedy = "Make it read only N."};
    return;
  }
}

void add_compiler_warnings(Solver solver, Outcome& failure) {
  constexpr std::size_t kMaxWarnings = 3;
  static const Regex warning(R"((?m)^.*:\d+: warning: .*$)");
  if (!solver.program || solver.program->warnings.empty() || failure.status == Status::kWrong ||
      !failure.hint.empty())
    return;
  solver.program->build = {solver.program->warnings};
  const std::string log =
      run_job({.kind = Job::Kind::kBuild, .solver = solver, .settings = {.timeout = 60}})
          .reply.printed;
  std::vector<std::string> lines = names_in(warning.find_all_in(log), std::identity());
  lines.resize(std::min(lines.size(), kMaxWarnings));
  if (!lines.empty()) failure.hint = "the compiler warns: " + join(lines, "; ");
}

}  // namespace qb
