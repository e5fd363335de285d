// The cases that failed the run, and what the gates decided.
#include <fmt/format.h>

#include <array>
#include <set>
#include <tuple>

#include "report/sections.hpp"
#include "report/tables.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// The first failure of a kind, and how many cases of that solver failed so.
struct Entry {
  const Result* first;
  std::size_t cases = 0;
};

std::vector<Entry> entries_of(const Findings& findings) {
  std::vector<Entry> entries;
  std::map<std::tuple<const Benchmark*, std::string, std::string>, std::size_t> positions;
  for (const Result* failure : findings.failures) {
    const auto [position, is_new] = positions.try_emplace(
        {failure->benchmark, failure->planned->label, failure_kind(*failure)}, entries.size());
    if (is_new) entries.push_back({failure});
    ++entries[position->second].cases;
  }
  return entries;
}

Table failure_table(const Plan& plan, std::span<const Entry> entries) {
  Table table{.columns = {{"Case"}, {"Result"}, {"Why"}}, .reflows = true};
  for (const auto& [failure, cases] : entries) {
    table.rows.push_back({{describe(plan, *failure->planned) +
                           (cases > 1 ? ", and " + plural(cases - 1, "more case") : "")},
                          {failure_kind(*failure), Cell::Style::kBad},
                          {key_line(failure_message(*failure))}});
  }
  return table;
}

Cell verdict_cell(const Result& result) {
  Cell cell{result.verdict == Gate::Verdict::kSurelySlower ? "slower" : "undecided",
            Cell::Style::kBad};
  if (result.verdict == Gate::Verdict::kWithin) cell = {"within"};
  if (result.verdict == Gate::Verdict::kCannotTell) {
    const Undecided action = result.benchmark->settings.undecided.value_or(Undecided::kSkip);
    cell = {fmt::format("cannot tell{}", std::array{": passes", ": fails", ""}.at(
                                             static_cast<std::size_t>(action)))};
  }
  cell.text += exclusion_note(result);
  if (const auto why = result.baseline->exclusion)
    cell.text += fmt::format(" (baseline {})", words_for(*why).label);
  return cell;
}

}  // namespace

void add_failures(Document& document, const Findings& findings, std::size_t shown) {
  constexpr std::size_t kMaxBoards = 12;
  const std::vector<Entry> entries = entries_of(findings);
  const Plan& plan = findings.run.header.plan;
  document.add(Heading{2, "More on the failures", true});
  if (entries.size() > shown) document.add(failure_table(plan, std::span(entries).subspan(shown)));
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
  if (std::holds_alternative<Heading>(document.blocks.back())) document.blocks.pop_back();
}

void add_failures_in_brief(Document& document, const Findings& findings, std::size_t most) {
  const std::vector<Entry> entries = entries_of(findings);
  if (entries.empty()) return;
  document.add(failure_table(findings.run.header.plan,
                             std::span(entries).first(std::min(entries.size(), most))));
  if (entries.size() > most)
    document.add(
        Paragraph{fmt::format("Another {} are in the full report, under \"More on the failures\".",
                              entries.size() - most)});
}

void add_remedies(Document& document, const Findings& findings) {
  for (const Score& score : findings.scores) {
    const Result* result = score.unreadable != nullptr ? score.unreadable : score.first_failure;
    if (result == nullptr || result->outcome->remedy.empty()) continue;
    document.add(
        Lead{fmt::format("{} at {}: {}: {}.", score.label, describe_board(*result->planned),
                         state_of(*result), key_line(result->outcome->message)),
             true});
    if (result->has(Status::kUnreadable) && !trim(result->outcome->printed).empty())
      document.add(Verbatim{"It printed:\n" + shortened(trim(result->outcome->printed), 300)});
    document.add(Verbatim{result->outcome->remedy});
  }
}

void add_gate_table(Document& document, const Findings& findings) {
  Table table{{{"Case"},
               {"Time / baseline's", Align::kRight},
               {"Instructions / baseline's", Align::kRight},
               {"Limit", Align::kRight},
               {"Samples", Align::kRight},
               {"Verdict"}}};
  const std::size_t gated = gated_cases(findings.run.header.plan);
  for (const Result& result : findings.pools) {
    if (!result.verdict) continue;
    const double limit = *result.benchmark->settings.max_ratio;
    const auto& counted = result.instruction_ratio;
    std::optional<Estimate> ratio = result.ratio;
    if (!counted)
      ratio = Gate(limit, gated).ratio(result.observations(), result.baseline->observations());
    table.rows.push_back({{describe(result)},
                          ratio ? ratio_cell(*ratio, limit) : Cell(),
                          {counted ? beside_limit(*counted, limit) : ""},
                          {fmt::format("{:g}", limit)},
                          {std::to_string(result.observations().values().size())},
                          verdict_cell(result)});
  }
  if (table.rows.empty()) return;
  drop_empty_columns(table);
  document.add(Heading{2, "Gates"});
  document.add(std::move(table));
}

}  // namespace qb
