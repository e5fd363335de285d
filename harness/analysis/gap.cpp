#include "analysis/gap.hpp"

#include <cmath>

namespace qb {
namespace {

TimeRatio search_ratio(const Result& result, const Result& leader, double alpha) {
  const auto searches = [](const Result& each) {
    Observations observations = each.observations();
    for (auto& list : observations.lists) {
      for (Observations::Time& time : list)
        time.ns = std::max(1.0, time.ns - each.start_up_ns.value_or(0));
    }
    return observations;
  };
  return compare_times(searches(result), searches(leader), alpha);
}

Estimate change_for_each_n(const Gap& first, const Gap& last) {
  const double steps = last.board->problem.n - first.board->problem.n;
  const auto root = [&](double top, double bottom) { return std::pow(top / bottom, 1 / steps); };
  return {root(last.ratio.value, first.ratio.value),
          Interval{root(last.ratio.interval->low, first.ratio.interval->high),
                   root(last.ratio.interval->high, first.ratio.interval->low)}};
}

}  // namespace

std::optional<Gap> gap_between(const Grid& grid, std::size_t series, std::size_t leader) {
  std::vector<Gap> gaps;
  for (const GridRow& row : grid.rows) {
    const Result* own = row.cells[series].ranked();
    const Result* best = row.cells[leader].ranked();
    if (own != nullptr && best != nullptr && own->is_fair() && best->is_fair())
      gaps.push_back({row.board, search_ratio(*own, *best, grid.alpha)});
  }
  if (gaps.empty()) return std::nullopt;
  Gap largest = gaps.back();
  std::erase_if(gaps, [](const Gap& each) { return !each.ratio.interval; });
  if (!gaps.empty()) largest = gaps.back();
  // A search for one board is too erratic for a trend.
  if (gaps.size() < 2 || grid.benchmark->task == Task::kFind) return largest;
  bool rises = false;
  bool falls = false;
  for (std::size_t index = 1; index < gaps.size(); ++index) {
    const Interval step = *change_for_each_n(gaps[index - 1], gaps[index]).interval;
    rises |= step.low > 1;
    falls |= step.high < 1;
  }
  if (!rises || !falls) largest.change = change_for_each_n(gaps.front(), gaps.back());
  return largest;
}

}  // namespace qb
