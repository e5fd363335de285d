#include "report/tables.hpp"

#include <fmt/format.h>

#include "analysis/summaries.hpp"
#include "util/format.hpp"

namespace qb {
namespace {

using CellMaker = std::function<Cell(const GridCell&)>;

Table table_of(const Grid& grid, const CellMaker& make) {
  Table table{{grid.has_instances() ? Column{"Instance"} : Column{"N", Align::kRight}}};
  for (const Series& series : grid.series) table.columns.push_back({series.title, Align::kRight});
  for (const GridRow& row : grid.rows) {
    std::vector<Cell>& cells = table.rows.emplace_back(
        1, Cell{grid.has_instances() ? describe_board(*row.board)
                                     : std::to_string(row.board->problem.n)});
    for (const GridCell& cell : row.cells) cells.push_back(make(cell));
  }
  return table;
}

std::optional<Table> without_empty_parts(Table table) {
  const auto is_empty = [](const Cell& cell) { return cell.text.empty(); };
  drop_empty_columns(table, 1);
  std::erase_if(table.rows,
                [&](const auto& row) { return std::all_of(row.begin() + 1, row.end(), is_empty); });
  return table.rows.empty() ? std::nullopt : std::optional(std::move(table));
}

Cell ranked_cell(const GridCell& cell) {
  if (const Result* error = cell.error())
    return {name_of(error->outcome->status), Cell::Style::kBad};
  Cell shown = time_cell(cell.typical());
  if (cell.rank == Rank::kUnranked) return shown;
  return {(cell.rank == Rank::kFastest ? "★ " : "≈ ") + shown.text, Cell::Style::kBest};
}

// Null if the ratio shows a winner.
const char* word_for_no_winner(const Estimate& ratio) {
  const Difference difference = difference_in(ratio);
  if (difference == Difference::kTied) return "tied";
  return difference == Difference::kUnclear ? "unclear" : nullptr;
}

std::string range_of(const Interval& interval) {
  return three_digits(interval.low) + "–" + three_digits(interval.high);
}

Cell speed_up_cell(const GridCell& cell) {
  return cell.error() == nullptr && cell.typical().speed_up ? factor_cell(*cell.typical().speed_up)
                                                            : Cell{};
}

std::vector<Cell> growth_cells(const SizeScaling& scaling) {
  const auto& [largest, growth, next] = scaling;
  if (!largest)
    return {{next->exclusion != nullptr ? next->exclusion->label : "none", Cell::Style::kMuted},
            {},
            {},
            {}};
  std::vector<Cell> cells{
      {grouped(static_cast<std::uint64_t>(largest->n))}, {readable_time(largest->seconds)}, {}, {}};
  if (!growth) {
    cells[2] = {"no steady trend", Cell::Style::kMuted};
    return cells;
  }
  cells[2].text = growth->model == Growth::Model::kExponential
                      ? three_digits(growth->rate) + "× for each N"
                      : fmt::format("as N^{:.2f}", growth->rate);
  // If the next N was tried, its result replaces the estimate.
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

Cell time_cell(const Result& result) {
  if (!result.timing)
    return {state_of(result),
            result.contradicted_by != nullptr ? Cell::Style::kBad : Cell::Style::kMuted};
  const std::string time = readable_time(result.seconds());
  return {time + (result.caveat != nullptr && result.is_ranked() ? result.caveat->mark : "") +
              exclusion_note(result),
          result.is_ranked() ? Cell::Style::kPlain : Cell::Style::kMuted};
}

Cell ratio_cell(const Estimate& ratio, double limit) {
  const auto& interval = ratio.interval;
  return {fmt::format(
      "{} ({})", beside_limit(ratio.value, limit),
      interval ? beside_limit(interval->low, limit) + "–" + beside_limit(interval->high, limit)
               : "too few samples")};
}

Cell factor_cell(const Estimate& factor) {
  const std::string value = three_digits(factor.value) + "×";
  if (!factor.interval) return {value + " †", Cell::Style::kMuted};
  const std::string range = range_of(*factor.interval);
  if (const char* word = word_for_no_winner(factor))
    return {fmt::format("{} ({})", word, range), Cell::Style::kMuted};
  return {fmt::format("{} ({})", value, range)};
}

Table time_table(const Grid& grid) {
  return table_of(grid, [](const GridCell& cell) {
    Cell shown = ranked_cell(cell);
    const Result& result = cell.typical();
    if (!result.timing || shown.style == Cell::Style::kBad) return shown;
    const auto error = result.timing->median_ns.relative_error();
    shown.text += error ? fmt::format(" ±{:.{}f}%", *error * 100, *error < 0.0995 ? 1 : 0) : " †";
    return shown;
  });
}

Table compact_table(const Grid& grid) {
  return table_of(grid, [](const GridCell& cell) {
    Cell shown = ranked_cell(cell);
    if (!cell.typical().timing || shown.style == Cell::Style::kBad) return shown;
    if (!cell.typical().timing->median_ns.interval) shown.text += "†";
    if (!cell.typical().speed_up) return shown;
    const Estimate& speed_up = *cell.typical().speed_up;
    const std::string factor = three_digits(speed_up.value) + (speed_up.interval ? "×" : "×†");
    const char* word = word_for_no_winner(speed_up);
    shown.text += fmt::format(" {:>7}", word != nullptr ? word : factor);
    return shown;
  });
}

std::optional<Table> speed_up_table(const Grid& grid) {
  return without_empty_parts(table_of(grid, speed_up_cell));
}

std::optional<Table> node_table(const Grid& grid) {
  return without_empty_parts(table_of(grid, [](const GridCell& cell) {
    const Outcome* outcome = cell.typical().outcome;
    return outcome != nullptr && outcome->nodes ? Cell{grouped(*outcome->nodes)} : Cell{};
  }));
}

std::optional<Table> instruction_table(const Grid& grid) {
  return without_empty_parts(table_of(grid, [](const GridCell& cell) {
    const auto instructions = cell.typical().instructions();
    return instructions ? Cell{grouped(*instructions)} : Cell{};
  }));
}

std::optional<Table> growth_table(const Grid& grid) {
  if (grid.rows.size() < 2 || grid.has_instances()) return std::nullopt;
  Table table{{{"Solver"},
               {"Largest N solved", Align::kRight},
               {"Its time", Align::kRight},
               {"Growth", Align::kRight},
               {"Estimate, not measured", Align::kRight}}};
  for (std::size_t series = 0; series < grid.series.size(); ++series) {
    std::vector<Cell>& cells = table.rows.emplace_back(growth_cells(size_scaling(grid, series)));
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
  for (const auto& [narrow, wide, speed_up, efficiency] : thread_scaling(grid)) {
    table.rows.push_back({{wide->label},
                          {describe_board(*wide)},
                          {fmt::format("{} → {}", narrow->problem.threads, wide->problem.threads)},
                          factor_cell(speed_up),
                          {fmt::format("{:.0f}%", efficiency * 100)}});
  }
  return table.rows.empty() ? std::nullopt : std::optional(std::move(table));
}

std::optional<Table> instance_table(const Grid& grid) {
  if (!grid.has_instances()) return std::nullopt;
  Table table{{{"Solver"},
               {"Solved", Align::kRight},
               {"Unverified", Align::kRight},
               {"Time for the solved", Align::kRight},
               {"With the rest at the timeout", Align::kRight}}};
  for (std::size_t series = 0; series < grid.series.size(); ++series) {
    const InstanceTotals totals = instance_totals(grid, series);
    const auto shown = [&](double seconds) {
      return totals.exclusion != nullptr ? totals.exclusion->label : readable_time(seconds);
    };
    table.rows.push_back({{grid.series[series].title},
                          {fmt::format("{}/{}", totals.solved, grid.rows.size())},
                          {std::to_string(totals.unverified)},
                          {totals.solved == 0 ? "" : shown(totals.seconds)},
                          {shown(totals.penalised_seconds)}});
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
      const std::size_t right = successful_seeds(cell);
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
