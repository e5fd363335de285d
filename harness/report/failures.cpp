#include "report/failures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <tuple>

#include "report/board_figure.hpp"
#include "text/gist.hpp"
#include "text/readable.hpp"

namespace qb {
namespace {

constexpr std::size_t kMostOnTerminal = 20;
constexpr std::size_t kMostBoards = 12;

// The first failure of a kind, and how many more cases of that solver failed so.
struct Entry {
  const Fault* first;
  std::size_t more = 0;
};

std::vector<Entry> entries_of(const Findings& findings) {
  std::vector<Entry> entries;
  std::map<std::tuple<const Benchmark*, std::string, std::string>, std::size_t> positions;
  for (const Fault& fault : findings.faults) {
    const auto [position, is_new] = positions.try_emplace(
        {fault.result->benchmark, fault.result->planned->label, fault.kind}, entries.size());
    if (is_new) {
      entries.push_back({&fault});
    } else {
      ++entries[position->second].more;
    }
  }
  return entries;
}

void add_table(Document& document, const Plan& plan, std::span<const Entry> entries) {
  Table table{{{"Case"}, {"Result"}, {"Why"}}};
  for (const auto& [fault, more] : entries) {
    table.rows.push_back({{describe(plan, *fault->result->planned) +
                           (more > 0 ? ", and " + plural(more, "more case") : "")},
                          {fault->kind, Cell::Style::kBad},
                          {gist(fault->message)}});
  }
  document.add(Heading{2, "Failures"});
  document.add(std::move(table));
}

}  // namespace

void add_failures(Document& document, const Findings& findings) {
  const std::vector<Entry> entries = entries_of(findings);
  if (entries.empty()) return;
  const Plan& plan = findings.run.header.plan;
  add_table(document, plan, entries);
  std::size_t boards = 0;
  for (const Entry& entry : entries) {
    const Result& result = *entry.first->result;
    if (!result.outcome->board.empty() && result.has(Status::kWrong) && ++boards <= kMostBoards)
      document.add(board_figure(result));
  }
  for (const Entry& entry : entries) {
    if (gist(entry.first->message) == entry.first->message) continue;
    document.add(Paragraph{"In full, for " + describe(plan, *entry.first->result->planned) + ":"});
    document.add(Verbatim{entry.first->message});
  }
}

void add_failures_in_brief(Document& document, const Findings& findings) {
  const std::vector<Entry> entries = entries_of(findings);
  if (entries.empty()) return;
  add_table(document, findings.run.header.plan,
            std::span(entries).first(std::min(entries.size(), kMostOnTerminal)));
  if (entries.size() > kMostOnTerminal)
    document.add(
        Paragraph{fmt::format("The reports list {} more.", entries.size() - kMostOnTerminal)});
}

}  // namespace qb
