#include "cli/ask.hpp"

#include "io/console.hpp"
#include "io/progress.hpp"
#include "registry/call.hpp"
#include "verify/judge.hpp"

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
  const Outcome outcome = judge(question.problem, truth_of_empty_board(question.problem.n), answer);
  if (outcome.status == Status::kWrong) return fail(question, {outcome.status, outcome.message});
  show(answer);
  return kSuccess;
}

}  // namespace

int ask(const Question& question, const std::function<void(const Answer&)>& show) {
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
