#include <fmt/format.h>

#include <array>
#include <cmath>

#include "analysis/concerns.hpp"
#include "report/reports.hpp"
#include "report/sections.hpp"
#include "report/tables.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"

namespace qb {

std::string name_of(Change::Verdict verdict) {
  return std::array{"faster",  "slower", "same", "cannot tell",      "broken",
                    "missing", "now ok", "new",  "not ok in either", "another board or task"}
      .at(static_cast<std::size_t>(verdict));
}

namespace {

using Verdict = Change::Verdict;

Cell verdict_cell(const Change& change) {
  if (change.fails()) return {name_of(change.verdict) + ": FAILS", Cell::Style::kBad};
  const bool better = change.verdict == Verdict::kFaster || change.verdict == Verdict::kFixed;
  return {name_of(change.verdict), better ? Cell::Style::kBest : Cell::Style::kPlain};
}

// The new time as the old run would have had it, so that it agrees with the ratio.
std::optional<double> corrected_seconds(const Change& change) {
  return change.ratio ? std::optional(change.before->seconds() * change.ratio->value)
                      : std::nullopt;
}

// What differs for certain, whatever the noise.
std::string exact_changes(const Change& change) {
  if (change.before == nullptr || change.after == nullptr) return "";
  std::vector<std::string> found;
  const AnswerValue old_answer = change.before->outcome->answer;
  const AnswerValue new_answer = change.after->outcome->answer;
  if (old_answer && new_answer && old_answer != new_answer)
    found.push_back(fmt::format("answer {} → {}", name_of(old_answer), name_of(new_answer)));
  const auto& old_nodes = change.before->outcome->nodes;
  const auto& new_nodes = change.after->outcome->nodes;
  if (old_nodes && new_nodes && old_nodes != new_nodes && change.after->seeds_tried == 0)
    found.push_back(fmt::format("nodes {} → {}", grouped(*old_nodes), grouped(*new_nodes)));
  const Problem& old_problem = change.before->planned->problem;
  const Problem& new_problem = change.after->planned->problem;

  if (old_problem.parameters != new_problem.parameters)
    found.push_back(fmt::format("params '{}' → '{}'", describe(old_problem.parameters),
                                describe(new_problem.parameters)));
  if (const std::string build = change_of_build(change); !build.empty()) found.push_back(build);
  if (const auto seconds = corrected_seconds(change);
      seconds && std::abs(change.after->seconds() / *seconds - 1) > 0.05)
    found.push_back("measured " + readable_time(change.after->seconds()) +
                    " before the correction");
  return join(found, "; ");
}

std::string conclusion(const Comparison& comparison) {
  if (comparison.matched == 0)
    return "FAILED: no cases match. Compare runs with the same benchmark names and solver labels.";
  std::map<Verdict, std::size_t> counts;
  for (const Change& change : comparison.changes) ++counts[change.verdict];
  const bool any_verdict = counts.contains(Verdict::kSame) || counts.contains(Verdict::kFaster) ||
                           counts.contains(Verdict::kSlower);
  const char* success =
      any_verdict && !counts.contains(Verdict::kCannotTell) ? "Passed: " : "Inconclusive: ";
  return (comparison.passes() ? success : "FAILED: ") + tally(counts) + ".";
}

}  // namespace

std::vector<std::string> warnings_of(const Comparison& comparison) {
  std::vector<std::string> warnings;
  const auto check = [&](const char* what, const auto& text_of) {
    const std::string before = text_of(comparison.old_run.header);
    const std::string after = text_of(comparison.new_run.header);
    if (before != after)
      warnings.push_back(fmt::format("The {} differ: {} before, and {} now.", what, before, after));
  };
  check("machines", [](const RunHeader& each) { return describe(each.machine); });
  check("builds of qbench",
        [](const RunHeader& each) { return each.build.compiler + " " + each.build.flags; });
  std::size_t without_interval = 0;
  std::size_t partly_counted = 0;
  for (const Change& change : comparison.changes) {
    if (!change.ratio || change.instruction_ratio) continue;
    if (!change.ratio->interval) ++without_interval;
    if (change.before->outcome->counted || change.after->outcome->counted) ++partly_counted;
  }
  if (partly_counted > 0)
    warnings.push_back(
        fmt::format("{} of the cases lack a count of instructions in one run or both, so they are "
                    "compared on time.",
                    partly_counted));
  for (const auto& [which, run] :
       {std::pair("old", &comparison.old_run), std::pair("new", &comparison.new_run)}) {
    if (finished_cases(*run) < run->records.size())
      warnings.push_back(fmt::format(
          "The {} run is incomplete: only {} of its {} finished. Continue it with --resume.", which,
          finished_cases(*run), plural(run->records.size(), "case")));
    if (const auto load = heavy_load_in(*run))
      warnings.push_back(fmt::format("In the {} run: {}", which, busy_warning(*load)));
  }
  if (without_interval > 0)
    warnings.push_back(
        fmt::format("{} of the cases have too few samples for an interval, so only a huge change "
                    "can show. Run both with --repetitions 20, and with at least as many seeds if "
                    "you list them.",
                    without_interval));
  return warnings;
}

Document comparison_document(const Comparison& comparison, double threshold) {
  std::vector<Change> changes = comparison.changes;
  std::erase_if(changes, [](const Change& each) {
    return each.verdict == Change::Verdict::kUntimed && each.after->planned->is_only_checked;
  });
  std::ranges::stable_partition(changes, &Change::fails);
  Table table{{{"Case"},
               {"Old", Align::kRight},
               {"New, corrected", Align::kRight},
               {"New / old", Align::kRight},
               {"Instructions, new / old", Align::kRight},
               {"Verdict"},
               {"Also changed"}}};
  for (const Change& change : changes) {
    const Result& either = change.after != nullptr ? *change.after : *change.before;
    table.rows.push_back(
        {{describe(either)},
         change.before != nullptr ? time_cell(*change.before) : Cell(),
         change.after != nullptr ? time_cell(*change.after, corrected_seconds(change)) : Cell(),
         change.ratio ? ratio_cell(*change.ratio, 1 + threshold) : Cell(),
         {change.instruction_ratio ? beside_limit(*change.instruction_ratio, 1 + threshold) : ""},
         verdict_cell(change),
         {exact_changes(change)}});
  }
  drop_empty_columns(table, 4);
  Document document;
  document.add(Heading{2, conclusion(comparison)});
  if (auto warnings = warnings_of(comparison); !warnings.empty())
    document.add(Bullets{std::move(warnings)});
  document.add(std::move(table));
  document.add(Paragraph{fmt::format(
      "The new times and the ratios are corrected for the machine's speed in each run, and "
      "their intervals are widened for the number of cases. Same means "
      "surely within {0:g}%, and faster or slower surely past {0:g}%.",
      threshold * 100)});
  if (std::ranges::any_of(changes, [](auto& each) { return each.instruction_ratio.has_value(); }))
    document.add(Paragraph{
        "Where both runs counted instructions, those decide, and the times are only shown."});
  if (std::ranges::count(changes, Verdict::kCannotTell, &Change::verdict) > 0)
    document.add(
        Paragraph{"Times from separate runs often cannot tell. Run both with --metric "
                  "instructions, or race the two in one run."});
  return document;
}

std::string change_of_build(const Change& change) {
  if (change.before == nullptr || change.after == nullptr) return "";
  const auto text = [](const SolverRecord& each) {
    return build_of(each) +
           (each.source && !each.source->flags.empty() ? ", " + each.source->flags : "");
  };
  const std::string before = text(*change.before->solver);
  const std::string after = text(*change.after->solver);
  return before == after || before.empty() || after.empty()
             ? ""
             : fmt::format("build '{}' → '{}'", before, after);
}

}  // namespace qb
