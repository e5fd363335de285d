#include "analysis/results.hpp"

#include <fmt/format.h>

#include <cmath>
#include <set>
#include <utility>

#include "analysis/growth.hpp"

namespace qb {
namespace {

constexpr Exclusion kUnverified{"unverified", "there is no reference for its answer"};
constexpr Exclusion kCached{"remembered", "far quicker after its first call",
                            "A solver must not keep state between calls."};

constexpr Exclusion kLookedUp{"looked up", "the time does not grow with N",
                              "The answers are probably looked up."};

constexpr Exclusion kFixedSize{"fixed N", "it takes only one of the sizes"};

std::optional<Timing> timing_of(const CaseRecord& record) {
  if (!record.outcome || !is_timed(record.outcome->status) || record.samples.empty()) {
    return std::nullopt;
  }
  const std::vector<double> times = values_of(record.samples, &Sample::wall_ns);
  return Timing{median_of(times), std::ranges::min(times),
                median_of(values_of(record.samples, &Sample::cpu_ns)).value, record.samples};
}

using SolverKey = std::pair<const Benchmark*, std::string>;

SolverKey key_of(const Result& result) { return {result.benchmark, result.planned->label}; }

std::set<SolverKey> lookup_tables(const Plan& plan, const std::vector<Result>& results) {
  std::set<std::string> probed;
  for (const SolverRecord& solver : plan.solvers) {
    if (solver.is_lookup_table) probed.insert(solver.name);
  }
  std::set<SolverKey> found;
  std::map<SolverKey, std::vector<TimeAt>> by_solver;
  for (const Result& result : results) {
    const Case& each = *result.planned;
    if (each.problem.task != Task::kCount || !each.instance.empty() || result.outcome == nullptr)
      continue;
    if (probed.contains(each.solver)) found.insert(key_of(result));
    std::vector<TimeAt>& times = by_solver[key_of(result)];
    if ((!result.timing && !is_error(result.outcome->status)) ||
        (!times.empty() && times.back().n == each.problem.n))
      continue;
    const double ns = result.timing
                          ? std::ranges::min(values_of(result.timing->samples, &Sample::cpu_ns))
                          : INFINITY;
    times.push_back({static_cast<double>(each.problem.n), ns * 1e-9});
  }
  for (const auto& [solver, times] : by_solver) {
    if (looks_like_lookup_table(times)) found.insert(solver);
  }
  return found;
}

// On these boards, a first call is too short to tell from a cold start. But the best method takes
// over ten nanoseconds for each solution.
bool is_quicker_than_a_search(const Result& result) {
  const Case& each = *result.planned;
  return each.problem.task == Task::kCount && each.instance.empty() && each.problem.n <= 12 &&
         result.outcome->answer.count >= 40 &&
         result.timing->min_ns < static_cast<double>(result.outcome->answer.count);
}

// Caching only shows on large boards, so one case flags the whole solver in that benchmark.
void mark_exclusions(const Plan& plan, std::vector<Result>& results) {
  const std::set<SolverKey> tables = lookup_tables(plan, results);
  std::set<std::string> fixed;
  for (const SolverRecord& solver : plan.solvers) {
    const bool has_several_sizes =
        !plan.cases.empty() && plan.cases.front().problem.n != plan.cases.back().problem.n;
    if (has_several_sizes && solver.convention && solver.convention->input == Input::kFixed)
      fixed.insert(solver.name);
  }
  std::set<SolverKey> found;
  for (const Result& result : results) {
    if (result.timing &&
        (caches_its_answer(result.timing->samples) || is_quicker_than_a_search(result)))
      found.insert(key_of(result));
  }
  for (Result& result : results) {
    if (!result.timing) continue;
    if (result.has(Status::kUnverified)) result.exclusion = &kUnverified;
    if (fixed.contains(result.planned->solver)) result.exclusion = &kFixedSize;
    if (tables.contains(key_of(result))) result.exclusion = &kLookedUp;
    if (found.contains(key_of(result))) result.exclusion = &kCached;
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

// A command's start-up is its time on its smallest board, if that has next to nothing to search.
std::optional<double> start_up_in(const std::vector<Result*>& rising) {
  const Result& smallest = *rising.front();
  if (!smallest.planned->instance.empty()) return std::nullopt;
  const auto larger = std::ranges::find_if(rising, [&](const Result* each) {
    return each->planned->problem.n > smallest.planned->problem.n;
  });
  const bool is_level = smallest.planned->problem.n <= 10 && larger != rising.end() &&
                        (*larger)->seconds() < 1.5 * smallest.seconds();
  return smallest.planned->problem.n <= 6 || is_level
             ? std::optional(smallest.timing->median_ns.value)
             : std::nullopt;
}

void mark_caveats(const Plan& plan, std::vector<Result>& results) {
  std::map<std::string, std::optional<double>> measured;
  for (const SolverRecord& solver : plan.solvers) measured[solver.name] = solver.start_up_ns;
  std::map<SolverKey, std::vector<Result*>> programs;
  for (Result& result : results) {
    if (!result.timing) continue;
    if (result.planned->is_command) {
      programs[key_of(result)].push_back(&result);
    } else if (result.planned->instance.empty() && result.planned->problem.n <= kMaxTinyN) {
      result.caveat = &kTinyBoard;
    }
  }
  for (const auto& [key, rising] : programs) {
    std::optional<double> start_up = start_up_in(rising);
    if (!start_up) start_up = measured[rising.front()->planned->solver];
    // Below a count that is mostly start-up, a longer time is only noise.
    bool is_mostly_start_up = false;
    for (Result* each : std::vector(rising.rbegin(), rising.rend())) {
      Result& result = *each;
      result.start_up_ns = start_up;
      is_mostly_start_up = (is_mostly_start_up && result.planned->problem.task != Task::kFind) ||
                           2 * start_up.value_or(0) > result.timing->median_ns.value;
      if (is_mostly_start_up) result.caveat = &kMostlyStartUp;
    }
  }
}

}  // namespace

std::string state_of(const Result& result) {
  if (result.outcome == nullptr) return "not run";
  return result.contradicted_by != nullptr ? "contradiction" : name_of(result.outcome->status);
}

std::string explanation(const Result& result) {
  const Result* other = result.contradicted_by;
  if (other == nullptr) return explanation(*result.outcome);
  return fmt::format("answered {}, but {} answered {}", name_of(result.outcome->answer),
                     other->planned->label, name_of(other->outcome->answer));
}

std::string exclusion_note(const Result& result) {
  return result.exclusion == nullptr ? "" : fmt::format(" ({})", result.exclusion->label);
}

std::vector<Result> results_of(const Run& run) {
  const Plan& plan = run.header.plan;
  std::vector<Result> results;
  results.reserve(plan.cases.size());
  for (const Case& each : plan.cases) {
    const CaseRecord& record = run.records[results.size()];
    results.push_back({&plan.benchmarks[each.benchmark], &each,
                       record.outcome ? &*record.outcome : nullptr, timing_of(record)});
  }
  for (const Group& group : groups_of(plan)) {
    mark_contradictions(std::span(results).subspan(group.first, group.size()));
  }
  mark_exclusions(plan, results);
  mark_caveats(plan, results);
  for (Result& result : results) {
    if (!result.timing || !result.planned->baseline) continue;
    const Result& baseline = results[*result.planned->baseline];
    if (!baseline.timing) continue;
    if (result.instructions() && baseline.instructions())
      result.instruction_ratio = static_cast<double>(*result.instructions()) /
                                 static_cast<double>(*baseline.instructions());
    const std::vector<double> ratios =
        paired_ratios(result.timing->samples, baseline.timing->samples);
    if (ratios.empty()) continue;
    result.ratio = median_of(ratios);
    if (result.is_ranked() && baseline.is_ranked() &&
        result.planned->label != result.benchmark->baseline)
      result.speed_up = result.ratio->inverse();
  }
  return results;
}

}  // namespace qb
