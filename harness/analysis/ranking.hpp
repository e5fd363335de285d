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

  // The leader's median times this one's ratio, so that times, factors and order agree.
  double seconds = 0;

  bool leads() const {
    return behind && behind->relation != Relation::kSlower && beaten_by == nullptr;
  }
};

// The leader, and then the others by their ratios.
using Ranking = std::vector<Place>;

// Each entrant must have a time. `alpha` is the risk that each pair may take.
Ranking rank(Ranking entrants, double alpha);

// The leader, and those that are not surely slower.
Ranking leaders_of(const Ranking& ranking);

// Whether it has leaders, and their times may go into a conclusion.
bool is_fair(const Ranking& ranking);

}  // namespace qb
