#include "analysis/gap.hpp"

#include <cmath>

namespace qb {
namespace {

TimeRatio search_ratio(const Result& result, const Result& leader) {
  const auto searches = [](const Result& each) {
    std::vector<Sample> samples(each.timing->samples.begin(), each.timing->samples.end());
    for (Sample& sample : samples)
      sample.wall_ns = std::max(1.0, sample.wall_ns - each.start_up_ns.value_or(0));
    return samples;
  };
  return compare_times(searches(result), searches(leader));
}

bool grows_like_backtracking(const Series& series) {
  return series.growth && steepness_of(*series.growth) == Steepness::kLikeBacktracking;
}

}  // namespace

std::optional<Gap> gap_between(const Grid& grid, std::size_t series, std::size_t leader) {
  std::vector<Gap> gaps;
  for (const GridRow& row : grid.rows) {
    const Result* own = row.cells[series].ranked();
    const Result* best = row.cells[leader].ranked();
    if (own != nullptr && best != nullptr && own->is_fair() && best->is_fair())
      gaps.push_back({row.board, search_ratio(*own, *best)});
  }
  if (gaps.empty()) return std::nullopt;
  Gap gap = *std::ranges::max_element(gaps, {}, [](const Gap& each) {
    return std::pair(each.ratio.interval.has_value(), each.board->problem.n);
  });
  // A search for one board is too erratic for a trend.
  if (grid.benchmark->task == Task::kFind) return gap;
  const double first_n = gaps.front().board->problem.n;
  const double last_n = gaps.back().board->problem.n;
  if (grows_like_backtracking(grid.series[series]) && grows_like_backtracking(grid.series[leader]))
    gap.trend = Gap::Trend::kConstant;
  if (last_n > first_n) {
    gap.change =
        std::pow(gaps.back().ratio.value / gaps.front().ratio.value, 1 / (last_n - first_n));
    const double doubt = doubt_of_growth(first_n, last_n);
    if (gap.change > doubt || gap.change < 1 / doubt) gap.trend = Gap::Trend::kChanging;
  }
  return gap;
}

}  // namespace qb
