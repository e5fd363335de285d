#include "trial/probes.hpp"

#include <cmath>

#include "analysis/statistics.hpp"
#include "analysis/too_quick.hpp"
#include "trial/trial.hpp"

namespace qb {
namespace {

class Prober {
 public:
  Prober(const Solver& solver, Problem problem, Settings settings)
      : job_{Job::Kind::kSample, solver, std::move(problem), std::move(settings)},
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
    job_.problem.n = n;
    if (why_unsupported(job_.solver, job_.problem)) return std::nullopt;
    job_.settings.timeout =
        n == kSmallN ? timeout_ : 0.02 + (n == kFirstLargeN ? 2 : 8) * start_up_wall_;
    ReferenceOracle oracle(job_.problem);
    const Trial trial = run_trial(job_, oracle);
    if (trial.outcome.status == Status::kTimeout)
      return n > kFirstLargeN ? std::optional(job_.settings.timeout) : std::nullopt;
    if (trial.outcome.status != Status::kOk) return INFINITY;
    if (n == kSmallN) start_up_wall_ = std::max(start_up_wall_, trial.sample.wall_ns * 1e-9);
    return trial.sample.cpu_ns * 1e-9;
  }

  Job job_;
  double timeout_;
  double start_up_wall_ = 0;
};

}  // namespace

bool is_lookup_table(const Solver& solver, const Problem& problem, const Settings& settings) {
  if (!solver.counts ||
      (solver.program &&
       solver.program->convention.value_or(Convention()).output == Output::kBoards))
    return false;
  Prober prober(solver, problem, settings);
  std::vector<TimeAt> times{{Prober::kSmallN}};
  // This ends at the first size whose search is too long for the start-up to hide.
  for (std::uint32_t n = Prober::kFirstLargeN;; ++n) {
    const std::optional<double> least = prober.least_seconds(n);
    if (!least) return false;
    times.front().seconds = prober.start_up;
    times.push_back({static_cast<double>(n), *least});
    if (is_too_quick(times, solver.program.has_value())) return true;
    if (!is_flat(*least, prober.start_up)) return false;
  }
}

std::optional<double> probe_start_up(const Solver& solver, Settings settings) {
  const Problem problem{own_task(solver), 4};
  if (!solver.program || solver.min_n == solver.max_n) return std::nullopt;
  settings.min_time = 0;
  ReferenceOracle oracle(problem);
  std::vector<double> times;
  while (times.size() < 3) {
    const Trial trial = run_trial({Job::Kind::kSample, solver, problem, settings}, oracle);
    if (trial.outcome.status != Status::kOk) return std::nullopt;
    times.push_back(trial.sample.wall_ns);
  }
  return median_of(times).value;
}

}  // namespace qb
