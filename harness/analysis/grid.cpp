#include "analysis/grid.hpp"

#include <cmath>
#include <tuple>

#include "analysis/start_up.hpp"

namespace qb {
namespace {

auto series_key(const Case& each) { return std::pair(each.label, each.problem.threads); }

GridRow row_of(std::span<const Result> group) {
  GridRow row{group.front().planned};
  for (const Result& result : group) {
    if (row.cells.empty() ||
        series_key(*row.cells.back().typical().planned) != series_key(*result.planned))
      row.cells.emplace_back();
    row.cells.back().seeds.push_back(&result);
  }
  std::map<const Result*, const Result*> shown_for;
  for (GridCell& cell : row.cells) {
    std::ranges::stable_sort(cell.seeds, {}, [](const Result* seed) {
      return seed->timing ? seed->seconds() : HUGE_VAL;
    });
    for (const Result* seed : cell.seeds) shown_for[seed] = cell.ranked();
  }
  // Like a ranking, a speed-up compares the median seeds.
  for (GridCell& cell : row.cells) {
    const Result* result = cell.ranked();
    const Result* baseline = shown_for[cell.typical().baseline];
    if (result != nullptr && baseline != nullptr &&
        result->planned->label != result->benchmark->baseline)
      cell.ratio = compare_times(result->timing->samples, baseline->timing->samples);
  }
  return row;
}

// Sizes are timed at different moments, so each is scaled to the machine's speed at the last.
std::vector<TimeAt> search_times(const std::vector<const Result*>& results) {
  const auto load_ns = [](const Result* each) {
    return median_of(values_of(each->timing->samples, &Sample::calibration_ns)).value;
  };
  std::vector<TimeAt> times;
  for (const Result* each : results) {
    const bool is_calibrated = load_ns(each) > 0 && load_ns(results.back()) > 0;
    times.push_back({static_cast<double>(each->planned->problem.n),
                     (each->seconds() - each->start_up_ns.value_or(0) * 1e-9) *
                         (is_calibrated ? load_ns(results.back()) / load_ns(each) : 1)});
  }
  return times;
}

void sum_up(Series& series, const Grid& grid, std::size_t index) {
  std::vector<const Result*> fair;
  for (const GridRow& row : grid.rows) {
    const GridCell& cell = row.cells[index];
    const Result& result = cell.typical();
    if (series.error == nullptr) series.error = cell.error();
    if (result.has(Status::kUnverified)) ++series.unverified;
    if (cell.is_solved()) {
      ++series.solved;
      series.seconds += result.seconds();
      if (result.exclusion) series.exclusion = result.exclusion;
    }
    if (cell.ranked() == nullptr) {
      if (series.next == nullptr) series.next = cell.error() != nullptr ? cell.error() : &result;
      continue;
    }
    ++series.ranked;
    if (grid.has_instances()) continue;
    series.largest = &result;
    series.next = nullptr;
    if (result.is_fair()) fair.push_back(&result);
  }
  series.growth = growth_of(search_times(fair));
}

// A sample of the total is the sum of one sample from each board, so that totals are compared by
// the same rule as any other times. The longest board says whether the total is mostly start-up.
void add_total(Series& series, const Grid& grid, std::size_t index) {
  std::vector<Sample>& sums = series.total_samples;
  for (const GridRow& row : grid.rows) {
    const Result& result = row.cells[index].typical();
    const std::span<const Sample> samples = result.timing->samples;
    sums.resize(series.total ? std::min(sums.size(), samples.size()) : samples.size());
    for (std::size_t round = 0; round < sums.size(); ++round)
      sums[round] = {round, sums[round].wall_ns + samples[round].wall_ns};
    if (!series.total || result.seconds() > series.total->seconds()) series.total = result;
  }
  series.total->timing = Timing{.median_ns = {series.seconds * 1e9}, .samples = sums};
}

void rank_row(GridRow& row, const std::vector<Series>& series) {
  for (std::size_t index = 0; index < series.size(); ++index) {
    const Result* result = row.cells[index].ranked();
    if (result != nullptr && series[index].error == nullptr) row.ranking.push_back({index, result});
  }
  row.ranking = rank(std::move(row.ranking));
  if (series.size() == 1) return;
  for (const Place& each : leaders_of(row.ranking)) {
    if (each.behind->relation != Relation::kFaster || is_fair(row.ranking))
      row.cells[each.series].lead = each.behind->relation;
  }
}

// The largest board that the most solvers finished, among those that show a winner if any does. A
// tiny board is the shared one only if there is no other.
auto merit_as_shared(const GridRow& row) {
  const std::uint32_t n = row.board->problem.n;
  const bool says_much = std::ranges::any_of(
      row.ranking, [n](const Place& each) { return each.result->is_fair() || n > kMaxTinyN; });
  const bool has_winners = is_fair(row.ranking);
  return std::tuple(has_winners && row.ranking.size() > 1, has_winners, says_much,
                    !row.ranking.empty() && n > kMaxStartUpN, row.ranking.size(),
                    row.ranking.empty() ? 0 : n);
}

void fill_leaderboard(Grid& grid) {
  const GridRow* shown = &grid.rows.back();
  if (grid.has_instances()) {
    for (std::size_t index = 0; index < grid.series.size(); ++index) {
      if (grid.series[index].ranked < grid.rows.size()) continue;
      add_total(grid.series[index], grid, index);
      grid.leaderboard.push_back({index, &*grid.series[index].total});
    }
    grid.leaderboard = rank(std::move(grid.leaderboard));
  } else {
    shown = &*std::ranges::max_element(grid.rows, {}, merit_as_shared);
    grid.shared_row = shown;
    grid.leaderboard = shown->ranking;
  }
  std::vector<bool> is_placed(grid.series.size());
  for (const Place& each : grid.leaderboard) is_placed[each.series] = true;
  const std::size_t placed = grid.leaderboard.size();
  for (std::size_t index = 0; index < grid.series.size(); ++index) {
    const Result* error = grid.series[index].error;
    if (!is_placed[index])
      grid.leaderboard.push_back(
          {index, error != nullptr ? error : &shown->cells[index].typical()});
  }
  std::ranges::stable_sort(
      std::span(grid.leaderboard).subspan(placed), std::greater(), [&](const Place& place) {
        const Series& each = grid.series[place.series];
        return std::tuple(each.error == nullptr,
                          each.largest != nullptr ? each.largest->planned->problem.n : 0,
                          each.ranked, each.solved);
      });
}

}  // namespace

const Result* GridCell::error() const {
  const auto found = std::ranges::find_if(seeds, &Result::has_error);
  return found == seeds.end() ? nullptr : *found;
}

std::vector<Grid> grids_of(const Plan& plan, const std::vector<Result>& results) {
  std::vector<Grid> grids;
  for (const Group& group : groups_of(plan)) {
    const Benchmark* benchmark = results[group.first].benchmark;
    GridRow row = row_of(std::span(results).subspan(group.first, group.size()));
    if (grids.empty() || grids.back().benchmark != benchmark ||
        grids.back().series.size() != row.cells.size()) {
      grids.push_back({benchmark, std::vector<Series>(row.cells.size())});
    } else if (benchmark->settings.slow &&
               std::ranges::all_of(row.cells, &Result::is_left_out, &GridCell::typical)) {
      continue;  // Sizes that every solver has given up on say nothing.
    }
    grids.back().rows.push_back(std::move(row));
  }
  std::map<std::pair<std::string, std::uint32_t>, std::size_t> numbers;
  for (Grid& grid : grids) {
    for (std::size_t index = 0; index < grid.series.size(); ++index) {
      Series& series = grid.series[index];
      series.planned = grid.rows.front().cells[index].typical().planned;
      series.number =
          numbers.try_emplace(series_key(*series.planned), numbers.size()).first->second;
      sum_up(series, grid, index);
      if (series.error == nullptr) ++grid.contenders;
    }
    for (GridRow& row : grid.rows) rank_row(row, grid.series);
    fill_leaderboard(grid);
  }
  return grids;
}

std::vector<ThreadGain> thread_gains_in(const GridRow& row) {
  std::vector<ThreadGain> gains;
  const GridCell* fewest = row.cells.data();
  for (const GridCell& cell : row.cells) {
    if (cell.typical().planned->label != fewest->typical().planned->label) fewest = &cell;
    if (&cell != fewest && fewest->ranked() != nullptr && cell.ranked() != nullptr)
      gains.push_back(
          {fewest->ranked(), cell.ranked(),
           compare_times(fewest->ranked()->timing->samples, cell.ranked()->timing->samples)});
  }
  return gains;
}

Run without_unreached_sizes(Run run) {
  Plan& plan = run.header.plan;
  std::vector<Case> cases;
  std::vector<CaseRecord> records;
  for (const Group group : groups_of(plan)) {
    const std::size_t benchmark = plan.cases[group.first].benchmark;
    const auto is_left_out = [](const CaseRecord& each) {
      return each.outcome && (each.outcome->status == Status::kSkipped ||
                              each.outcome->status == Status::kUnsupported);
    };
    if (plan.benchmarks[benchmark].settings.focus && !cases.empty() &&
        cases.back().benchmark == benchmark &&
        std::ranges::all_of(std::span(run.records).subspan(group.first, group.size()), is_left_out))
      continue;
    const std::size_t first = cases.size();
    for (std::size_t index = group.first; index < group.end; ++index) {
      std::optional<std::size_t>& baseline =
          cases.emplace_back(std::move(plan.cases[index])).baseline;
      if (baseline)
        baseline = first + std::clamp(*baseline, group.first, group.end - 1) - group.first;
      records.push_back(std::move(run.records[index]));
    }
  }
  plan.cases = std::move(cases);
  run.records = std::move(records);
  return run;
}

std::span<const Place> winners_of(const Grid& grid) {
  const Ranking& ranking = grid.leaderboard;
  if (!grid.has_instances() && !is_fair(ranking)) return {};
  if (ranking.front().leads()) return leaders_of(ranking);
  const std::size_t most = std::max<std::size_t>(grid.series[ranking.front().series].ranked, 1);
  return {ranking.begin(), std::ranges::find_if(ranking, [&](const Place& each) {
            return grid.series[each.series].error != nullptr ||
                   grid.series[each.series].ranked < most;
          })};
}

}  // namespace qb
