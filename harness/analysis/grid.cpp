#include "analysis/grid.hpp"

#include <fmt/format.h>

#include <cmath>
#include <tuple>

#include "analysis/start_up.hpp"

namespace qb {
namespace {

auto series_key(const Case& each) { return std::pair(each.label, each.problem.threads); }

// A solver that is wrong in one benchmark cannot win another of the same task, unless that would
// give a hidden one away.
class Errors {
 public:
  explicit Errors(const std::vector<Result>& pools) {
    for (const Result& each : pools) {
      if (!each.has_error()) continue;
      first_.try_emplace(key_of(*each.planned, each.planned->benchmark), &each);
      if (!each.benchmark->is_hidden)
        first_.try_emplace(key_of(*each.planned, std::nullopt), &each);
    }
  }

  const Result* of(const Case& each) const {
    auto found = first_.find(key_of(each, each.benchmark));
    if (found == first_.end()) found = first_.find(key_of(each, std::nullopt));
    return found != first_.end() ? found->second : nullptr;
  }

 private:
  static std::string key_of(const Case& each, std::optional<std::size_t> benchmark) {
    return fmt::format("{} {} {} {} {}",
                       benchmark ? fmt::format("{} {}", *benchmark, each.label) : "",
                       name_of(each.problem.task), each.problem.threads, each.solver,
                       describe(each.problem.parameters));
  }

