#include "report/run_document.hpp"

#include "report/method.hpp"
#include "report/scorecard.hpp"
#include "report/tables.hpp"
#include "text/encoding.hpp"
#include "text/readable.hpp"
#include "text/words.hpp"

#include <fmt/format.h>

#include <map>

namespace qb {
namespace {

constexpr std::size_t kMostFaultsOnTerminal = 20;
constexpr std::size_t kLongestInBrief = 300;

std::string tally(const Findings& findings) {
  std::map<Status, std::size_t> counts;
  for (const Result& result : findings.results) {
    if (result.outcome != nullptr) ++counts[result.outcome->status];
  }
  std::vector<std::string> parts;
  parts.reserve(counts.size());
  for (const auto& [status, count] : counts)
    parts.push_back(grouped(count) + " " + name_of(status));
  return fmt::format(
      "{}: {}. {}", plural(findings.results.size(), "case"),
      parts.empty() ? "none finished" : join(parts, ", "),
      findings.faults.empty() ? "No failures." : plural(findings.faults.size(), "failure") + ".");
}

void add_faults(Document& document, const Findings& findings, std::size_t most,
                std::size_t longest) {
  if (findings.faults.empty()) return;
  Table table{{{"Case"}, {"Result"}, {"Why"}}};
  for (const Fault& fault :
       std::span(findings.faults).first(std::min(most, findings.faults.size()))) {
    table.rows.push_back({{describe(findings.run.header.plan, *fault.result->planned)},
                          {fault.kind, Cell::Style::kBad},
                          {shortened(fault.message, longest)}});
  }
  document.add(Heading{2, "Failures"});
  document.add(std::move(table));
  if (findings.faults.size() > most) {
    document.add(
        Paragraph{fmt::format("The reports list {} more.", findings.faults.size() - most)});
  }
}

void add_table(Document& document, const std::string& title, const std::string& explanation,
               std::optional<Table> table) {
  if (!table) return;
  document.add(Heading{3, title});
  document.add(Paragraph{explanation});
  document.add(std::move(*table));
}

void add_benchmark(Document& document, const Grid& grid) {
  const Benchmark& benchmark = *grid.benchmark;
  document.add(Heading{2, benchmark.name});
  document.add(Paragraph{describe_benchmark(benchmark)});
  document.add(time_table(grid));
  document.add(Paragraph{fmt::format(
      "Median time of one call, ± half its 95% interval, which holds within this run only. "
      "★ fastest. ≈ tied for fastest. † fewer than {} samples: too few for an interval.",
      fewest_for_interval())});
  add_table(
      document, "Speed-up over " + benchmark.baseline,
      "From paired rounds, with its 95% interval. Above 1 is faster. Decide on these figures.",
      speed_up_table(grid));
  add_table(document, "Nodes", "Queens placed during the search, counted outside the timed calls.",
            node_table(grid));
}

}  // namespace

Document full_report(const Findings& findings) {
  Document document;
  document.add(Heading{1, "qbench: " + findings.run.header.plan.name});
  document.add(Paragraph{tally(findings)});
  add_faults(document, findings, findings.faults.size(), std::string::npos);
  if (!findings.warnings.empty()) {
    document.add(Heading{2, "Warnings"});
    document.add(Bullets{findings.warnings});
  }
  for (const Grid& grid : findings.grids) add_benchmark(document, grid);
  document.add(Heading{2, "Solvers"});
  document.add(scorecard(findings, kLongestInBrief));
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
  }
  document.add(Paragraph{"★ fastest   ≈ tied for fastest   † too few samples for an interval"});
  add_faults(document, findings, kMostFaultsOnTerminal, kLongestInBrief);
  if (has_commands(findings)) {
    document.add(Heading{2, "Solvers"});
    document.add(scorecard(findings, kLongestInBrief));
    document.add(Paragraph{kStartUpNote});
  }
  document.add(Paragraph{tally(findings)});
  return document;
}

}  // namespace qb
