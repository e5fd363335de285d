// Who is fastest. Every mark, leaderboard and conclusion comes from one of these rankings.
#pragma once

#include "analysis/results.hpp"

namespace qb {

struct Place {
  std::size_t series = 0;
  const Result* result = nullptr;
  // Its time over the leader's; none if it is not ranked. The leader's own relation is the one to
  // its closest rivals, so only a sole leader is kFaster.
  std::optional<TimeRatio> behind = {};
  // One that is surely faster than it, although the leader is not.
  const Result* beaten_by = nullptr;

  bool leads() const {
    return behind && behind->relation != Relation::kSlower && beaten_by == nullptr;
  }
};

// The leader, then those that share its lead, and then the rest by their ratios.
using Ranking = std::vector<Place>;

// Each entrant must have a time.
Ranking rank(Ranking entrants);

std::span<const Place> leaders_of(const Ranking& ranking);

// Whether it has leaders, and their times may go into a conclusion.
bool is_fair(const Ranking& ranking);

}  // namespace qb
