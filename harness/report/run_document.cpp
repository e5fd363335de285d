#include "report/run_document.hpp"

#include <fmt/format.h>

#include <map>

#include "report/board_figure.hpp"
#include "report/charts.hpp"
#include "report/failures.hpp"
#include "report/gate_table.hpp"
#include "report/method.hpp"
#include "report/scaling_tables.hpp"
#include "report/scorecard.hpp"
#include "report/success_tables.hpp"
#include "report/tables.hpp"
#include "text/readable.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

std::string conclusion(const Findings& findings) {
  std::map<Status, std::size_t> counts;
  for (const Result& result : findings.results) {
    if (result.outcome != nullptr) ++counts[result.outcome->status];
  }
  std::vector<std::string> parts;
  if (!counts.empty()) parts.push_back(tally(counts));
  if (const std::size_t rest = findings.results.size() - finished_cases(findings.run); rest > 0)
    parts.push_back(grouped(rest) + " not run");
  return fmt::format("{}: {}. {}", plural(findings.results.size(), "case"), join(parts, ", "),
                     findings.faults.empty() ? "None fails the run."
                                             : plural(findings.faults.size(), "failure") + ".");
}

// One is enough to show what was found.
void add_a_solution(Document& document, const Grid& grid) {
  for (const GridRow& row : grid.rows) {
    for (const GridCell& cell : row.cells) {
      if (cell.shown_time() != nullptr && cell.typical().outcome->board.size() > 1)
        return document.add(board_figure(cell.typical()));
    }
  }
}

void add_scorecard(Document& document, const Findings& findings) {
  document.add(Heading{2, "Solvers"});
  document.add(scorecard(findings));
}

void add_table(Document& document, const std::string& title, const std::string& explanation,
               std::optional<Table> table) {
  if (!table) return;
  document.add(Heading{3, title});
  document.add(Paragraph{explanation});
  document.add(std::move(*table));
}

void add_benchmark(Document& document, const Grid& grid, std::size_t number) {
  const Benchmark& benchmark = *grid.benchmark;
  document.add(Heading{2, benchmark.name});
  document.add(Paragraph{describe_benchmark(benchmark)});
  (grid.has_instances() ? add_solved_chart : add_time_chart)(document, grid, number);
  if (auto table = instance_table(grid)) document.add(std::move(*table));
  document.add(time_table(grid));
  document.add(Paragraph{fmt::format(
      "Median time of one call, ± half its 95% interval, which holds within this run only. "
      "★ fastest. ≈ tied for fastest. † fewer than {} samples: too few for an interval.",
      fewest_for_interval())});
  add_table(
      document, "Speed-up over " + benchmark.baseline,
      "From paired rounds, with its 95% interval. Above 1 is faster. Decide on these figures.",
      speed_up_table(grid));
  if (!grid.has_instances()) add_speed_up_chart(document, grid, number);
  add_table(document, "Seeds",
            "A timeout or a give-up is a failure, and counts as slower than any time. The other "
            "tables show the median seed.",
            seed_table(grid));
  add_table(document, "Growth", "Fitted to each solver's five largest solved sizes.",
            growth_table(grid));
  add_table(document, "Threads",
            "From paired rounds. Efficiency is the speed-up as a share of the ideal one.",
            thread_table(grid));
  add_table(document, "Nodes", "Queens placed during the search, counted outside the timed calls.",
            node_table(grid));
  add_a_solution(document, grid);
}

}  // namespace

Document full_report(const Findings& findings) {
  Document document;
  document.add(Heading{1, "qbench: " + findings.run.header.plan.name});
  document.add(Paragraph{conclusion(findings)});
  add_failures(document, findings);
  add_gate_table(document, findings);
  if (!findings.warnings.empty()) {
    document.add(Heading{2, "Warnings"});
    document.add(Bullets{findings.warnings});
  }
  // With programs, the reader is likely a teacher, who came for the marks.
  if (has_commands(findings)) add_scorecard(document, findings);
  for (std::size_t index = 0; index < findings.grids.size(); ++index)
    add_benchmark(document, findings.grids[index], index + 1);
  if (!has_commands(findings)) add_scorecard(document, findings);
  add_machine_and_method(document, findings);
  return document;
}

Document summary(const Findings& findings) {
  Document document;
  for (const Grid& grid : findings.grids) {
    const Benchmark& benchmark = *grid.benchmark;
    document.add(Heading{
        2, benchmark.name + ": time of one call" +
               (grid.series.size() > 1 ? ", and speed-up over " + benchmark.baseline : "")});
    document.add(compact_table(grid));
    for (auto& table : {instance_table(grid), seed_table(grid), thread_table(grid)}) {
      if (table) document.add(*table);
    }
  }
  document.add(Paragraph{"★ fastest   ≈ tied for fastest   † too few samples for an interval"});
  add_gate_table(document, findings);
  add_failures_in_brief(document, findings);
  if (has_commands(findings)) {
    add_scorecard(document, findings);
    document.add(Paragraph{kStartUpNote});
  }
  document.add(Paragraph{conclusion(findings)});
  return document;
}

}  // namespace qb
