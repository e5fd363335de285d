#include "analysis/ranking.hpp"

#include <algorithm>
#include <utility>

namespace qb {
namespace {

// A noisy leader is surely faster than few, so its closest rivals can beat one another too. Trying
// all their pairs would take quadratic time.
void challenge(std::span<Place> rivals) {
  constexpr std::size_t kMaxChallengers = 4;
  for (Place& each : rivals) {
    for (const Place& other : rivals.first(std::min(rivals.size(), kMaxChallengers))) {
      if (each.leads() && other.leads() &&
          compare_times(each.result->timing->samples, other.result->timing->samples).relation ==
              Relation::kSlower)
        each.beaten_by = other.result;
    }
  }
}

}  // namespace

Ranking rank(Ranking entrants) {
  if (entrants.empty()) return entrants;
  std::ranges::stable_sort(entrants, {}, [](const Place& each) { return each.result->seconds(); });
  const auto is_faster = [](const Place& each) {
    return each.behind->relation == Relation::kFaster;
  };
  // Paired ratios need not follow the medians, so whoever is surely faster takes the lead. They can
  // even go round in a circle, so nobody leads twice.
  auto leader = entrants.begin();
  for (;; ++leader) {
    for (Place& each : entrants)
      each.behind = compare_times(each.result->timing->samples, leader->result->timing->samples);
    const auto faster = std::find_if(leader + 1, entrants.end(), is_faster);
    if (faster == entrants.end()) break;
    std::rotate(leader + 1, faster, faster + 1);
  }
  std::iter_swap(entrants.begin(), leader);
  const auto rivals = std::span(entrants).subspan(1);
  for (Place& each : rivals) {
    if (is_faster(each)) each.behind->relation = Relation::kUnclear;
  }
  const auto order = [](const Place& each) { return std::pair(!each.leads(), each.behind->value); };
  std::ranges::stable_sort(rivals, {}, order);
  challenge(rivals);
  std::ranges::stable_sort(rivals, {}, order);
  Relation& lead = entrants.front().behind->relation = Relation::kFaster;
  for (const Place& each : leaders_of(entrants)) lead = std::max(lead, each.behind->relation);
  return entrants;
}

std::span<const Place> leaders_of(const Ranking& ranking) {
  return {ranking.begin(), std::ranges::partition_point(ranking, &Place::leads)};
}

bool is_fair(const Ranking& ranking) {
  const auto leaders = leaders_of(ranking);
  if (leaders.empty()) return false;
  if (std::ranges::all_of(leaders, [](const Place& each) { return each.result->is_fair(); }))
    return true;
  // At least half of a fair time is search, which then takes longer than the leader's whole call.
  return leaders.size() == 1 && leaders[0].result->caveat == Caveat::kMostlyStartUp &&
         std::ranges::any_of(ranking, [](const Place& each) {
           return each.behind && each.result->is_fair() && each.behind->value > 2;
         });
}

}  // namespace qb
