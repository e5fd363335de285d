#include "report/tables.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ranges>

#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

Table table_of(const Grid& grid, Cell (*make)(const GridCell&)) {
  Table table{{grid.has_instances() ? Column{"Instance"} : Column{"N", Align::kRight}}};
  for (const Series& series : grid.series)
    table.columns.push_back({title_of(*series.planned), Align::kRight});
  for (const GridRow& row : grid.rows) {
    std::vector<Cell>& cells = table.rows.emplace_back(
        1, Cell{grid.has_instances() ? describe_board(*row.board)
                                     : std::to_string(row.board->problem.n)});
    for (const GridCell& cell : row.cells) cells.push_back(make(cell));
  }
  return table;
}

Table without_empty_parts(Table table) {
  const auto is_empty = [](const Cell& cell) { return cell.text.empty(); };
  drop_empty_columns(table, 1);
  std::erase_if(table.rows,
                [&](const auto& row) { return std::all_of(row.begin() + 1, row.end(), is_empty); });
  return table;
}

}  // namespace

Cell time_cell(const Result& result, std::optional<double> seconds) {
  if (!result.timing)
    return {state_of(result) + time_notes(result),
            result.contradicted_by != nullptr ? Cell::Style::kBad : Cell::Style::kMuted};
  const std::string time = readable_time(seconds.value_or(result.seconds()));
  return {time + (result.is_ranked() ? mark_of(result.caveat) : "") + time_notes(result),
          result.is_ranked() ? Cell::Style::kPlain : Cell::Style::kMuted};
}

Cell comparison_cell(const Estimate& time_ratio, Relation relation) {
  const std::string word = word_for_no_winner(relation);
  if (!word.empty()) return {word + " " + margin_of(time_ratio), Cell::Style::kMuted};
  return {speed_text(time_ratio.value) + " " + margin_of(as_a_factor(time_ratio))};
}

Cell ratio_cell(const Estimate& ratio, double limit) {
  const auto& interval = ratio.interval;
  const auto end = [&](double value) {
    return std::isinf(value) ? "∞" : beside_limit(value, limit);
  };
  return {
      fmt::format("{} ({})", beside_limit(ratio.value, limit),
                  interval ? end(interval->low) + "–" + end(interval->high) : "too few samples")};
}

Table time_table(const Grid& grid) {
  return table_of(grid, [](const GridCell& cell) {
    const Result& result = *cell.pool;
    if (result.has_error()) return Cell{state_of(result), Cell::Style::kBad};
    Cell shown = time_cell(result, cell.seconds);
    if (!result.timing) return shown;
    if (cell.lead)
      shown = {(cell.lead == Relation::kFaster ? "★ " : "≈ ") + shown.text, Cell::Style::kBest};
    const Estimate& median = result.timing->median_ns;
    shown.text +=
        " " + margin_of(median.times(cell.seconds.value_or(result.seconds()) / median.value),
                        readable_time);
    return shown;
  });
}

Table speed_up_table(const Grid& grid) {
  return without_empty_parts(table_of(grid, [](const GridCell& cell) {
    return cell.ratio ? comparison_cell(*cell.ratio, cell.ratio->relation) : Cell();
  }));
}

Table node_table(const Grid& grid) {
  return without_empty_parts(table_of(grid, [](const GridCell& cell) {
    const Outcome* outcome = cell.pool->outcome;
    return outcome != nullptr && outcome->nodes ? Cell{grouped(*outcome->nodes)} : Cell{};
  }));
}

Table instruction_table(const Grid& grid) {
  return without_empty_parts(table_of(grid, [](const GridCell& cell) {
    const auto instructions = cell.pool->instructions();
    return instructions ? Cell{grouped(*instructions)} : Cell{};
  }));
}

Table growth_table(const Grid& grid) {
  Table table{{{"Solver"}, {"Growth", Align::kRight}, {"Estimate, not measured", Align::kRight}}};
  for (const Series& series : grid.series) {
    const std::optional<Growth>& growth = series.growth;
    if (!growth || series.error != nullptr) continue;
    const auto n = growth->next_n;
    table.rows.push_back(
        {{title_of(*series.planned)},
         {ranks_growth(grid) ? "" : describe(*growth)},
         {n ? fmt::format("about {} at N = {}", readable_time(growth->seconds_at(*n)),
                          grouped(static_cast<std::uint64_t>(*n)))
            : ""}});
  }
  return without_empty_parts(table);
}

std::string legend_of(const Table& table) {
  constexpr std::array kMarks{
      std::pair("★", "the fastest"), std::pair("≈", "a time that cannot be told from the fastest"),
      std::pair("†", "a figure with too few samples for a margin"),
      std::pair("‡", "a time that is mostly start-up"),
      std::pair("°", "a board so small that repeated calls teach the processor its branches")};
  std::string figures;
  for (const std::vector<Cell>& row : table.rows) {
    for (const Cell& cell : row | std::views::drop(table.key_columns)) figures += cell.text;
  }
  std::vector<std::string> meanings;
  for (const auto& [mark, meaning] : kMarks) {
    if (figures.find(mark) != std::string::npos)
      meanings.push_back(fmt::format("{} marks {}.", mark, meaning));
  }
  return join(meanings, " ");
}

