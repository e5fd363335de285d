#include <fmt/format.h>

#include <array>
#include <cmath>

#include "report/reports.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

Field text(const std::string& value) { return value.empty() ? Field() : Field(value); }
Field whole(std::optional<std::uint64_t> value) { return value ? Field(*value) : Field(); }

Field end_of(const Estimate& estimate, double Interval::* end) {
  return estimate.interval && std::isfinite(*estimate.interval.*end)
             ? Field(*estimate.interval.*end)
             : Field();
}

template <double Interval::* End>
Field time_bound(const Result& result) {
  return result.timing ? end_of(result.timing->median_ns, End) : Field();
}

template <double Interval::* End>
Field ratio_bound(const Result& result) {
  return result.ratio ? end_of(*result.ratio, End) : Field();
}

Field message(const Result& result) {
  if (const Result* other = result.contradicted_by)
    return "contradicts " + other->planned->label + ", which answered " +
           name_of(other->outcome->answer);
  if (!result.outcome->message.empty()) return explanation(*result.outcome);
  const std::string& note = result.outcome->note;
  if (!result.exclusion) return text(note);
  const ExclusionWords words = words_for(*result.exclusion);
  return fmt::format("{}{}{}: {}", note, note.empty() ? "" : "; ", words.label, words.reason);
}

using Row = const Result&;

// Scripts rely on these names and this order. Add at the end only.
constexpr auto kColumns = std::to_array<ResultColumn>({
    {"benchmark", [](Row row) { return text(row.benchmark->name); }},
    {"task", [](Row row) { return text(name_of(row.benchmark->task)); }},
    {"solver", [](Row row) { return text(row.planned->label); }},
    {"params", [](Row row) { return text(describe(row.planned->problem.parameters)); }},
    {"n", [](Row row) { return whole(row.planned->problem.n); }},
    {"instance", [](Row row) { return text(row.planned->instance); }},
    {"diagonals", [](Row row) { return whole(row.planned->diagonals); }},
    {"threads", [](Row row) { return whole(row.threads()); }},
    {"seed",
     [](Row row) {
       return whole(row.planned->draws_seeds ? row.outcome->seed : row.planned->problem.seed);
     }},
    {"status", [](Row row) { return text(name_of(row.outcome->status)); }},
    {"answer", [](Row row) { return text(name_of(row.outcome->answer)); }},
    {"expected", [](Row row) { return text(name_of(row.outcome->expected)); }},
    {"samples", [](Row row) { return row.timing ? whole(row.timing->samples.size()) : Field(); }},
    {"median_ns", [](Row row) { return row.timing ? row.timing->median_ns.value : Field(); }},
    {"ci_low_ns", time_bound<&Interval::low>},
    {"ci_high_ns", time_bound<&Interval::high>},
    {"min_ns", [](Row row) { return row.timing ? row.timing->min_ns : Field(); }},
    {"cpu_ns", [](Row row) { return row.timing ? row.timing->cpu_ns : Field(); }},
    {"ratio", [](Row row) { return row.ratio ? row.ratio->value : Field(); }},
    {"ratio_low", ratio_bound<&Interval::low>},
    {"ratio_high", ratio_bound<&Interval::high>},
    {"nodes", [](Row row) { return whole(row.outcome->nodes); }},
    {"peak_memory_bytes",
     [](Row row) { return row.outcome->peak_memory > 0 ? row.outcome->peak_memory : Field(); }},
    {"message", message},
    {"failure", [](Row row) { return row.fault ? failure_kind(row) : Field(); }},
    {"instructions", [](Row row) { return whole(row.instructions()); }},
    {"instruction_ratio",
     [](Row row) { return row.instruction_ratio ? *row.instruction_ratio : Field(); }},
    {"simulated_branch_misses",
     [](Row row) {
       return row.instructions() ? whole(row.outcome->counted->branch_misses) : Field();
     }},
    {"call_memory_bytes",
     [](Row row) {
       return row.timing && row.timing->call_memory > 0
                  ? Field(static_cast<std::uint64_t>(row.timing->call_memory))
                  : Field();
     }},
});

std::string cell(std::monostate /*nothing*/) { return ""; }
std::string cell(std::uint64_t number) { return std::to_string(number); }

// Six significant digits or more, and never an exponent.
std::string cell(double number) {
  const double decimals =
      number != 0 ? std::clamp(5 - std::floor(std::log10(std::abs(number))), 0.0, 20.0) : 0;
  return without_trailing_zeros(fmt::format("{:.{}f}", number, static_cast<int>(decimals)));
}

std::string cell(const std::string& value) {
  std::string text = printable(value);
  // A spreadsheet would run text that starts like a formula.
  if (trim(text).find_first_of("=+-@") == 0) text.insert(text.begin(), '\'');
  if (text.find_first_of(",\"\n;\t") == std::string::npos) return text;
  return '"' + replace_all(text, "\"", "\"\"") + '"';
}

std::string header_line(std::vector<std::string> names, const std::set<std::string>& counters) {
  for (const ResultColumn& column : kColumns) names.emplace_back(column.name);
  // The prefix keeps a name from being taken for another column, or for a formula.
  for (const std::string& name : counters) names.push_back("counter_" + name);
  return csv_line(names);
}

std::string lines_of(const std::vector<Result>& results,
                     const std::vector<std::string>& first_cells,
                     const std::set<std::string>& counters) {
  std::string text;
  for (const Result& result : results) {
    if (result.outcome == nullptr) continue;
    std::vector<std::string> cells = first_cells;
    for (const ResultColumn& column : kColumns)
      cells.push_back(
          std::visit([](const auto& each) { return cell(each); }, column.value(result)));
    for (const std::string& name : counters) {
      const auto value = result.counter(name);
      cells.push_back(value ? cell(*value) : "");
    }
    text += join(cells, ",") + "\r\n";
  }
  return text;
}

}  // namespace

std::span<const ResultColumn> result_columns() { return kColumns; }

// RFC 4180, with a row for each finished case.
std::string csv_report(const Report& report) {
  const std::set<std::string> counters = counter_names(report.findings.results);
  return header_line({}, counters) + lines_of(report.findings.results, {}, counters);
}

std::string csv_of_runs(std::span<const Run> runs, const std::vector<std::string>& names) {
  std::set<std::string> counters;
  for (const Run& run : runs) counters.merge(counter_names(results_of(run)));
  std::string text = header_line({"run", "machine"}, counters);
  for (std::size_t index = 0; index < runs.size(); ++index)
    text += lines_of(Findings(runs[index]).results,
                     {cell(names[index]), cell(describe(runs[index].header.machine))}, counters);
  return text;
}

std::string csv_line(const std::vector<std::string>& texts) {
  return join(names_in(texts, [](const std::string& each) { return cell(each); }), ",") + "\r\n";
}

}  // namespace qb
