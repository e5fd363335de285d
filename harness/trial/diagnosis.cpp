#include "trial/diagnosis.hpp"

#include <fmt/format.h>

#include <set>

#include "trial/repeats.hpp"
#include "trial/trial.hpp"
#include "util/regex.hpp"

namespace qb {
namespace {

bool wants_an_argument(Executor& executor, Job job) {
  Solver& solver = job.solver;
  if (!solver.is_command() || solver.abilities.takes_queens ||
      mentions(solver.program()->run, "{n}"))
    return false;
  solver.program()->run.emplace_back("{n}");
  return trial_at(job.problem.n, job, executor).outcome.status == Status::kOk &&
         trial_at(5, job, executor).outcome.status == Status::kOk;
}

// Under a judge's strict form, the usual mistake is a file that was left over from testing.
bool opens_input_file(Executor& executor, Job job) {
  if (!job.solver.is_program_file() || job.solver.convention() != nullptr) return false;
  job.solver.program()->convention.emplace();
  job.watches_input = true;
  return executor.run(job).measured.output.opened_input_file;
}

// What the wrong counts of several boards have in common.
std::optional<Mistake> pattern_of_counts(Executor& executor, const Job& job,
                                         const Outcome& failure) {
  std::set<AnswerValue> answers{failure.answer};
  bool fails_on_odd_only = job.problem.n % 2 == 1;
  for (const std::uint32_t n : {5U, 6U, 7U, 8U}) {
    const Outcome outcome = trial_at(n, job, executor).outcome;
    if (outcome.status == Status::kUnsupported) return std::nullopt;
    answers.insert(outcome.answer);
    fails_on_odd_only =
        fails_on_odd_only && outcome.status == (n % 2 == 1 ? Status::kWrong : Status::kOk);
  }
  if (answers.size() == 1 && failure.answer)
    return job.solver.is_command() ? Mistake::kIgnoresInput : Mistake::kSameCount;
  if (fails_on_odd_only) return Mistake::kMiddleColumn;
  return std::nullopt;
}

}  // namespace

void diagnose(Executor& executor, const Job& job, Outcome& failure) {
  if (job.problem.constraints || failure.mistake == Mistake::kState) return;
  if (failure.status == Status::kWrong && answers_vary(executor, job, failure))
    return failure.suspect(Mistake::kUnreliable);
  if (job.problem.n > kMaxEasyN) return;
  if (opens_input_file(executor, job)) return failure.suspect(Mistake::kOpensFile);
  if (wants_an_argument(executor, job)) return failure.suspect(Mistake::kWantsArgument);
  if (failure.status != Status::kWrong || job.problem.task == Task::kFind) return;
  if (const auto pattern = pattern_of_counts(executor, job, failure))
    return failure.suspect(*pattern);
  // One wrong count may fit a mistake by chance, so a hint needs two larger boards that agree.
  std::vector<Outcome> larger;
  for (const std::uint32_t n : {kMaxEasyN, kMaxEasyN + 1, kMaxEasyN - 1, kMaxEasyN - 2}) {
    const Outcome outcome = trial_at(n, job, executor).outcome;
    if (outcome.status == Status::kUnsupported || is_limit(outcome.status)) break;
    if (outcome.status != Status::kWrong || !outcome.mistake || !outcome.answer) continue;
    const auto earlier = std::ranges::find(larger, outcome.mistake, &Outcome::mistake);
    if (earlier != larger.end()) return failure.suspect(*outcome.mistake, earlier->hint);
    larger.push_back(outcome);
    if (n != job.problem.n)
      larger.back().hint = fmt::format("at N = {} it {}", n, explanation(outcome));
  }
  if (failure.mistake >= Mistake::kUniqueCount && failure.mistake <= Mistake::kOffByOne) {
    failure.mistake.reset();
    failure.hint.clear();
  }
}

void doubt_if_it_takes_more_input(Executor& executor, Job job, Outcome& failure) {
  if (failure.status != Status::kWrong || failure.answer.kind != AnswerKind::kNoSolution ||
      job.solver.convention() == nullptr || job.problem.n > kMaxEasyN)
    return;
  for (const char* more : {"1\n", "2\n"}) {
    job.input = standard_input({}, {job.problem.n}) + more;
    if (trial_at(job.problem.n, job, executor).outcome.status != Status::kOk) continue;
    job.input.reset();
    if (answers_vary(executor, job, failure)) return failure.suspect(Mistake::kUnreliable);
    failure = {.status = Status::kUnreadable,
               .expected = failure.expected,
               .message = "its answer depends on more than N, such as a second number in its input",
               .remedy = "Make it read only N."};
    return;
  }
}

void add_compiler_warnings(Executor& executor, Solver solver, Outcome& failure) {
  constexpr std::size_t kMaxWarnings = 3;
  static const Regex warning(R"((?m)^.*:\d+: warning: .*$)");
  if (solver.program() == nullptr || solver.program()->warnings.empty() ||
      failure.status == Status::kWrong || !failure.hint.empty())
    return;
  solver.program()->build = {solver.program()->warnings};
  const std::string log = executor.build(solver, 60).text;
  std::vector<std::string> lines = names_in(warning.find_all_in(log), std::identity());
  lines.resize(std::min(lines.size(), kMaxWarnings));
  if (!lines.empty())
    failure.suspect(Mistake::kCompilerWarning, "the compiler warns: " + join(lines, "; "));
}

}  // namespace qb
