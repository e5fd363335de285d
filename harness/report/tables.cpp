#include "report/tables.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "text/readable.hpp"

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
  for (std::size_t column = table.columns.size() - 1; column > 0; --column) {
    if (!std::ranges::all_of(table.rows, [&](const auto& row) { return is_empty(row[column]); })) {
      continue;
    }
    const auto offset = static_cast<std::ptrdiff_t>(column);
    table.columns.erase(table.columns.begin() + offset);
    for (std::vector<Cell>& row : table.rows) row.erase(row.begin() + offset);
  }
  std::erase_if(table.rows,
                [&](const auto& row) { return std::all_of(row.begin() + 1, row.end(), is_empty); });
  return table.rows.empty() ? std::nullopt : std::optional(std::move(table));
}

Cell ranked_cell(const GridCell& cell) {
  if (const Result* fault = cell.fault())
    return {name_of(fault->outcome->status), Cell::Style::kBad};
  Cell shown = time_cell(cell.typical());
  if (cell.rank == Rank::kUnranked) return shown;
  return {(cell.rank == Rank::kFastest ? "★ " : "≈ ") + shown.text, Cell::Style::kBest};
}

bool includes_one(const Estimate& ratio) {
  return ratio.interval && ratio.interval->low <= 1 && ratio.interval->high >= 1;
}

// An interval that also allows a twofold gap is no tie.
std::string word_for_no_winner(const Estimate& ratio) {
  return ratio.interval->low > 0.5 && ratio.interval->high < 2 ? "tied" : "unclear";
}

std::string range_of(const Interval& interval) {
  return three_digits(interval.low) + "–" + three_digits(interval.high);
}

Cell speed_up_cell(const GridCell& cell) {
  return cell.fault() == nullptr && cell.typical().speed_up ? factor_cell(*cell.typical().speed_up)
                                                            : Cell{};
}

}  // namespace

Cell time_cell(const Result& result) {
  if (!result.timing)
    return {state_of(result),
            result.contradicted_by != nullptr ? Cell::Style::kBad : Cell::Style::kMuted};
  const std::string time = readable_time(result.seconds());
  if (result.remembers) return {time + " (remembered)", Cell::Style::kMuted};
  return {result.has(Status::kUnverified) ? time + " (unverified)" : time};
}

Cell ratio_cell(const Estimate& ratio) {
  return {fmt::format("{} ({})", three_digits(ratio.value),
                      ratio.interval ? range_of(*ratio.interval) : "too few samples")};
}

Cell factor_cell(const Estimate& factor) {
  const std::string value = three_digits(factor.value) + "×";
  if (!factor.interval) return {value + " †", Cell::Style::kMuted};
  const std::string range = range_of(*factor.interval);
  if (includes_one(factor))
    return {fmt::format("{} ({})", word_for_no_winner(factor), range), Cell::Style::kMuted};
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
    shown.text +=
        fmt::format(" {:>7}", includes_one(speed_up) ? word_for_no_winner(speed_up) : factor);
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

}  // namespace qb
