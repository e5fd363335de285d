#include "trial/probes.hpp"

#include <cmath>

#include "analysis/statistics.hpp"
#include "analysis/too_quick.hpp"
#include "trial/trial.hpp"

namespace qb {
namespace {

class Prober {
 public:
  Prober(Executor& executor, const Solver& solver, Problem problem, Settings settings)
      : executor_(executor),
        job_{solver, std::move(problem), std::move(settings)},
        timeout_(job_.settings.timeout) {
    job_.problem.task = Task::kCount;
    job_.settings.min_time = 0;
  }

  // The least processor time of a few calls. None if the first large board takes a search's time,
  // and infinite for another failure.
  std::optional<double> least_seconds(std::uint32_t n) {
    constexpr int kTries = 7;
    double least = INFINITY;
    // The start-up is timed beside each try, since the machine's speed drifts.
    for (int tries = 0; tries < kTries; ++tries) {
      start_up = std::min(start_up, seconds_at(kSmallN).value_or(INFINITY));
      const auto seconds = std::isinf(start_up) ? std::nullopt : seconds_at(n);
      if (!seconds) return std::nullopt;
      least = std::min(least, *seconds);
      if ((tries > 0 && is_flat(least, start_up)) || std::isinf(least) ||
          (tries > 1 && !is_flat(least / 2, start_up)))
        break;
    }
    return least;
  }

  static constexpr std::uint32_t kSmallN = 4;
  static constexpr std::uint32_t kFirstLargeN = 14;
  double start_up = INFINITY;

 private:
  std::optional<double> seconds_at(std::uint32_t n) {
    job_.settings.timeout =
        n == kSmallN ? timeout_ : 0.02 + (n == kFirstLargeN ? 2 : 8) * start_up_wall_;
    const Trial trial = trial_at(n, job_, executor_);
    if (trial.outcome.status == Status::kUnsupported) return std::nullopt;
    if (trial.outcome.status == Status::kTimeout)
      return n > kFirstLargeN ? std::optional(job_.settings.timeout) : std::nullopt;
    if (trial.outcome.status != Status::kOk) return INFINITY;
    if (n == kSmallN) start_up_wall_ = std::max(start_up_wall_, trial.sample.wall_ns * 1e-9);
    return trial.sample.cpu_ns * 1e-9;
  }

  Executor& executor_;
  Job job_;
  double timeout_;
  double start_up_wall_ = 0;
};

}  // namespace

bool is_lookup_table(Executor& executor, const Solver& solver, const Problem& problem,
                     const Settings& settings) {
  if (!solver.abilities.counts ||
      (solver.convention() != nullptr && solver.convention()->output == Output::kBoards))
    return false;
  Prober prober(executor, solver, problem, settings);
  std::vector<TimeAt> times{{Prober::kSmallN}};
  // This ends at the first size whose search is too long for the start-up to hide.
  for (std::uint32_t n = Prober::kFirstLargeN;; ++n) {
    const std::optional<double> least = prober.least_seconds(n);
    if (!least) return false;
    times.front().seconds = prober.start_up;
    times.push_back({static_cast<double>(n), *least});
    if (is_too_quick(times, solver.program() != nullptr)) return true;
    if (!is_flat(*least, prober.start_up)) return false;
  }
}

std::optional<double> probe_start_up(Executor& executor, const Solver& solver, Settings settings) {
  if (solver.program() == nullptr || solver.abilities.min_n == solver.abilities.max_n)
    return std::nullopt;
  settings.min_time = 0;

  std::vector<double> times;
  while (times.size() < 3) {
    const Trial trial = trial_at(4, {solver, {own_task(solver)}, settings}, executor);
    if (trial.outcome.status != Status::kOk) return std::nullopt;
    times.push_back(trial.sample.wall_ns);
  }
  return median_of(times).value;
}

}  // namespace qb