  std::map<std::string, const Result*> first_;
};

// Any pair on any board could be called different, and so could any pair of totals.
double alpha_for(const Grid& grid) {
  const auto pairs_among = [](std::ptrdiff_t count) {
    return static_cast<double>(count * (count - 1)) / 2;
  };
  double pairs = grid.has_instances() ? pairs_among(std::ssize(grid.series)) : 0;
  for (const GridRow& row : grid.rows)
    pairs += pairs_among(std::ranges::count_if(row.cells, &GridCell::ranked));
  return kDefaultAlpha / std::max(1.0, pairs);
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

// A time from a busy machine, or a size that refutes the fit, leaves growth unknown.
std::optional<Growth> growth_in(std::vector<const Result*> fair, const Result* next) {
  std::erase_if(fair, [](const Result* each) {
    return median_of(values_of(each->timing->samples, &Sample::other_load)).value > kHeavyLoad;
  });
  // One sample of each size cannot tell a trend from a change in the machine's load.
  if (std::ranges::all_of(fair,
                          [](const Result* each) { return each->timing->samples.size() == 1; }))
    return std::nullopt;
  std::optional<Growth> growth = growth_of(search_times(fair));
  if (!growth) return std::nullopt;
  const Result& last = *fair.back();
  if (next != nullptr && next->has(Status::kTimeout) &&
      2 * growth->seconds_at(next->planned->problem.n) < last.limits().timeout)
    return std::nullopt;
  const bool was_tried =
      next != nullptr && next->outcome != nullptr &&
      (!next->has(Status::kSkipped) || next->planned->problem.n <= *growth->next_n);
  if (was_tried || *growth->next_n > std::min(last.solver->max_n, max_n_of(last.benchmark->task)))
    growth->next_n.reset();
  return growth;
}

void sum_up(Series& series, const Grid& grid, std::size_t index) {
  std::vector<const Result*> fair;
  for (const GridRow& row : grid.rows) {
    const GridCell& cell = row.cells[index];
    const Result& result = *cell.pool;

    if (result.has(Status::kUnverified)) ++series.unverified;
    if (cell.is_solved()) {
      ++series.solved;
      series.seconds += result.seconds();
      if (result.exclusion) series.exclusion = result.exclusion;
    }
    if (cell.ranked() == nullptr) {
      if (series.next == nullptr) series.next = &result;
      continue;
    }
    ++series.ranked;
    if (grid.has_instances()) continue;
    series.largest = &result;
    series.next = nullptr;
    if (result.is_fair()) fair.push_back(&result);
  }
  series.growth = growth_in(fair, series.next);
}

// A sample of the total is the sum of one sample from each board, so that totals are compared by
// the same rule as any other times. The longest board says whether the total is mostly start-up.
void add_total(Series& series, const Grid& grid, std::size_t index) {
  Observations total;
  std::vector<Observations::Time>& sums = total.lists.emplace_back();
  for (const GridRow& row : grid.rows) {
    const Result& result = *row.cells[index].pool;
    const std::vector<double> times = result.observations().values();
    sums.resize(series.total ? std::min(sums.size(), times.size()) : times.size());
    for (std::size_t round = 0; round < sums.size(); ++round)
      sums[round] = {round, sums[round].ns + times[round]};
    total.vary_with_the_seed |= result.observations().vary_with_the_seed;
    if (!series.total || result.seconds() > series.total->seconds()) series.total = result;
  }
  series.total->timing->median_ns = {series.seconds * 1e9};
  series.total->timing->observations = total;
  // Those of one board do not stand for all.
  series.total->timing->counters.clear();
  series.total->seeds_tried = series.total->seeds_succeeded = 0;
  for (const GridRow& row : grid.rows) {
    series.total->seeds_tried += row.cells[index].pool->seeds_tried;
    series.total->seeds_succeeded += row.cells[index].pool->seeds_succeeded;
    double& memory = series.total->timing->call_memory;
    memory = std::max(memory, row.cells[index].pool->timing->call_memory);
  }
}

void rank_row(GridRow& row, const Grid& grid) {
  for (std::size_t index = 0; index < grid.series.size(); ++index) {
    GridCell& cell = row.cells[index];
    const Result* result = cell.ranked();
    if (result == nullptr) continue;
    if (grid.series[index].error == nullptr) row.ranking.push_back({index, result});
    if (const Result* baseline = result->baseline;
        baseline != nullptr && GridCell{baseline}.ranked() != nullptr &&
        result->planned->label != grid.benchmark->baseline)
      cell.ratio = compare_times(result->observations(), baseline->observations(), grid.alpha);
  }
  row.ranking = rank(std::move(row.ranking), grid.alpha);
  if (grid.series.size() == 1) return;
  const bool says_much = is_fair(row.ranking);
  for (const Place& each : row.ranking) {
    row.cells[each.series].seconds = each.seconds;
    if (each.leads() && (each.behind->relation != Relation::kFaster || says_much))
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
    grid.leaderboard = rank(std::move(grid.leaderboard), grid.alpha);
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
      grid.leaderboard.push_back({index, error != nullptr ? error : shown->cells[index].pool});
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

std::vector<Grid> grids_of(const Plan& plan, const std::vector<Result>& pools) {
  std::vector<Grid> grids;
  const Errors errors(pools);
  auto pool = pools.begin();
  for (const Group& group : groups_of(plan)) {
    const Benchmark* benchmark = pool->benchmark;
    GridRow row{&plan.cases[group.first]};
    for (; pool != pools.end() && pool->planned < row.board + group.size(); ++pool)
      row.cells.push_back({&*pool});
    if (row.board->is_only_checked) continue;
    if (grids.empty() || grids.back().benchmark != benchmark ||
        grids.back().series.size() != row.cells.size()) {
      grids.push_back({benchmark, std::vector<Series>(row.cells.size())});
    } else if (benchmark->settings.slow &&
               std::ranges::all_of(row.cells, &Result::is_left_out, &GridCell::pool)) {
      continue;  // Sizes that every solver has given up on say nothing.
    }
    grids.back().rows.push_back(std::move(row));
  }
  std::map<std::pair<std::string, std::uint32_t>, std::size_t> numbers;
  for (Grid& grid : grids) {
    for (std::size_t index = 0; index < grid.series.size(); ++index) {
      Series& series = grid.series[index];
      series.planned = grid.rows.front().cells[index].pool->planned;
      series.number =
          numbers.try_emplace(series_key(*series.planned), numbers.size()).first->second;
      series.error = errors.of(*series.planned);
      sum_up(series, grid, index);
      if (series.error == nullptr) ++grid.contenders;
    }
    grid.alpha = alpha_for(grid);
    for (GridRow& row : grid.rows) rank_row(row, grid);
    fill_leaderboard(grid);
  }
  return grids;
}

std::vector<ThreadGain> thread_gains_in(const GridRow& row, double alpha) {
  std::vector<ThreadGain> gains;
  const GridCell* fewest = row.cells.data();
  for (const GridCell& cell : row.cells) {
    if (cell.pool->planned->label != fewest->pool->planned->label) fewest = &cell;
    if (&cell != fewest && fewest->ranked() != nullptr && cell.ranked() != nullptr)
      gains.push_back(
          {fewest->ranked(), cell.ranked(),
           compare_times(fewest->ranked()->observations(), cell.ranked()->observations(), alpha)});
  }
  return gains;
}

Ranking winners_of(const Grid& grid) {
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
