#include "report/history.hpp"

#include <fmt/format.h>

#include <set>

#include "report/charts.hpp"
#include "report/reports.hpp"
#include "report/sections.hpp"
#include "report/tables.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"

namespace qb {
namespace {

std::string case_name(const std::vector<Moment>& moments) {
  return describe(*moments.back().result);
}

std::string count_label(double count) {
  if (count < 1e6) return whole_label(count);
  const bool is_millions = count < 1e9;
  return without_trailing_zeros(fmt::format("{:.3f}", count / (is_millions ? 1e6 : 1e9))) +
         (is_millions ? "M" : "G");
}

Table step_table(const Timeline& timeline, const std::vector<std::string>& names,
                 Thresholds thresholds) {
  Table table{.columns = {{"Case"},
                          {"Run"},
                          {"Commit"},
                          {"Time, new / old", Align::kRight},
                          {"Instructions", Align::kRight},
                          {"Verdict"},
                          {"Also changed"}},
              .reflows = true};
  for (const std::vector<Moment>& moments : timeline.cases) {
    for (const auto& [run, result, change] : moments) {
      if (change == nullptr) continue;
      const auto& counted = change->instruction_ratio;
      table.rows.push_back(
          {{case_name(moments)},
           {fmt::format("{}: {}", run + 1, names[run])},
           {result->solver->commit},
           change->ratio && !counted ? ratio_cell(*change->ratio, 1 + thresholds.time) : Cell(),
           {counted ? fmt::format("{:+.2f}%", 100 * (*counted - 1)) : ""},
           {name_of(change->verdict), change->fails() ? Cell::Style::kBad : Cell::Style::kBest},
           {change_of_build(*change)}});
    }
  }
  drop_empty_columns(table);
  return table;
}

// A case that broke or was mended outweighs any factor.
std::string largest_change(const Timeline& timeline) {
  std::pair<double, std::string> largest;
  for (const std::vector<Moment>& moments : timeline.cases) {
    for (const auto& [run, result, change] : moments) {
      if (change == nullptr) continue;
      const bool has_a_factor = change->verdict == Change::Verdict::kFaster ||
                                change->verdict == Change::Verdict::kSlower;
      const double ratio = !has_a_factor               ? HUGE_VAL
                           : change->instruction_ratio ? *change->instruction_ratio
                                                       : change->ratio.value_or(Estimate{1}).value;
      const double size = std::max(ratio, 1 / ratio);
      if (size <= largest.first) continue;
      largest = {
          size,
          fmt::format("The largest change is in run {}: {} is {}{}.", run + 1, case_name(moments),
                      has_a_factor ? speed_text(ratio) : name_of(change->verdict),
                      has_a_factor && change->instruction_ratio ? " by its instructions" : "")};
    }
  }
  return largest.second;
}

// Times from two machines say little side by side, but their ratios to the baseline do. Each
// machine has its latest.
Table machine_table(const Timeline& timeline,
                    const std::vector<std::set<std::string>>& wrong_solvers) {
  std::vector<std::string> machines;
  for (const Run& run : timeline.runs) {
    if (std::ranges::count(machines, describe(run.header.machine)) == 0)
      machines.push_back(describe(run.header.machine));
  }
  Table table{.columns = {{"Case"}, {"Against"}}, .key_columns = 2, .reflows = true};
  for (const std::string& machine : machines) table.columns.push_back({machine, Align::kRight});
  for (const std::vector<Moment>& moments : timeline.cases) {
    const std::string& baseline = moments.back().result->benchmark->baseline;
    std::vector<Cell> cells(machines.size());
    for (const auto& [run, result, change] : moments) {
      if (wrong_solvers[run].contains(result->planned->label) || !result->ratio ||
          !result->is_ranked() || !result->baseline->is_ranked() ||
          result->planned->label == baseline || result->benchmark->baseline != baseline)
        continue;
      const auto column = std::ranges::find(machines, describe(timeline.runs[run].header.machine));
      cells[static_cast<std::size_t>(column - machines.begin())] =
          comparison_cell(*result->ratio, result->ratio->relation);
    }
    if (std::ranges::count_if(cells, [](const Cell& each) { return !each.text.empty(); }) < 2)
      continue;
    cells.insert(cells.begin(), {{case_name(moments)}, {baseline}});
    table.rows.push_back(std::move(cells));
  }
  return table;
}

Bullets changes_of_machine(std::span<const Run> runs) {
  Bullets bullets;
  for (std::size_t run = 1; run < runs.size(); ++run) {
    const std::string before = describe(runs[run - 1].header.machine);
    const std::string after = describe(runs[run].header.machine);
    if (before != after)
      bullets.items.push_back(fmt::format(
          "The machines differ, which may explain a step at run {}: {} before, and {} then.",
          run + 1, before, after));
  }
  return bullets;
}

Table run_table(const Timeline& timeline, const std::vector<std::string>& names) {
  Table table{.columns = {{"Run"}, {"Started"}, {"Commit"}, {"Machine"}}, .reflows = true};
  for (std::size_t run = 0; run < names.size(); ++run) {
    const RunHeader& header = timeline.runs[run].header;
    std::set<std::string> commits;
    for (const SolverRecord& each : header.plan.solvers) commits.insert(each.commit);
    commits.erase("");
    table.rows.push_back({{fmt::format("{}: {}", run + 1, names[run])},
                          {header.started},
                          {list_of({commits.begin(), commits.end()})},
                          {describe(header.machine)}});
  }
  drop_empty_columns(table);
  return table;
}

// Instructions where runs have them, and times too unless all of them do.
void add_history_charts(Document& document, const std::vector<Moment>& moments,
                        std::size_t& charts) {
  PlotLine instructions{moments.back().result->planned->label};
  PlotLine times = instructions;
  std::map<double, std::string> events;
  for (const auto& [run, result, change] : moments) {
    const auto x = static_cast<double>(run + 1);
    if (change != nullptr) events[x] = name_of(change->verdict);
    if (!result->is_solved()) continue;
    const std::string& commit = result->solver->commit;
    PlotPoint point{x, result->timing->median_ns.times(1e-9),
                    fmt::format("run {}{}{}", run + 1, commit.empty() ? "" : ", ", commit)};
    times.points.push_back(point);
    point.y = {static_cast<double>(result->instructions().value_or(0))};
    if (point.y.value > 0) instructions.points.push_back(point);
  }
  const auto add = [&](const Axis& axis, const PlotLine& line) {
    document.add(chart_figure(
        {case_name(moments), {"run", false, whole_label}, axis, {line}, {}, "", events},
        fmt::format("{}-history", ++charts)));
  };
  if (!instructions.points.empty())
    add({"instructions in one call", true, count_label}, instructions);
  if (instructions.points.size() < times.points.size())
    add({"median time, with its 95% interval", true, readable_limit}, times);
}

}  // namespace

Document history_summary(const Timeline& timeline, const std::vector<std::string>& names,
                         Thresholds thresholds) {
  Table steps = step_table(timeline, names, thresholds);
  Document document;
  if (!steps.rows.empty()) document.add(Lead{largest_change(timeline)});
  document.add(
      Lead{fmt::format("{} in {} over {}.",
                       steps.rows.empty() ? "No sure change" : plural(steps.rows.size(), "change"),
                       plural(timeline.cases.size(), "case"), plural(names.size(), "run"))});
  Bullets remarks = changes_of_machine(timeline.runs);
  std::vector<std::set<std::string>> wrong_solvers;
  for (const Run& run : timeline.runs) {
    const Findings findings(run);
    std::set<std::string>& wrong = wrong_solvers.emplace_back();
    for (const Result& each : findings.results) {
      if (each.has_error()) wrong.insert(each.planned->label);
    }
    if (!wrong.empty() || &run == &timeline.runs.back())
      remarks.items.push_back(
          fmt::format("Run {}: {}", wrong_solvers.size(), what_was_checked(findings).text));
  }
  document.add(std::move(remarks));
  if (!steps.rows.empty()) document.add(std::move(steps));
  document.add(Paragraph{
      fmt::format(
          "Each run is compared with the one before, as qbench compare does. A change is over "
          "{:g}% in instructions where both have "
          "them, and else surely over {:g}% in time. Times from separate runs often cannot tell.",
          100 * thresholds.instructions, 100 * thresholds.time),
      true});
  if (Table table = machine_table(timeline, wrong_solvers); !table.rows.empty()) {
    document.add(Heading{2, "On each machine"});
    const std::string legend = legend_of(table);
    document.add(std::move(table));
    if (!legend.empty()) document.add(Paragraph{legend});
  }
  return document;
}

Document history_report(const Timeline& timeline, const std::vector<std::string>& names,
                        Thresholds thresholds) {
  Document document(Heading{1, fmt::format("{} {}", kHistoryTitle, plural(names.size(), "run"))});
  document.append(history_summary(timeline, names, thresholds));
  std::vector<std::vector<Moment>> cases = timeline.cases;
  std::ranges::stable_partition(
      cases, [](const auto& moments) { return std::ranges::any_of(moments, &Moment::change); });
  std::size_t charts = 0;
  for (bool is_folded = false; const std::vector<Moment>& moments : cases) {
    // With no change at all, the charts are all that there is to see.
    if (charts > 0 && std::ranges::any_of(cases.front(), &Moment::change) &&
        std::ranges::none_of(moments, &Moment::change) && !std::exchange(is_folded, true))
      document.add(Heading{2, "The cases without a change", true});
    add_history_charts(document, moments, charts);
  }
  document.add(Heading{2, "The runs"});
  document.add(run_table(timeline, names));
  return document;
}

}  // namespace qb
