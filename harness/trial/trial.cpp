#include "trial/trial.hpp"

#include <fmt/format.h>

#include <array>

#include "queens/judge.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// Complete searches by different methods, quickest first.
constexpr std::array kTrusted{"fewest-options", "dancing-links"};
constexpr std::array kTrustedToFind{"fewest-options", "sat", "dancing-links"};

constexpr std::size_t kKeptOutput = 600;

// How a program failed, with what its output adds to that.
Outcome program_failure(const Job& job, const JobResult& result, const ExpectedAnswer& expected) {
  const ProgramOutput& output = result.measured.output;
  Outcome outcome{.status = result.failure->status, .message = result.failure->message};
  if (outcome.message.find("ClassNotFoundException: Main") != std::string::npos)
    outcome.suspect(Mistake::kClassName);
  if (trim(output.printed).empty() || outcome.status == Status::kWrong) return outcome;
  const Convention* convention = job.solver.convention();
  const Answer answer{.kind = AnswerKind::kText, .text = output.printed, .convention = convention};
  const Outcome judged = judge(job.problem, expected, answer);
  // Any text at all reads as a list of no boards.
  const bool is_right =
      judged.status == Status::kOk && (convention == nullptr || expected.solvable == true);
  if (outcome.status == Status::kTimeout && is_right) {
    outcome.suspect(Mistake::kDoesNotExit);
  } else if (outcome.status == Status::kCrashed && output.exit_code) {
    // Java says on standard output why it cannot start.
    if (output.errors.find('\n') == std::string::npos)
      outcome.message +=
          fmt::format(", and printed '{}'", one_line(shortened(trim(output.printed), 300)));
    if (is_right && output.errors.empty()) outcome.suspect(Mistake::kExitCode);
  }
  return outcome;
}

}  // namespace

Referee::Referee(Executor& executor, Problem board, const ExpectedAnswer& published, double timeout)
    : executor_(executor),
      board_(std::move(board)),
      timeout_(timeout),
      known_(expected_answer(board_)) {
  board_.parameters.clear();
  if (board_.task == Task::kEnumerate) board_.task = Task::kCount;
  if (!known_.solvable) known_ = published;
}

ExpectedAnswer Referee::ask(const std::string& name) const {
  const JobResult result = executor_.run(
      {{.name = name, .code = Plugin{name}}, board_, {.timeout = timeout_, .min_time = 0}});
  if (result.failure || result.answers.empty()) return {};
  const Answer& answer = result.answers.front();
  if (answer.kind == AnswerKind::kCount) return {answer.count, answer.count > 0, name};
  if (judge(board_, {}, answer).status == Status::kWrong) return {};
  return {.solvable = answer.kind == AnswerKind::kSolution};
}

ExpectedAnswer Referee::consult(const Solver& under_test) {
  if (!board_.constraints) return known_;
  using Names = std::span<const char* const>;
  for (const std::string name :
       board_.task == Task::kCount ? Names(kTrusted) : Names(kTrustedToFind)) {
    if (under_test.origin.place.empty() && under_test.name == name) continue;
    if (!answers_.contains(name)) answers_[name] = ask(name);
    if (answers_[name].solvable) return answers_[name];
  }
  return known_;
}

Trial Referee::run(const Job& job) {
  const JobResult result = executor_.run(job);
  const Measurement& measured = result.measured;
  ExpectedAnswer expected = known_;
  Outcome outcome;
  std::string printed = measured.output.printed;
  for (Answer answer : result.answers) {
    answer.convention = job.solver.convention();
    Outcome judged = judge(job.problem, expected, answer);
    if (judged.status == Status::kUnverified) {  // a trusted solver is slow, so it comes last
      expected = consult(job.solver);
      judged = judge(job.problem, expected, answer);
    }
    if (judged.status == Status::kOk && judged.answer.kind == AnswerKind::kSolution) {
      note_solution();
      expected = known_;
    }
    merge_outcome(outcome, judged);
    if (is_timed(outcome.status)) continue;
    // A later call may have printed something else.
    if (answer.kind == AnswerKind::kText && job.solver.program() != nullptr)
      printed = valid_utf8(answer.text.substr(0, 2 * kKeptOutput));
    break;
  }
  // A wrong answer matters more than a hang or a crash that came after it.
  if (is_timed(outcome.status) && (result.failure || result.answers.empty())) {
    const Failure failure = result.failure.value_or(Failure{Status::kCrashed, "gave no answer"});
    outcome = job.solver.program() != nullptr && result.failure
                  ? program_failure(job, result, expected)
                  : Outcome{.status = failure.status, .message = failure.message};
  }
  if (!is_timed(outcome.status)) outcome.printed = shortened(printed, kKeptOutput);
  outcome.expected = expected_value(job.problem.task, expected);
  outcome.note = measured.note;
  outcome.peak_memory = measured.sample.peak_memory;
  if (is_timed(outcome.status)) outcome.nodes = measured.sample.nodes;
  return {outcome, measured.sample};
}

Trial trial_at(std::uint32_t n, Job job, Executor& executor) {
  job.problem.n = n;
  if (why_unsupported(job.solver, job.problem)) return {{Status::kUnsupported}};
  return Referee(executor, job.problem).run(job);
}

void merge_outcome(Outcome& so_far, const Outcome& later) {
  const AnswerValue earlier = so_far.answer;
  const std::uint64_t peak_memory = std::max(so_far.peak_memory, later.peak_memory);
  so_far = later;
  so_far.peak_memory = peak_memory;
  // Without a reference, a solver can still be caught disagreeing with itself.
  if (is_timed(later.status) && earlier && earlier != later.answer) {
    so_far.status = Status::kWrong;
    so_far.message = fmt::format("answered {} once and {} another time", name_of(earlier),
                                 name_of(later.answer));
  }
}

}  // namespace qb
