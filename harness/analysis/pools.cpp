#include "analysis/pools.hpp"

#include <algorithm>
#include <cmath>

namespace qb {
namespace {

const Result& representative_of(std::vector<const Result*> members) {
  for (const Result* each : members) {
    if (each->has_error() || each->contradicted_by != nullptr) return *each;
  }
  std::ranges::stable_sort(
      members, {}, [](const Result* each) { return each->timing ? each->seconds() : HUGE_VAL; });
  return *members[members.size() / 2];
}

Result pool_of(const std::vector<const Result*>& members) {
  Result pool = representative_of(members);
  pool.members = members;
  if (members.size() == 1) return pool;
  pool.seeds_tried = members.size();
  pool.seeds_succeeded = static_cast<std::size_t>(
      std::ranges::count_if(members, [](const Result* each) { return each->timing.has_value(); }));
  if (!pool.timing) return pool;
  Observations& observations = pool.timing->observations = {};
  observations.vary_with_the_seed = true;
  for (const Result* each : members)
    observations.lists.push_back(each->timing ? each->observations().lists[0]
                                              : std::vector<Observations::Time>{{0, INFINITY}});
  pool.timing->median_ns = median_of(observations.values());
  std::vector<Sample> one_of_each_seed;
  for (const Result* each : members) {
    if (each->timing) one_of_each_seed.push_back({.counters = each->timing->counters});
  }
  pool.timing->counters = median_counters(one_of_each_seed);
  return pool;
}

}  // namespace

std::vector<Result> pools_of(const Plan& plan, const std::vector<Result>& results) {
  std::vector<Result> pools;
  std::vector<std::size_t> positions;  // of each case's pool
  for (const auto [first, end] : groups_of(plan)) {
    std::vector<const Result*> members;
    for (std::size_t index = first; index < end; ++index) {
      members.push_back(&results[index]);
      positions.push_back(pools.size());
      if (index + 1 < end && differ_only_in_seed(plan.cases[index], plan.cases[index + 1]))
        continue;
      pools.push_back(pool_of(members));
      members.clear();
    }
  }
  for (Result& pool : pools) {
    if (!pool.planned->baseline) continue;
    const Result& baseline = *(pool.baseline = &pools[positions[*pool.planned->baseline]]);
    if (pool.members.size() == 1 && baseline.members.size() == 1) continue;
    pool.ratio.reset();
    pool.instruction_ratio.reset();
    if (pool.timing && baseline.timing)
      pool.ratio = compare_times(pool.observations(), baseline.observations());
    if (const auto ratios = instruction_ratios(pool, baseline); !ratios.empty())
      pool.instruction_ratio = median_of(ratios).value;
  }
  return pools;
}

std::string identity_of(const Plan& plan, const Result& pool) {
  if (pool.members.size() == 1) return identity_of(plan, *pool.planned);
  Case any_seed = *pool.planned;
  any_seed.problem.seed = 1;
  return identity_of(plan, any_seed);
}

std::vector<double> instruction_ratios(const Result& pool, const Result& other) {
  std::vector<double> ratios;
  for (const Result* own : pool.members) {
    for (const Result* partner : other.members) {
      const bool both_have_seeds = pool.members.size() > 1 && other.members.size() > 1;
      if (both_have_seeds && own->planned->problem.seed != partner->planned->problem.seed) continue;
      if (!own->instructions() || !partner->instructions()) return {};
      ratios.push_back(static_cast<double>(*own->instructions()) /
                       static_cast<double>(*partner->instructions()));
    }
  }
  return ratios;
}

}  // namespace qb
