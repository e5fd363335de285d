#include "analysis/standings.hpp"

#include <fmt/format.h>

#include <cmath>
#include <map>
#include <ranges>

#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

// The largest board that the most solvers finished, and a tiny one only if there is no other.
const GridRow& shared_row(const Grid& grid, const std::vector<std::size_t>& sound) {
  const auto merit = [&](const GridRow& row) {
    std::size_t ranked = 0;
    bool is_tiny = true;
    for (const std::size_t series : sound) {
      const Result* result = row.cells[series].ranked();
      if (result == nullptr) continue;
      ++ranked;
      is_tiny = is_tiny && result->caveat != nullptr && result->planned->problem.n <= kMaxTinyN;
    }
    return std::tuple(!is_tiny, ranked, row.board->problem.n);
  };
  return *std::ranges::max_element(grid.rows, {}, merit);
}

Standing standing_of(const Grid& grid, std::size_t series, const GridRow* shared) {
  Standing standing{&grid.series[series]};
  const InstanceTotals totals = instance_totals(grid, series);
  standing.solved = totals.solved;
  for (const GridRow& row : grid.rows) {
    standing.result = row.cells[series].error();
    if (standing.result != nullptr) return standing;
  }
  standing.result = &(shared != nullptr ? *shared : grid.rows.back()).cells[series].typical();
  if (shared == nullptr) {
    if (totals.solved == grid.rows.size() && totals.exclusion == nullptr)
      standing.seconds = totals.seconds;
    return standing;
  }
  standing.scaling = size_scaling(grid, series);
  if (shared->cells[series].ranked() != nullptr) standing.seconds = standing.result->seconds();
  return standing;
}

void compare_with_leader(Standings& standings) {
  const Standing& leader = standings.leaderboard.front();
  for (Standing& each : standings.leaderboard) {
    if (!each.seconds || &each == &leader || each.result->caveat == &kMostlyStartUp) continue;
    each.slower = {*each.seconds / *leader.seconds};
    if (standings.shared_board != nullptr) {
      const auto ratios =
          paired_ratios(each.result->timing->samples, leader.result->timing->samples);
      if (ratios.size() >= min_samples_for_interval()) each.slower = median_of(ratios);
    }
    each.is_tied = each.slower->interval ? each.slower->interval->low <= 1 : each.slower->value < 2;
  }
}

std::string split_gain(const NodeCost& cost, const std::string& reference) {
  const bool fewer = cost.more_nodes < 1;
  const bool cheaper = cost.dearer_nodes < 1;
  return fmt::format("{} visits {}× {} nodes than {}, {} each costs {}× {}.", cost.title,
                     rounded_factor(fewer ? 1 / cost.more_nodes : cost.more_nodes),
                     fewer ? "fewer" : "more", reference, fewer == cheaper ? "and" : "but",
                     rounded_factor(cheaper ? 1 / cost.dearer_nodes : cost.dearer_nodes),
                     cheaper ? "less" : "more");
}

void explain_by_nodes(Standings& standings) {
  std::vector<NodeCost>& costs = standings.node_costs;
  for (const Standing& each : standings.leaderboard) {
    if (each.seconds && !each.result->outcome->nodes)
      standings.without_nodes.push_back(each.series->title);
    if (each.seconds && each.result->is_fair() && each.result->outcome->nodes > 0)
      costs.push_back({each.result, each.series->title,
                       *each.seconds * 1e9 / static_cast<double>(*each.result->outcome->nodes)});
  }
  if (costs.size() < 2) return costs.clear();
  const auto baseline =
      std::ranges::find(costs, standings.grid->benchmark->baseline, &NodeCost::title);
  const NodeCost reference = baseline != costs.end() ? *baseline : costs.front();
  standings.node_reference = reference.title;
  std::map<std::uint64_t, std::vector<const NodeCost*>> trees;
  for (NodeCost& each : costs) {
    each.more_nodes = static_cast<double>(*each.result->outcome->nodes) /
                      static_cast<double>(*reference.result->outcome->nodes);
    each.dearer_nodes = each.node_ns / reference.node_ns;
    trees[*each.result->outcome->nodes].push_back(&each);
  }
  for (const auto& [nodes, same] : trees | std::views::reverse) {
    if (same.size() < 2) continue;
    standings.reasons.push_back(fmt::format(
        "{} search the same tree of {} nodes (queens placed) at {}. Only a node's cost differs: {} "
        "in {}, and {} in {}.",
        list_of(names_in(same, &NodeCost::title)), grouped(nodes),
        describe_board(*standings.shared_board), readable_time(same.front()->node_ns * 1e-9),
        same.front()->title, readable_time(same.back()->node_ns * 1e-9), same.back()->title));
  }
  for (const NodeCost& each : costs) {
    if (each.more_nodes != 1) standings.reasons.push_back(split_gain(each, reference.title));
  }
}

}  // namespace

std::string list_of(const std::vector<std::string>& names, std::size_t most) {
  if (names.size() < 2) return join(names, "");
  const std::size_t listed = names.size() > most ? most - 1 : names.size() - 1;
  return join({names.data(), names.data() + listed}, ", ") + " and " +
         (names.size() > most ? fmt::format("{} more", names.size() - listed) : names.back());
}

std::string rounded_factor(double factor) {
  if (factor >= 99.5) return three_digits(factor);
  return fmt::format("{:.{}f}", factor,
                     factor < 1.015  ? 3
                     : factor < 1.5  ? 2
                     : factor < 9.95 ? 1
                                     : 0);
}

std::vector<std::size_t> sound_series(const Grid& grid) {
  std::vector<std::size_t> sound;
  for (std::size_t series = 0; series < grid.series.size(); ++series) {
    if (std::ranges::none_of(
            grid.rows, [&](const GridRow& row) { return row.cells[series].error() != nullptr; }))
      sound.push_back(series);
  }
  return sound;
}

std::vector<Standings> standings_of(const Plan& plan, const std::vector<Grid>& grids) {
  std::map<std::string, const SolverRecord*> records;
  for (const SolverRecord& each : plan.solvers) records[each.name] = &each;
  std::vector<Standings> all;
  for (const Grid& grid : grids) {
    Standings& standings = all.emplace_back();
    standings.grid = &grid;
    const GridRow* shared = grid.has_instances() ? nullptr : &shared_row(grid, sound_series(grid));
    if (shared != nullptr) standings.shared_board = shared->board;
    for (std::size_t series = 0; series < grid.series.size(); ++series) {
      Standing& added = standings.leaderboard.emplace_back(standing_of(grid, series, shared));
      added.solver = records[added.result->planned->solver];
    }
    std::ranges::stable_sort(standings.leaderboard, {}, [](const Standing& each) {
      return std::tuple(each.seconds.value_or(INFINITY), -each.scaling.largest.value_or(TimeAt()).n,
                        -static_cast<double>(each.solved));
    });
    compare_with_leader(standings);
    conclude(standings);
    if (shared != nullptr) explain_by_nodes(standings);
  }
  return all;
}

}  // namespace qb
