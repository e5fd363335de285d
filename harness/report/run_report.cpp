#include <fmt/format.h>

#include <array>

#include "report/charts.hpp"
#include "report/reports.hpp"
#include "report/sections.hpp"
#include "report/tables.hpp"
#include "report/wording.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

std::string describe_benchmark(const Benchmark& benchmark) {
  const Settings& settings = benchmark.settings;
  std::string text =
      fmt::format("Each call must {} within {} and {}. Each case {}.",
                  std::array{"count all solutions", "find one solution", "list all solutions"}.at(
                      static_cast<std::size_t>(benchmark.task)),
                  readable_limit(settings.timeout), readable_bytes(settings.memory_limit()),
                  settings.repetitions
                      ? "gets " + plural(*settings.repetitions, "sample")
                      : fmt::format("is sampled until its time is known within {:g}%, or for {}",
                                    settings.precision * 100, readable_limit(settings.budget)));
  if (settings.focus && !settings.repetitions)
    text += fmt::format(" At the leaderboard's size and the two before it, that time is {}.",
                        readable_limit(*settings.focus));
  if (settings.min_time > 0)
    text += fmt::format(" A sample repeats the call for at least {}.",
                        readable_limit(settings.min_time));
  if (settings.max_ratio)
    text += fmt::format(
        " No solver may take over {:g} times as long as {}, and sampling goes on until that is "
        "decided.",
        *settings.max_ratio, benchmark.baseline);
  return text;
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
  const std::string legend = legend_of(table);
  document.add(std::move(table));
  document.add(Paragraph{std::string(trim(explanation + " " + legend))});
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

constexpr const char* kEfficiency = "Efficiency is the speed-up as a share of the ideal one.";

// The conclusion, the leaderboard, one chart and the reason. The terminal leaves the chart out.
void add_benchmark(Document& document, const Grid& grid, std::size_t number, bool is_brief) {
  constexpr std::size_t kMostBriefGaps = 3;
  const std::string& name = grid.benchmark->name;
  if (!is_brief) document.add(Heading{2, name});
  document.add(Lead{(is_brief ? name + ": " : "") + conclusion_of(grid)});
  for (const std::string& sweep : sweeps_of(grid)) document.add(Lead{sweep});
  add_leaderboard(document, grid, is_brief);
  if (!is_brief) add_main_chart(document, grid, number);
  std::vector<std::string> reasons = reasons_of(grid);
  reasons.resize(std::min<std::size_t>(reasons.size(), is_brief ? 1 : 2));
  if (!reasons.empty()) document.add(Paragraph{join(reasons, " "), true});
  add_gaps(document, grid, is_brief ? kMostBriefGaps : grid.series.size());
  if (grid.shared_row != nullptr)
    add_table(document, "What more threads gain", kEfficiency,
              thread_table({grid.shared_row, 1}, grid.alpha));
  add_profiles(document, grid, is_brief);
}

void add_full_tables(Document& document, const Grid& grid, std::size_t number) {
  const Benchmark& benchmark = *grid.benchmark;
  document.add(Heading{2, benchmark.name + ": all figures", true});
  document.add(Paragraph{describe_benchmark(benchmark)});
  if (grid.has_instances()) document.add(instance_table(grid));
  add_answers(document, grid);
  add_table(document, "The time of one call",
            "Each time is the leader's median, multiplied by the solver's ratio to the leader in "
            "the same rounds. Its margin holds within this run only.",
            time_table(grid));
  add_table(
      document, "Against " + benchmark.baseline,
      "Both solvers of a ratio were timed in the same rounds, so it is surer than their times.",
      speed_up_table(grid));
  add_table(document, "Seeds",
            "A timeout or a give-up is a failure, and counts as slower than any time. The other "
            "tables take their times and margins over the seeds.",
            seed_table(grid));
  add_table(
      document, "Growth",
      "This is fitted to each solver's largest solved sizes, up to five, without the marked times.",
      growth_table(grid));
  if (grid.rows.size() > 1 || grid.has_instances())
    add_table(document, "Threads on every board", kEfficiency, thread_table(grid.rows, grid.alpha));
  if (grid.shared_row != nullptr) {
    add_thread_chart(document, grid, number);
    add_table(document, "The cost of a node at " + describe_board(*grid.shared_row->board),
              "A node is one queen placed during the search.", node_cost_table(grid));
  }
  if (grid.rows.size() > 1 || node_cost_table(grid).rows.empty())
    add_table(document, "Nodes", "These are the queens placed during the search.",
              node_table(grid));
  add_table(document, "Counters",
            "The solvers report these about one call. Each is the median over the samples.",
            counter_table(grid));
  if (grid.rows.size() > 1 || grid.has_instances())
    add_table(document, "Instructions", "Callgrind counts these in one call, which is not timed.",
              instruction_table(grid));
  add_a_solution(document, grid);
}

void add_opening(Document& document, const Findings& findings, std::size_t most_failures) {
  document.add(what_was_checked(findings));
  add_hottest_line(document, findings);
  add_failures_in_brief(document, findings, most_failures);
  add_remedies(document, findings);
}

}  // namespace

Document full_report(const Findings& findings, const std::string& title) {
  constexpr std::size_t kFirstFailures = 5;
  Document document;
  document.add(Heading{1, title.empty() ? "qbench: " + findings.run.header.plan.name : title});
  add_opening(document, findings, kFirstFailures);
  add_measurements(document, findings);
  add_failures(document, findings, kFirstFailures);
  add_scorecard(document, findings);
  add_machine_and_method(document, findings);
  return document;
}

void add_measurements(Document& document, const Findings& findings) {
  if (auto warnings = warnings_of(findings); !warnings.empty())
    document.add(Bullets{std::move(warnings)});
  add_gate_table(document, findings);
  for (std::size_t number = 0; const Grid& grid : findings.grids)
    add_benchmark(document, grid, ++number, false);
  for (std::size_t number = 0; const Grid& grid : findings.grids)
    add_full_tables(document, grid, ++number);
}

Document summary(const Findings& findings, bool with_details) {
  constexpr std::size_t kMaxOnTerminal = 20;
  Document document;
  add_opening(document, findings, kMaxOnTerminal);
  add_gate_table(document, findings);
  for (const Grid& grid : findings.grids) add_benchmark(document, grid, 0, true);
  if (!with_details) return document;
  for (const Grid& grid : findings.grids) add_full_tables(document, grid, 0);
  add_scorecard(document, findings);
  return document;
}

}  // namespace qb
