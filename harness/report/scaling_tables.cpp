#include "report/scaling_tables.hpp"

#include <fmt/format.h>

#include "analysis/growth.hpp"
#include "report/tables.hpp"
#include "text/readable.hpp"

namespace qb {
namespace {

// `next` is the case after the last of `times`, if there is one.
std::vector<Cell> growth_cells(const std::vector<TimeAt>& times, const Result* next) {
  if (times.empty())
    return {{next->remembers ? "remembered" : "none", Cell::Style::kMuted}, {}, {}, {}};
  std::vector<Cell> cells{{grouped(static_cast<std::uint64_t>(times.back().n))},
                          {readable_time(times.back().seconds)},
                          {},
                          {}};
  const std::optional<Growth> growth = growth_of(times);
  if (!growth) {
    cells[2] = {"no steady trend", Cell::Style::kMuted};
    return cells;
  }
  cells[2].text = growth->model == Growth::Model::kExponential
                      ? three_digits(growth->rate) + "× for each N"
                      : fmt::format("as N^{:.2f}", growth->rate);
  // What was seen there beats a guess.
  if (next != nullptr && next->outcome != nullptr && next->planned->problem.n <= growth->next.n) {
    cells[3] = {fmt::format("{} at {}", state_of(*next), describe_board(*next->planned)),
                Cell::Style::kMuted};
    return cells;
  }
  cells[3].text = fmt::format("about {} at N = {}", readable_time(growth->next.seconds),
                              grouped(static_cast<std::uint64_t>(growth->next.n)));
  return cells;
}

}  // namespace

std::optional<Table> growth_table(const Grid& grid) {
  if (grid.rows.size() < 2 || grid.has_instances()) return std::nullopt;
  Table table{{{"Solver"},
               {"Largest N solved", Align::kRight},
               {"Its time", Align::kRight},
               {"Growth", Align::kRight},
               {"Estimate, not measured", Align::kRight}}};
  for (std::size_t series = 0; series < grid.series.size(); ++series) {
    std::vector<TimeAt> times;
    const Result* next = nullptr;
    for (const GridRow& row : grid.rows) {
      const GridCell& cell = row.cells[series];
      if (const Result* result = cell.shown_time()) {
        times.push_back({static_cast<double>(row.board->problem.n), result->seconds()});
        next = nullptr;
      } else if (next == nullptr) {
        next = cell.fault() != nullptr ? cell.fault() : &cell.typical();
      }
    }
    std::vector<Cell>& cells = table.rows.emplace_back(growth_cells(times, next));
    cells.insert(cells.begin(), Cell{grid.series[series].title});
  }
  return table;
}

std::optional<Table> thread_table(const Grid& grid) {
  Table table{{{"Solver"},
               {"Board"},
               {"Threads", Align::kRight},
               {"Speed-up", Align::kRight},
               {"Efficiency", Align::kRight}}};
  table.key_columns = 2;
  for (std::size_t series = 0, fewest = 0; series < grid.series.size(); ++series) {
    if (grid.series[series].label != grid.series[fewest].label) fewest = series;
    for (const GridRow& row : grid.rows) {
      const Result* narrow = row.cells[fewest].shown_time();
      const Result* wide = row.cells[series].shown_time();
      if (series == fewest || narrow == nullptr || wide == nullptr) continue;
      const std::vector<double> ratios =
          paired_ratios(narrow->timing->samples, wide->timing->samples);
      if (ratios.empty()) continue;
      const Estimate speed_up = median_of(ratios);
      const double ideal =
          static_cast<double>(grid.series[series].threads) / grid.series[fewest].threads;
      table.rows.push_back(
          {{grid.series[series].label},
           {describe_board(*row.board)},
           {fmt::format("{} → {}", grid.series[fewest].threads, grid.series[series].threads)},
           factor_cell(speed_up),
           {fmt::format("{:.0f}%", speed_up.value / ideal * 100)}});
    }
  }
  return table.rows.empty() ? std::nullopt : std::optional(std::move(table));
}

}  // namespace qb
