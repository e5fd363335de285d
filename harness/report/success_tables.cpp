#include "report/success_tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "report/tables.hpp"
#include "text/readable.hpp"

namespace qb {

std::optional<Table> instance_table(const Grid& grid) {
  if (!grid.has_instances()) return std::nullopt;
  Table table{{{"Solver"},
               {"Solved", Align::kRight},
               {"Unverified", Align::kRight},
               {"Time for the solved", Align::kRight},
               {"With the rest at the timeout", Align::kRight}}};
  for (std::size_t series = 0; series < grid.series.size(); ++series) {
    const std::vector<double> times = solved_times(grid, series);
    const double total = std::accumulate(times.begin(), times.end(), 0.0);
    const auto unverified = std::ranges::count_if(grid.rows, [&](const GridRow& row) {
      return row.cells[series].typical().has(Status::kUnverified);
    });
    const auto solved = static_cast<std::size_t>(std::ranges::count_if(
        grid.rows, [&](const GridRow& row) { return row.cells[series].is_solved(); }));
    const auto rest = static_cast<double>(grid.rows.size() - solved);
    const auto shown = [&](double seconds) {
      return solved > times.size() ? "remembered" : readable_time(seconds);
    };
    table.rows.push_back({{grid.series[series].title},
                          {fmt::format("{}/{}", solved, grid.rows.size())},
                          {std::to_string(unverified)},
                          {solved == 0 ? "" : shown(total)},
                          {shown(total + rest * grid.benchmark->settings.timeout)}});
  }
  return table;
}

std::optional<Table> seed_table(const Grid& grid) {
  Table table{{{"Solver"},
               {"Board"},
               {"Succeeded", Align::kRight},
               {"Fastest seed", Align::kRight},
               {"Median", Align::kRight},
               {"Slowest", Align::kRight}}};
  table.key_columns = 2;
  for (std::size_t series = 0; series < grid.series.size(); ++series) {
    for (const GridRow& row : grid.rows) {
      const GridCell& cell = row.cells[series];
      if (cell.seeds.size() < 2) continue;
      const auto right = static_cast<std::size_t>(std::ranges::count_if(
          cell.seeds, [](const Result* seed) { return seed->has(Status::kOk); }));
      table.rows.push_back(
          {{grid.series[series].title},
           {describe_board(*row.board)},
           {fmt::format("{}/{} ({}%)", right, cell.seeds.size(), 100 * right / cell.seeds.size())},
           time_cell(*cell.seeds.front()),
           time_cell(cell.typical()),
           time_cell(*cell.seeds.back())});
    }
  }
  return table.rows.empty() ? std::nullopt : std::optional(std::move(table));
}

}  // namespace qb
