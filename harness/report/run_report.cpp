#include <fmt/format.h>

#include <array>

#include "report/charts.hpp"
#include "report/reports.hpp"
#include "report/sections.hpp"
#include "report/tables.hpp"
#include "report/wording.hpp"
#include "util/error.hpp"
#include "util/format.hpp"

namespace qb {
namespace {

void add_conclusions(Document& document, const std::vector<Grid>& grids) {
  for (const Grid& grid : grids) {
    document.add(Lead{(grids.size() > 1 ? grid.benchmark->name + ": " : "") + conclusion_of(grid)});
    for (const std::string& sweep : sweeps_of(grid)) document.add(Lead{sweep});
  }
}

std::string describe_benchmark(const Benchmark& benchmark) {
  const Settings& settings = benchmark.settings;
  const std::string gate = settings.max_ratio
                               ? fmt::format(
                                     " Gate: no solver may take over {:g} times as long as {}, and "
                                     "sampling goes on until that is decided.",
                                     *settings.max_ratio, benchmark.baseline)
                               : "";
  return fmt::format(
      "{}, within {} and {} for each call. {}, each of at least {}.{}",
      std::array{"Count all solutions", "Find one solution", "List all solutions"}.at(
          static_cast<std::size_t>(benchmark.task)),
      readable_limit(settings.timeout), readable_bytes(settings.memory_limit()),
      settings.repetitions ? plural(*settings.repetitions, "sample") + " of each case"
                           : fmt::format("Samples until ±{:g}% or {} on a case",
                                         settings.precision * 100, readable_limit(settings.budget)),
      readable_limit(settings.min_time),
      settings.focus && !settings.repetitions
          ? fmt::format(" The leaderboard's size and the two before it get {} on a case, and "
                        "always enough samples for a margin.",
                        readable_limit(*settings.focus)) +
                gate
          : gate);
}

// Draws the first board that was found.
void add_a_solution(Document& document, const Grid& grid) {
  for (const GridRow& row : grid.rows) {
    for (const GridCell& cell : row.cells) {
      if (cell.ranked() != nullptr && cell.pool->outcome->board.size() > 1)
        return document.add(board_figure(*cell.pool));
    }
  }
}

void add_table(Document& document, const std::string& title, const std::string& explanation,
               Table table) {
  if (table.rows.empty()) return;
  document.add(Heading{3, title});
  document.add(Paragraph{explanation});
  document.add(std::move(table));
}

void add_threads(Document& document, const Grid& grid, std::size_t number) {
  if (grid.shared_row == nullptr) return;
  add_table(document, "What more threads gain",
            "Efficiency is the speed-up as a share of the ideal one.",
            thread_table({grid.shared_row, 1}, grid.alpha));
  add_thread_chart(document, grid, number);
}

void add_answers(Document& document, const Grid& grid) {
  if (!grid.has_instances()) return;
  Table table{.columns = {{"Board"}, {"Answer", Align::kRight}}, .reflows = true};
  std::size_t unsolvable = 0;
  for (const GridRow& row : grid.rows) {
    const auto solved = std::ranges::find_if(row.cells, &GridCell::is_solved);
    Cell cell{"not known", Cell::Style::kMuted};
    if (solved != row.cells.end()) {
      const AnswerValue answer = solved->pool->outcome->answer;
      cell = {answer.kind == AnswerKind::kSolution ? "solvable" : plural(answer.count, "solution")};
      if (answer.kind != AnswerKind::kSolution && answer.count == 0) {
        cell = {"no solution", Cell::Style::kBad};
        ++unsolvable;
      }
    }
    table.rows.push_back({{describe_board(*row.board)}, cell});
  }
  add_table(document, "The boards",
            fmt::format("Of {}, {} {} no solution.", plural(grid.rows.size(), "board"), unsolvable,
                        unsolvable == 1 ? "has" : "have"),
            std::move(table));
}

// The terminal shows the same tables as the files, and leaves the figures out.
void add_benchmark(Document& document, const Grid& grid, std::size_t number) {
  const Benchmark& benchmark = *grid.benchmark;
  (grid.has_instances() ? add_solved_chart : add_time_chart)(document, grid, number);
  document.add(Heading{2, benchmark.name + ": all figures", true});
  document.add(Paragraph{describe_benchmark(benchmark)});
  if (grid.has_instances()) document.add(instance_table(grid));
  document.add(time_table(grid));
  document.add(Paragraph{fmt::format(
      "The time of one call, with the margin of its median, which holds within this run only. Each "
      "is the leader's median times its own paired ratio. "
      "★ fastest. ≈ tied for fastest, or unclear. † fewer than {} samples: too few for an "
      "interval. {}. {}.",
      min_samples_for_interval(), legend_of(Caveat::kMostlyStartUp),
      legend_of(Caveat::kTinyBoard))});
  add_table(document, "Speed-up over " + benchmark.baseline,
            "From paired rounds. Above 1 is faster. Decide on these figures.",
            speed_up_table(grid));
  if (!grid.has_instances()) add_speed_up_chart(document, grid, number);
  add_table(document, "Seeds",
            "A timeout or a give-up is a failure, and counts as slower than any time. The other "
            "tables take their times and margins over the seeds.",
            seed_table(grid));
  add_table(document, "Growth",
            "Fitted to each solver's five largest solved sizes, without the marked times.",
            growth_table(grid));
  add_table(document, "Threads",
            "From paired rounds. Efficiency is the speed-up as a share of the ideal one.",
            thread_table(grid.rows, grid.alpha));
  add_table(document, "Nodes", "Queens placed during the search.", node_table(grid));
  add_table(document, "Counters",
            "What the solvers report about one call, as the median over the samples.",
            counter_table(grid));
  add_table(document, "Instructions", "Of one call, counted by Callgrind outside the timed calls.",
            instruction_table(grid));
  add_a_solution(document, grid);
}

}  // namespace

Document full_report(const Findings& findings) {
  constexpr std::size_t kFirstFailures = 5;
  Document document;
  document.add(Heading{1, "qbench: " + findings.run.header.plan.name});
  add_failures_in_brief(document, findings, kFirstFailures);
  add_remedies(document, findings);
  add_conclusions(document, findings.grids);
  add_measurements(document, findings);
  add_scorecard(document, findings);
  add_machine_and_method(document, findings);
  return document;
}

void add_measurements(Document& document, const Findings& findings) {
  if (auto warnings = warnings_of(findings); !warnings.empty())
    document.add(Bullets{std::move(warnings)});
  add_gate_table(document, findings);
  for (std::size_t index = 0; index < findings.grids.size(); ++index) {
    add_leaderboard(document, findings.grids[index], false);
    if (index == 0) document.add(Paragraph{kWhereMethodsAre});
    add_gaps(document, findings.grids[index], findings.grids[index].series.size());
    add_node_costs(document, findings.grids[index]);
    add_answers(document, findings.grids[index]);
    add_threads(document, findings.grids[index], index + 1);
    add_profiles(document, findings.grids[index], false);
    add_benchmark(document, findings.grids[index], index + 1);
  }
  add_failures(document, findings);
}

Document summary(const Findings& findings, bool with_details) {
  constexpr std::size_t kMaxOnTerminal = 20;
  constexpr std::size_t kMaxGaps = 3;

  Document document;
  add_failures_in_brief(document, findings, kMaxOnTerminal);
  add_remedies(document, findings);
  add_conclusions(document, findings.grids);
  add_gate_table(document, findings);
  for (const Grid& grid : findings.grids) {
    add_leaderboard(document, grid, true);
    if (const auto reasons = reasons_of(grid); !reasons.empty())
      document.add(Paragraph{reasons.front(), true});
    add_gaps(document, grid, kMaxGaps);
    add_threads(document, grid, 0);
    add_profiles(document, grid, true);
  }
  if (std::ranges::any_of(findings.grids, [](const Grid& each) { return !gaps_of(each).empty(); }))
    document.add(Paragraph{kWhereMethodsAre});
  if (!with_details) {
    const auto right =
        static_cast<std::size_t>(std::ranges::count_if(findings.results, &Result::has_passed));
    document.add(
        Paragraph{fmt::format("{} ok{}. Add --details for every table.", grouped(right),
                              findings.exit_code() == kSuccess ? ", and no failures" : "")});
    return document;
  }
  for (const Grid& grid : findings.grids) add_benchmark(document, grid, 0);
  add_scorecard(document, findings);
  return document;
}

}  // namespace qb
