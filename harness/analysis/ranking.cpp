#include "analysis/ranking.hpp"

#include <algorithm>
#include <utility>

namespace qb {
namespace {

// A noisy leader is surely faster than few, so its closest rivals can beat one another too. Trying
// all their pairs would take quadratic time.
void challenge(std::span<Place> rivals, double alpha) {
  constexpr std::size_t kMaxChallengers = 4;
  for (std::size_t index = 0; index < rivals.size(); ++index) {
    Place& each = rivals[index];
    for (const Place& other : rivals.first(std::min(index, kMaxChallengers))) {
      if (each.leads() && other.leads() &&
          compare_times(each.result->observations(), other.result->observations(), alpha)
                  .relation == Relation::kSlower)
        each.beaten_by = other.result;
    }
  }
}

}  // namespace

Ranking rank(Ranking entrants, double alpha) {
  if (entrants.empty()) return entrants;
  std::ranges::stable_sort(entrants, {}, [](const Place& each) { return each.result->seconds(); });
  const auto ratio = [](const Place& each) { return each.behind->value; };
  // Paired ratios need not follow the medians, so whoever has the lowest takes the lead. They can
  // even go round in a circle, so nobody leads twice.
  auto leader = entrants.begin();
  for (;; ++leader) {
    for (Place& each : entrants)
      each.behind =
          compare_times(each.result->observations(), leader->result->observations(), alpha);
    const auto quicker = std::ranges::min_element(leader + 1, entrants.end(), {}, ratio);
    if (quicker == entrants.end() || ratio(*quicker) >= 1) break;
    std::rotate(leader + 1, quicker, quicker + 1);
  }
  std::iter_swap(entrants.begin(), leader);
  const auto rivals = std::span(entrants).subspan(1);
  for (Place& each : rivals) {
    if (each.behind->relation == Relation::kFaster) each.behind->relation = Relation::kUnclear;
    each.behind->value = std::max(1.0, each.behind->value);
  }
  std::ranges::stable_sort(rivals, {}, ratio);
  challenge(rivals, alpha);

  Relation& lead = entrants.front().behind->relation = Relation::kFaster;
  for (const Place& each : leaders_of(entrants)) lead = std::max(lead, each.behind->relation);
  for (Place& each : entrants) each.seconds = entrants.front().result->seconds() * ratio(each);
  return entrants;
}

Ranking leaders_of(const Ranking& ranking) {
  Ranking leaders;
  std::ranges::copy_if(ranking, std::back_inserter(leaders), &Place::leads);
  return leaders;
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
