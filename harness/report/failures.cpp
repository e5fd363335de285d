// The cases that failed the run, and what the gates decided.
#include <fmt/format.h>

#include <array>
#include <set>
#include <tuple>

#include "report/charts.hpp"
#include "report/sections.hpp"
#include "report/tables.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// The first failure of a kind, and how many more cases of that solver failed so.
struct Entry {
  const Result* first;
  std::size_t more = 0;
};

std::vector<Entry> entries_of(const Findings& findings) {
  std::vector<Entry> entries;
  std::map<std::tuple<const Benchmark*, std::string, std::string>, std::size_t> positions;
  for (const Result* failure : findings.failures) {
    const auto [position, is_new] = positions.try_emplace(
        {failure->benchmark, failure->planned->label, failure_kind(*failure)}, entries.size());
    if (is_new) {
      entries.push_back({failure});
    } else {
      ++entries[position->second].more;
    }
  }
  return entries;
}

Table failure_table(const Plan& plan, std::span<const Entry> entries) {
  Table table{{{"Case"}, {"Result"}, {"Why"}}};
  for (const auto& [failure, more] : entries) {
    table.rows.push_back({{describe(plan, *failure->planned) +
                           (more > 0 ? ", and " + plural(more, "more case") : "")},
                          {failure_kind(*failure), Cell::Style::kBad},
                          {key_line(failure_message(*failure))}});
  }
  return table;
}

Cell verdict_cell(Gate::Verdict verdict) {
  switch (verdict) {
    case Gate::Verdict::kWithin:
      return {"within"};
    case Gate::Verdict::kTooClose:
      return {"too close to tell"};
    case Gate::Verdict::kSurelySlower:
      return {"slower", Cell::Style::kBad};
    default:
      return {"undecided", Cell::Style::kBad};
  }
}

}  // namespace

void add_failures(Document& document, const Findings& findings) {
  constexpr std::size_t kMaxBoards = 12;
  const std::vector<Entry> entries = entries_of(findings);
  if (entries.empty()) return;
  const Plan& plan = findings.run.header.plan;
  document.add(Heading{2, "All failures, in full", true});
  document.add(failure_table(plan, entries));
  std::size_t boards = 0;
  for (const Entry& entry : entries) {
    const Result& result = *entry.first;
    if (!result.outcome->board.empty() && result.has(Status::kWrong) && ++boards <= kMaxBoards)
      document.add(board_figure(result));
  }
  for (const Entry& entry : entries) {
    const std::string message = failure_message(*entry.first);
    if (key_line(message) == message) continue;
    document.add(Paragraph{"In full, for " + describe(plan, *entry.first->planned) + ":"});
    document.add(Verbatim{message});
  }
}

void add_failures_in_brief(Document& document, const Findings& findings, std::size_t most) {
  const std::vector<Entry> entries = entries_of(findings);
  if (entries.empty()) return;
  std::set<std::string> failed;
  for (const Entry& entry : entries) failed.insert(entry.first->planned->label);
  document.add(Lead{fmt::format("{} failed: {}.", plural(findings.failures.size(), "case"),
                                list_of({failed.begin(), failed.end()})),
                    true});
  document.add(failure_table(findings.run.header.plan,
                             std::span(entries).first(std::min(entries.size(), most))));
  if (entries.size() > most)
    document.add(Paragraph{fmt::format("The reports list {} more.", entries.size() - most)});
}

void add_gate_table(Document& document, const Findings& findings) {
  if (findings.gate_checks.empty()) return;
  Table table{{{"Case"},
               {"Time / baseline's", Align::kRight},
               {"Instructions / baseline's", Align::kRight},
               {"Limit", Align::kRight},
               {"Samples", Align::kRight},
               {"Verdict"}}};
  for (const auto& [result, verdict, ratio] : findings.gate_checks) {
    const double limit = *result->benchmark->settings.max_ratio;
    const auto& counted = result->instruction_ratio;
    table.rows.push_back({{describe(*result->benchmark, *result->planned)},
                          !counted        ? ratio_cell(ratio, limit)
                          : result->ratio ? ratio_cell(*result->ratio, limit)
                                          : Cell(),
                          {counted ? beside_limit(*counted, limit) : ""},
                          {fmt::format("{:g}", limit)},
                          {std::to_string(result->timing->samples.size())},
                          verdict_cell(verdict)});
    std::string& text = table.rows.back().back().text;
    if (verdict == Gate::Verdict::kTooClose)
      text += std::array{": passes", ": fails", ": skipped"}.at(static_cast<std::size_t>(
          result->benchmark->settings.undecided.value_or(Undecided::kPass)));
    text += exclusion_note(*result);
    if (const auto why = result->baseline->exclusion)
      text += fmt::format(" (baseline {})", words_for(*why).label);
  }
  drop_empty_columns(table);
  document.add(Heading{2, "Gates"});
  document.add(std::move(table));
}

}  // namespace qb
