#include "trial/trial.hpp"

#include <fmt/format.h>

#include <array>

#include "exec/process_executor.hpp"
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
Outcome program_failure(const Job& job, const Reply& reply, const ExpectedAnswer& expected) {
  Outcome outcome{.status = reply.failure->status, .message = reply.failure->message};
  if (outcome.message.find("ClassNotFoundException: Main") != std::string::npos)
    outcome.hint = "name the class Main, and remove any package line";
  if (trim(reply.printed).empty() || outcome.status == Status::kWrong) return outcome;
  const auto& convention = job.solver.program->convention;
  const Answer answer{.kind = AnswerKind::kText,
                      .text = reply.printed,
                      .convention = convention ? &*convention : nullptr};
  const Outcome judged = judge(job.problem, expected, answer);
  // Any text at all reads as a list of no boards.
  const bool is_right = judged.status == Status::kOk && (!convention || expected.solvable == true);
  if (outcome.status == Status::kTimeout && is_right) {
    outcome.hint = "it answered but did not exit";
  } else if (outcome.status == Status::kCrashed && reply.exit_code) {
    // Java says on standard output why it cannot start.
    if (reply.errors.find('\n') == std::string::npos)
      outcome.message +=
          fmt::format(", and printed '{}'", one_line(shortened(trim(reply.printed), 300)));
    if (is_right && reply.errors.empty())
      outcome.hint = "its answer is right, so return 0 from main";
  }
  return outcome;
}

}  // namespace

ReferenceOracle::ReferenceOracle(Problem board, const ExpectedAnswer& published, double timeout)
    : board_(std::move(board)), timeout_(timeout), known_(expected_answer(board_)) {
  board_.parameters.clear();
  if (board_.task == Task::kEnumerate) board_.task = Task::kCount;
  if (!known_.solvable) known_ = published;
}

ExpectedAnswer ReferenceOracle::ask(const std::string& name) const {
  const JobResult result = run_job({Job::Kind::kSample,
                                    {.name = name, .name_in_library = name},
                                    board_,
                                    {.timeout = timeout_, .min_time = 0}});
  if (result.reply.failure || result.answers.empty()) return {};
  const Answer& answer = result.answers.front();
  if (answer.kind == AnswerKind::kCount) return {answer.count, answer.count > 0, name};
  if (judge(board_, {}, answer).status == Status::kWrong) return {};
  return {.solvable = answer.kind == AnswerKind::kSolution};
}

ExpectedAnswer ReferenceOracle::consult(const Solver& under_test) {
  if (!board_.constraints) return known_;
  using Names = std::span<const char* const>;
  for (const std::string name :
       board_.task == Task::kCount ? Names(kTrusted) : Names(kTrustedToFind)) {
    if (under_test.origin.empty() && under_test.name == name) continue;
    if (!answers_.contains(name)) answers_[name] = ask(name);
    if (answers_[name].solvable) return answers_[name];
  }
  return known_;
}

Trial run_trial(const Job& job, ReferenceOracle& oracle) {
  const JobResult result = run_job(job);
  const Reply& reply = result.reply;
  ExpectedAnswer expected = oracle.known();
  Outcome outcome;
  for (Answer answer : result.answers) {
    if (job.solver.program && job.solver.program->convention)
      answer.convention = &*job.solver.program->convention;
    Outcome judged = judge(job.problem, expected, answer);
    if (judged.status == Status::kUnverified) {  // a trusted solver is slow, so it comes last
      expected = oracle.consult(job.solver);
      judged = judge(job.problem, expected, answer);
    }
    if (judged.status == Status::kOk && judged.answer.kind == AnswerKind::kSolution) {
      oracle.note_solution();
      expected = oracle.known();
    }
    merge_outcome(outcome, judged);
    if (!is_timed(outcome.status)) break;
  }
  // A wrong answer matters more than a hang or a crash that came after it.
  if (is_timed(outcome.status) && (reply.failure || result.answers.empty())) {
    const Failure failure = reply.failure.value_or(Failure{Status::kCrashed, "gave no answer"});
    outcome = job.solver.program && reply.failure
                  ? program_failure(job, reply, expected)
                  : Outcome{.status = failure.status, .message = failure.message};
  }
  if (!is_timed(outcome.status)) outcome.printed = shortened(reply.printed, kKeptOutput);
  outcome.expected = expected_value(job.problem.task, expected);
  outcome.note = reply.note;
  outcome.peak_memory = reply.sample.peak_memory;
  if (job.kind == Job::Kind::kCountNodes && is_timed(outcome.status)) outcome.nodes = reply.nodes;
  return {outcome, reply.sample, reply.seconds};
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
