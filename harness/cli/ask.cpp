#include "cli/ask.hpp"

#include <fmt/format.h>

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

void deliver(const Question& question, const Answer& answer,
             const std::function<void(const Answer&)>& show) {
  const Outcome outcome = judge(question.problem, evident_truth(question.problem), answer);
  if (outcome.status == Status::kWrong)
    throw_failure(question.solver.name, {outcome.status, explanation(outcome)});
  if (outcome.status == Status::kUnverified && !question.problem.constraints)
    log_warning(outcome.message);
  show(answer);
}

// A plugin may crash or print, so it gets a worker.
void ask_in_worker(const Question& question, const std::function<void(const Answer&)>& show) {
  defer_interrupts();
  const JobResult result =
      run_job({Job::Kind::kSample,
               question.solver,
               question.problem,
               {.timeout = kForever, .memory = Limits().memory, .min_time = 0}});
  exit_on_interrupts();
  if (result.reply.failure) throw_failure(question.solver.name, *result.reply.failure);
  deliver(question, result.answers.at(0), show);
}

}  // namespace

void ask(const Question& question, const std::function<void(const Answer&)>& show) {
  if (const auto reason = why_impossible(question.problem)) {
    log_warning(*reason);
    return show(
        {question.problem.task == Task::kCount ? Answer::Kind::kCount : Answer::Kind::kNone});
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
  if (!Call::is_answer(result)) throw_failure(question.solver.name, call.failure_from(result));
  deliver(question, call.answer_from(result, columns), show);
}

}  // namespace qb
