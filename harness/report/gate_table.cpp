#include "report/gate_table.hpp"

#include <fmt/format.h>

#include "report/tables.hpp"

namespace qb {
namespace {

Cell verdict_cell(Gate::Verdict verdict) {
  switch (verdict) {
    case Gate::Verdict::kWithin:
      return {"within"};
    case Gate::Verdict::kTooClose:
      return {"too close to tell: passes"};
    case Gate::Verdict::kSurelySlower:
      return {"slower", Cell::Style::kBad};
    default:
      return {"undecided", Cell::Style::kBad};
  }
}

}  // namespace

void add_gate_table(Document& document, const Findings& findings) {
  if (findings.gate_checks.empty()) return;
  Table table{{{"Case"},
               {"Time / baseline's", Align::kRight},
               {"Limit", Align::kRight},
               {"Samples", Align::kRight},
               {"Verdict"}}};
  for (const auto& [result, verdict, ratio] : findings.gate_checks) {
    table.rows.push_back({{describe(*result->benchmark, *result->planned)},
                          ratio_cell(ratio),
                          {fmt::format("{:g}", *result->benchmark->settings.max_ratio)},
                          {std::to_string(result->timing->samples.size())},
                          verdict_cell(verdict)});
    if (result->remembers) table.rows.back().back().text += " (remembered)";
    if (findings.results[*result->planned->baseline].remembers)
      table.rows.back().back().text += " (baseline remembered)";
  }
  document.add(Heading{2, "Gates"});
  document.add(std::move(table));
}

}  // namespace qb