Table thread_table(std::span<const GridRow> rows, double alpha) {
  Table table{{{"Solver"},
               {"Board"},
               {"Threads", Align::kRight},
               {"With more threads", Align::kRight},
               {"Efficiency", Align::kRight}}};
  table.key_columns = 2;
  table.reflows = true;
  for (const GridRow& row : rows) {
    for (const auto& [narrow, wide, speed_up] : thread_gains_in(row, alpha)) {
      const std::uint32_t few = narrow->planned->problem.threads;
      const std::uint32_t many = wide->planned->problem.threads;
      table.rows.push_back({{wide->planned->label},
                            {describe_board(*wide->planned)},
                            {fmt::format("{} → {}", few, many)},
                            comparison_cell(speed_up.inverse(), speed_up.relation),
                            {fmt::format("{:.0f}%", 100 * speed_up.value * few / many)}});
    }
  }
  return table;
}

Table instance_table(const Grid& grid) {
  Table table{{{"Solver"},
               {"Solved", Align::kRight},
               {"Unverified", Align::kRight},
               {"Time for the solved", Align::kRight},
               {"With the rest at the timeout", Align::kRight}}};
  for (const Series& series : grid.series) {
    const auto shown = [&](double seconds) {
      return series.exclusion ? words_for(*series.exclusion).label : readable_time(seconds);
    };
    const auto unsolved = static_cast<double>(grid.rows.size() - series.solved);
    table.rows.push_back({{title_of(*series.planned)},
                          {fmt::format("{}/{}", series.solved, grid.rows.size())},
                          {std::to_string(series.unverified)},
                          {series.solved == 0 ? "" : shown(series.seconds)},
                          {shown(series.seconds + unsolved * grid.benchmark->settings.timeout)}});
  }
  return table;
}

Table seed_table(const Grid& grid) {
  Table table{{{"Solver"},
               {"Board"},
               {"Succeeded", Align::kRight},
               {"Fastest seed", Align::kRight},
               {"Median", Align::kRight},
               {"Slowest", Align::kRight}}};
  table.key_columns = 2;
  for (std::size_t series = 0; series < grid.series.size(); ++series) {
    for (const GridRow& row : grid.rows) {
      const Result& pool = *row.cells[series].pool;
      if (pool.seeds_tried < 2 || pool.is_left_out()) continue;
      const std::vector<double> times =
          pool.timing ? pool.observations().values() : std::vector<double>();
      const auto time = [](double ns) {
        return std::isinf(ns) ? Cell{"failed", Cell::Style::kMuted}
                              : Cell{readable_time(ns * 1e-9)};
      };
      table.rows.push_back({{title_of(*grid.series[series].planned)},
                            {describe_board(*row.board)},
                            {fmt::format("{}/{} ({}%)", pool.seeds_succeeded, pool.seeds_tried,
                                         100 * pool.seeds_succeeded / pool.seeds_tried)},
                            times.empty() ? Cell() : time(std::ranges::min(times)),
                            times.empty() ? Cell{state_of(pool), Cell::Style::kMuted}
                                          : time(pool.timing->median_ns.value),
                            times.empty() ? Cell() : time(std::ranges::max(times))});
    }
  }
  return table;
}

Cell counter_cell(const Result& result, const std::string& name) {
  const std::optional<double> value = result.counter(name);
  if (!value) return {};
  const double size = std::abs(*value);
  if (size >= 1e15 || (size < 1e-6 && size != 0)) return {fmt::format("{:.3g}", *value)};
  const bool is_whole = size >= 100 || size == std::round(size);
  return {(*value < 0 ? "-" : "") + (is_whole
                                         ? grouped(static_cast<std::uint64_t>(std::llround(size)))
                                         : without_trailing_zeros(three_digits(size)))};
}

Table counter_table(const Grid& grid) {
  std::vector<const Result*> cases;
  std::set<std::string> names;
  for (std::size_t series = 0; series < grid.series.size(); ++series) {
    for (const GridRow& row : grid.rows) {
      const Result* pool = row.cells[series].pool;
      if (!pool->timing || pool->timing->counters.empty()) continue;
      cases.push_back(pool);
      names.merge(counter_names({pool, 1}));
    }
  }
  Table table{.columns = {{"Solver"}, {"Board"}}, .key_columns = 2};
  for (const std::string& name : names) table.columns.push_back({name, Align::kRight});
  for (const Result* each : cases) {
    table.rows.push_back({{title_of(*each->planned)}, {describe_board(*each->planned)}});
    for (const std::string& name : names) table.rows.back().push_back(counter_cell(*each, name));
  }
  return table;
}

}  // namespace qb
