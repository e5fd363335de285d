#include "analysis/excerpt.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "analysis/results.hpp"

namespace qb {
namespace {

void choose_baselines(Plan& plan, const std::optional<std::string>& wanted) {
  std::map<std::size_t, std::vector<std::string>> labels;  // by benchmark
  for (const Case& each : plan.cases) {
    if (!each.is_only_checked) labels[each.benchmark].push_back(each.label);
  }
  for (const auto& [index, present] : labels) {
    Benchmark& benchmark = plan.benchmarks[index];
    const auto has = [&](const std::string& label) {
      return std::ranges::count(present, label) != 0;
    };
    const std::string& chosen = wanted && has(*wanted)    ? *wanted
                                : has(benchmark.baseline) ? benchmark.baseline
                                                          : present.front();
    // Without a baseline, the solvers were not timed side by side.
    if (benchmark.baseline.empty() || chosen == benchmark.baseline) continue;
    if (std::exchange(benchmark.settings.max_ratio, std::nullopt))
      plan.warnings.push_back(fmt::format(
          "The gate of {} was against {}, so its verdict is only in the whole run's report.",
          benchmark.name, benchmark.baseline));
    benchmark.baseline = chosen;
  }
  for (const Group group : groups_of(plan)) {
    const auto cases = std::span(plan.cases).subspan(group.first, group.size());
    const std::string& label = plan.benchmarks[cases.front().benchmark].baseline;
    if (!cases.front().is_only_checked && std::ranges::count(cases, label, &Case::label) != 0)
      link_to_baseline(cases, group.first, label);
  }
}

}  // namespace

void keep_cases(Run& run, const std::vector<std::size_t>& indices) {
  std::map<std::size_t, std::size_t> places;
  for (const std::size_t index : indices) places.emplace(index, places.size());
  std::vector<Case> cases;
  std::vector<CaseRecord> records;
  for (const std::size_t index : indices) {
    Case& each = cases.emplace_back(run.header.plan.cases[index]);
    each.baseline = each.baseline && places.contains(*each.baseline)
                        ? std::optional(places.at(*each.baseline))
                        : std::nullopt;
    records.push_back(run.records[index]);
  }
  run.header.plan.cases = std::move(cases);
  run.records = std::move(records);
}

Run without_unreached_sizes(Run run) {
  const Plan& plan = run.header.plan;
  const auto is_left_out = [](const CaseRecord& each) {
    return each.outcome && (each.outcome->status == Status::kSkipped ||
                            each.outcome->status == Status::kUnsupported);
  };
  std::vector<std::size_t> kept;
  for (const Group group : groups_of(plan)) {
    const std::size_t benchmark = plan.cases[group.first].benchmark;
    if (plan.benchmarks[benchmark].settings.focus && !kept.empty() &&
        plan.cases[kept.back()].benchmark == benchmark &&
        std::ranges::all_of(std::span(run.records).subspan(group.first, group.size()), is_left_out))
      continue;
    for (std::size_t index = group.first; index < group.end; ++index) kept.push_back(index);
  }
  keep_cases(run, kept);
  return run;
}

Run excerpt_of(const Run& whole, const std::function<bool(const Case&)>& is_wanted,
               const std::optional<std::string>& baseline) {
  Run run = whole;
  Plan& plan = run.header.plan;
  const std::vector<Result> results = results_of(whole);
  std::set<std::string> labels;
  for (const Case& each : plan.cases) {
    if (is_wanted(each)) labels.insert(each.label);
  }
  std::vector<std::size_t> kept;
  std::map<std::string, std::optional<double>> start_ups;  // of the solvers that stay
  for (std::size_t index = 0; index < results.size(); ++index) {
    const Result& result = results[index];
    Case& each = plan.cases[index];
    if (!is_wanted(each) && !(labels.contains(each.label) && result.has_error())) continue;
    kept.push_back(index);
    each.is_only_checked |= !is_wanted(each);
    each.exclusion = result.exclusion;
    if (std::optional<double>& start_up = start_ups[each.solver]; !start_up)
      start_up = result.start_up_ns;
  }
  keep_cases(run, kept);
  std::erase_if(plan.solvers,
                [&](const SolverRecord& each) { return !start_ups.contains(each.name); });
  for (SolverRecord& each : plan.solvers) {
    if (start_ups[each.name]) each.start_up_ns = start_ups[each.name];
  }
  choose_baselines(plan, baseline);
  return run;
}

}  // namespace qb
