#include "analysis/results.hpp"

#include <cmath>
#include <ranges>
#include <set>
#include <utility>

#include "analysis/start_up.hpp"
#include "analysis/too_quick.hpp"

namespace qb {
namespace {

std::optional<Timing> timing_of(const Case& each, const CaseRecord& record) {
  if (!record.outcome || !is_timed(record.outcome->status) ||
      record.samples.size() <= record.failed_seeds.size())
    return std::nullopt;
  Observations observations(record.samples, record.failed_seeds);
  observations.vary_with_the_seed = each.draws_seeds;
  const std::vector<double> times = observations.values();
  std::vector<double> memory;
  memory.reserve(record.samples.size());
  for (const Sample& sample : record.samples)
    memory.push_back(static_cast<double>(sample.call_memory));
  return Timing{median_of(times),
                std::ranges::min(times),
                median_of(values_of(record.samples, &Sample::cpu_ns)).value,
                record.samples,
                std::move(observations),
                median_of(memory).value,
                median_counters(record.samples)};
}

using SolverKey = std::pair<const Benchmark*, std::string>;

SolverKey key_of(const Result& result) { return {result.benchmark, result.planned->label}; }

// Only large boards show it, so one case marks the whole solver in that benchmark.
std::map<SolverKey, Exclusion> too_quick_solvers(const std::vector<Result>& results) {
  std::map<SolverKey, Exclusion> found;
  std::map<SolverKey, std::pair<std::vector<TimeAt>, bool>> counts;
  for (const Result& result : results) {
    const Case& each = *result.planned;
    if (result.timing && is_too_quick(result.timing->samples))
      found[key_of(result)] = Exclusion::kRemembered;
    if (each.problem.task != Task::kCount || !each.instance.empty() ||
        !result.solver->stored.empty())
      continue;
    if (result.solver->is_lookup_table) found.try_emplace(key_of(result), Exclusion::kLookedUp);
    auto& [times, is_a_program] = counts[key_of(result)];
    is_a_program = each.is_command;
    if ((!result.timing && !result.has_error()) ||
        (!times.empty() && times.back().n == each.problem.n))
      continue;
    const double ns = result.timing
                          ? std::ranges::min(values_of(result.timing->samples, &Sample::cpu_ns))
                          : INFINITY;
    if (ns > 0) times.push_back({static_cast<double>(each.problem.n), ns * 1e-9});
  }
  for (const auto& [solver, times] : counts) {
    if (is_too_quick(times.first, times.second)) found.try_emplace(solver, Exclusion::kLookedUp);
  }
  return found;
}

void mark_exclusions(const Plan& plan, std::vector<Result>& results) {
  const std::map<SolverKey, Exclusion> too_quick = too_quick_solvers(results);
  for (Result& result : results) {
    if (!result.timing) continue;
    const Case& each = *result.planned;
    result.exclusion = each.exclusion;
    if (result.has(Status::kUnverified)) result.exclusion = Exclusion::kUnverified;
    if (result.solver->convention && result.solver->convention->input == Input::kFixed &&
        plan.cases.front().problem.n != plan.cases.back().problem.n)
      result.exclusion = Exclusion::kFixedSize;
    if (too_quick.contains(key_of(result))) result.exclusion = too_quick.at(key_of(result));
    if (each.problem.task == Task::kCount && each.instance.empty() &&
        std::ranges::count(result.solver->stored, each.problem.n, &StoredAnswer::n) != 0)
      result.exclusion = Exclusion::kStored;
  }
}

// At least one of two different answers is wrong, so only a checked board keeps its time.
void mark_contradictions(std::span<Result> group) {
  std::map<AnswerValue, const Result*> by_answer;
  for (const Result& result : group) {
    if (result.timing) by_answer.try_emplace(result.outcome->answer, &result);
  }
  if (by_answer.size() < 2) return;
  for (Result& result : group) {
    if (!result.timing || result.outcome->answer.kind == AnswerKind::kSolution) continue;
    result.contradicted_by =
        (by_answer.begin()->first != result.outcome->answer ? *by_answer.begin()
                                                            : *by_answer.rbegin())
            .second;
    result.timing.reset();
  }
}

void mark_caveats(std::vector<Result>& results) {
  std::map<std::string, StartUp> start_ups;
  for (const Result& result : results) {
    if (!result.timing) continue;
    start_ups.try_emplace(result.planned->solver, result.solver->start_up_ns)
        .first->second.add(*result.planned, result.timing->median_ns.value);
  }
  std::set<SolverKey> mostly_start_up;
  for (Result& result : results | std::views::reverse) {
    if (!result.timing) continue;
    const Case& each = *result.planned;
    if (!each.is_command) {
      if (each.instance.empty() && each.problem.n <= kMaxTinyN) result.caveat = Caveat::kTinyBoard;
      continue;
    }
    result.start_up_ns = start_ups[each.solver].ns();
    // Below a count that is mostly start-up, a longer time is only noise.
    if (result.timing->samples.front().shared_the_machine ||
        is_mostly_start_up(result.timing->median_ns.value, result.start_up_ns.value_or(0)) ||
        (each.problem.task != Task::kFind && mostly_start_up.contains(key_of(result)))) {
      result.caveat = Caveat::kMostlyStartUp;
      mostly_start_up.insert(key_of(result));
    }
  }
}

}  // namespace

Counters median_counters(std::span<const Sample> samples) {
  std::map<std::string, std::vector<double>> values;
  for (const Sample& sample : samples) {
    for (const auto& [name, value] : sample.counters) values[name].push_back(value);
  }
  Counters medians;
  for (const auto& [name, all] : values) medians[name] = median_of(all).value;
  return medians;
}

std::uint32_t Result::threads() const {
  constexpr double kNoise = 0.2;
  const double cores = timing ? std::ceil(timing->cpu_ns / timing->median_ns.value - kNoise) : 0;
  return std::max(planned->problem.threads,
                  static_cast<std::uint32_t>(std::clamp<double>(cores, 0, kMaxThreads)));
}

std::vector<Result> results_of(const Run& run) {
  const Plan& plan = run.header.plan;
  static const SolverRecord unknown;
  std::map<std::string, const SolverRecord*> solvers;
  for (const SolverRecord& each : plan.solvers) solvers[each.name] = &each;
  std::vector<Result> results;
  results.reserve(plan.cases.size());
  for (const Case& each : plan.cases) {
    const CaseRecord& record = run.records[results.size()];
    results.push_back({&plan.benchmarks[each.benchmark], &each,
                       record.outcome ? &*record.outcome : nullptr, timing_of(each, record),
                       solvers.try_emplace(each.solver, &unknown).first->second});
    if (!each.draws_seeds || results.back().has_error()) continue;
    results.back().failed_seeds = record.failed_seeds;
    results.back().seeds_succeeded = record.samples.size();
    results.back().seeds_tried = record.samples.size() + record.failed_seeds.size();
  }
  for (const Group& group : groups_of(plan)) {
    mark_contradictions(std::span(results).subspan(group.first, group.size()));
  }
  mark_exclusions(plan, results);
  mark_caveats(results);
  for (Result& result : results) {
    if (!result.planned->baseline) continue;
    const Result& baseline = *(result.baseline = &results[*result.planned->baseline]);
    if (!result.timing || !baseline.timing) continue;
    if (result.instructions() && baseline.instructions())
      result.instruction_ratio = static_cast<double>(*result.instructions()) /
                                 static_cast<double>(*baseline.instructions());
    if (!paired_ratios(result.observations(), baseline.observations()).empty())
      result.ratio = compare_times(result.observations(), baseline.observations());
  }
  return results;
}

std::set<std::string> counter_names(std::span<const Result> results) {
  std::set<std::string> names;
  for (const Result& result : results) {
    if (!result.timing) continue;
    for (const auto& [name, value] : result.timing->counters) names.insert(name);
  }
  return names;
}

}  // namespace qb
