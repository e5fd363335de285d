#include "cli/ask.hpp"

#include "io/console.hpp"
#include "io/progress.hpp"
#include "process/interrupt.hpp"
#include "process/supervise.hpp"
#include "registry/call.hpp"
#include "verify/breaches.hpp"
#include "verify/judge.hpp"
#include "worker/client.hpp"

namespace qb {
namespace {

int fail(const Question& question, const Failure& failure) {
  if (failure.status == Status::kUnsupported) {
    throw UserError("{}: {}", question.solver.name, failure.message);
  }
  log_error(
      fmt::format("{}: {}: {}", question.solver.name, name_of(failure.status), failure.message));
  return kFailure;
}

int deliver(const Question& question, const Answer& answer,
            const std::function<void(const Answer&)>& show) {
  const Outcome outcome = judge(question.problem, evident_truth(question.problem), answer);
  if (outcome.status == Status::kWrong)
    return fail(question, {outcome.status, explanation(outcome)});
  show(answer);
  return kSuccess;
}

// A plugin may crash or print, so it gets a worker.
int ask_in_worker(const Question& question, const std::function<void(const Answer&)>& show) {
  defer_interrupts();
  const JobResult result =
      run_job({Job::Kind::kSample,
               question.solver,
               question.problem,
               {.timeout = kForever, .memory = Limits().memory, .min_time = 0}});
  exit_on_interrupts();
  if (result.reply.failure) return fail(question, *result.reply.failure);
  return deliver(question, result.answers.at(0), show);
}

}  // namespace

int ask(const Question& question, const std::function<void(const Answer&)>& show) {
  if (const auto reason = why_impossible(question.problem)) {
    log_warning(*reason);
    show({question.problem.task == Task::kCount ? Answer::Kind::kCount : Answer::Kind::kNone});
    return kSuccess;
  }
  if (!question.solver.library.empty()) return ask_in_worker(question, show);
  const Problem& problem = question.problem;
  std::vector<std::uint32_t> columns(problem.task == Task::kFind ? problem.n : 0, kUnsetColumn);
  Call call(load_solver(question.solver), problem);
  ProgressLine progress(fmt::format("{}, N = {}", question.solver.name, problem.n));
  call.on_progress([&](double done) { progress.update(done); });
  const Call::Result result = call(columns.data());
  show_progress("");
  log_detail(fmt::format("{} ran; {}", question.solver.name, call.note()));
  if (!Call::is_answer(result)) return fail(question, call.failure_from(result));
  return deliver(question, call.answer_from(result, columns), show);
}

}  // namespace qb
