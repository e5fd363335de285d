#include "analysis/concerns.hpp"

#include <algorithm>

namespace qb {
namespace {

// The cases behind a conclusion or a gate that noise could overturn.
Ranking close_calls(const Grid& grid) {
  constexpr double kSafeLead = 2;
  const bool has_gate = grid.benchmark->settings.max_ratio.has_value();
  Ranking close;
  if (grid.shared_row != nullptr && (grid.contenders == 1 || is_fair(grid.leaderboard))) {
    for (const Place& each : grid.shared_row->ranking) {
      if (each.leads() || each.behind->value < kSafeLead) close.push_back(each);
    }
  }
  if (close.size() == 1 && grid.contenders > 1) close.clear();
  if (has_gate && close.empty() && grid.leaderboard.front().behind)
    close.push_back(grid.leaderboard.front());
  std::erase_if(close,
                [&](const Place& each) { return has_gate && each.result->instruction_ratio; });
  return close;
}

// By the margin that the conclusion rests on: that of its ratio, or of its time if it is alone.
bool is_noisy(const Place& place, const Grid& grid) {
  constexpr double kNoisyError = 0.1;
  const Estimate& figure = grid.contenders == 1 ? place.result->timing->median_ns : *place.behind;
  return figure.relative_error().value_or(0) >
         std::max(kNoisyError, grid.benchmark->settings.precision);
}

std::vector<const Benchmark*> benchmarks_without_ratios(const std::vector<Result>& results) {
  std::map<const Benchmark*, bool> has_ratios;
  for (const Result& result : results) {
    if (result.is_ranked() && !result.benchmark->baseline.empty())
      has_ratios[result.benchmark] |= result.ratio && result.baseline->is_ranked();
  }
  std::vector<const Benchmark*> without;
  for (const auto& [benchmark, has_some] : has_ratios) {
    if (!has_some) without.push_back(benchmark);
  }
  return without;
}

}  // namespace

std::optional<double> heavy_load_in(const Run& run) {
  double load = 0;
  double time = 0;
  for (const CaseRecord& record : run.records) {
    for (const Sample& sample : record.samples) {
      time += sample.wall_ns * static_cast<double>(sample.calls);
      load += sample.wall_ns * static_cast<double>(sample.calls) * sample.other_load;
    }
  }
  return load > kHeavyLoad * time ? std::optional(load / time) : std::nullopt;
}

Concerns::Concerns(const Findings& findings)
    : without_ratios(benchmarks_without_ratios(findings.results)) {
  for (const Grid& grid : findings.grids) {
    const Ranking close = close_calls(grid);
    if (!close.empty()) heavy_load = heavy_load_in(findings.run);
    for (const Place& place : close) {
      if (is_noisy(place, grid)) noisy.push_back(place.result);
    }
  }
  for (const Result& result : findings.results) {
    if (result.is_fair() && result.threads() > result.planned->problem.threads)
      used_more_cores.insert(result.planned->label);

    if (result.timing && result.outcome->counted && !result.instructions())
      uncounted.push_back(&result);
  }
  for (const Result& pool : findings.pools) {
    if (pool.verdict == Gate::Verdict::kCannotTell &&
        pool.benchmark->settings.undecided != Undecided::kFail)
      undecided_gates.push_back(&pool);
  }
  for (const Score& score : findings.scores) {
    if (std::ranges::all_of(score.results,
                            [](const Result* each) { return each->has(Status::kUnsupported); }))
      never_run.push_back(&score);
  }
  const Plan& plan = findings.run.header.plan;
  has_an_empty_gate =
      gated_cases(plan) == 0 && std::ranges::any_of(plan.benchmarks, [](const Benchmark& each) {
        return each.settings.max_ratio.has_value();
      });
}

}  // namespace qb
