#include "trial/repeats.hpp"

#include "trial/trial.hpp"

namespace qb {
namespace {

constexpr double kMaxSeconds = 1;

// A call that passes the budget proves nothing, and so its limit is no failure.
Outcome called_again(Executor& executor, Job job, double seconds = 0) {
  job.settings.timeout = std::min(job.settings.timeout, kMaxSeconds);
  job.settings.min_time = std::min(seconds, kMaxSeconds / 2);
  return Referee(executor, job.problem).run(job).outcome;
}

}  // namespace

bool is_quick(double seconds, double start_up) {
  constexpr double kQuickWork = 0.01;
  return seconds < std::min(kMaxSeconds, kQuickWork + 2 * start_up);
}

std::optional<Outcome> lapse_of(Executor& executor, const Job& job, double start_up) {
  // With its other calls, as many as fit in this time catch most programs that fail once in ten.
  constexpr double kStartUps = 16;
  Outcome outcome = called_again(executor, job, kStartUps * start_up);
  if (outcome.status == Status::kUnreadable) return outcome;
  if (!is_error(outcome.status)) return std::nullopt;
  if (outcome.mistake != Mistake::kState) outcome.suspect(Mistake::kUnreliable);
  return outcome;
}

bool answers_vary(Executor& executor, const Job& job, const Outcome& wrong) {
  constexpr int kTries = 3;
  for (int tries = 0; tries < kTries; ++tries) {
    const Outcome again = called_again(executor, job);
    if (is_limit(again.status)) return false;
    if (again.status == Status::kOk ||
        (again.answer && wrong.answer && again.answer != wrong.answer))
      return true;
  }
  return false;
}

}  // namespace qb
