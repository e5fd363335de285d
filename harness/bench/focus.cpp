#include "bench/focus.hpp"

#include <ranges>

#include "analysis/findings.hpp"

namespace qb {
namespace {

Group group_of(const GridRow& row, const Plan& plan) {
  const auto first = static_cast<std::size_t>(row.board - plan.cases.data());
  Group group{first, first};
  for (const GridCell& cell : row.cells) group.end += cell.pool->members.size();
  return group;
}

std::size_t index_of(const Result& result, const Plan& plan) {
  return static_cast<std::size_t>(result.planned - plan.cases.data());
}

// Each solver of the leaderboard gets enough samples for a margin.
Revisit for_margins(const GridRow& row, const Grid& grid, const Plan& plan) {
  Revisit revisit{group_of(row, plan), {}};
  for (const Place& place : grid.shared_row->ranking)
    revisit.least_rounds[index_of(*row.cells[place.series].pool, plan)] =
        min_samples_for_interval();
  return revisit;
}

// A close lead needs more pairs than a margin does.
Revisit for_a_verdict(const Grid& grid, const Plan& plan) {
  const Ranking leaders = leaders_of(grid.shared_row->ranking);
  std::size_t pairs = min_samples_for_interval(grid.alpha);
  const std::size_t needed = pairs;
  for (const Place& rival : leaders | std::views::drop(1)) {
    const Observations& own = rival.result->observations();
    const Observations& best = leaders.front().result->observations();
    if (rival.behind->relation == Relation::kUnclear && !own.are_of_listed_seeds() &&
        !best.are_of_listed_seeds())
      pairs = std::min(pairs, paired_ratios(own, best).size());
  }
  Revisit revisit{group_of(*grid.shared_row, plan), {}};
  for (const Place& place : pairs < needed ? leaders : Ranking())
    revisit.least_rounds[index_of(*place.result, plan)] =
        place.result->observations().values().size() + needed - pairs;
  return revisit;
}

}  // namespace

std::vector<Revisit> Focus::next(const Run& so_far) {
  const Plan& plan = so_far.header.plan;
  const Findings findings(so_far);
  std::vector<Revisit> revisits;
  for (const Grid& grid : findings.grids) {
    if (!grid.benchmark->settings.focus || grid.shared_row == nullptr) continue;
    const std::size_t before = revisits.size();
    // The two boards before the leaderboard's show the growth.
    for (const GridRow& row : std::span(grid.rows.data(), grid.shared_row + 1) |
                                  std::views::reverse | std::views::take(3)) {
      if (with_margins_.insert(group_of(row, plan).first).second)
        revisits.push_back(for_margins(row, grid, plan));
    }
    if (revisits.size() > before ||
        !with_verdicts_.insert(group_of(*grid.shared_row, plan).first).second)
      continue;
    if (Revisit revisit = for_a_verdict(grid, plan); !revisit.least_rounds.empty())
      revisits.push_back(std::move(revisit));
  }
  return revisits;
}

}  // namespace qb
