// Google Benchmark's JSON, which its compare.py and several dashboards read.

#include <fmt/format.h>

#include <set>

#include "model/json.hpp"
#include "report/reports.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

// Conbench takes the processor time unless the name ends so.
std::string gbench_name(const Result& result) {
  const Case& each = *result.planned;
  return fmt::format(
      "{}/{}/{}{}{}/real_time", result.benchmark->name, each.label,
      each.instance.empty() ? std::to_string(each.problem.n) : describe_board(each),
      each.problem.threads == 1 ? "" : fmt::format("/threads:{}", each.problem.threads),
      each.problem.seed == 1 ? "" : fmt::format("/seed:{}", each.problem.seed));
}

// Whether readers of the format give a key of this name a meaning of its own.
bool is_reserved(const std::string& name) {
  static const std::set<std::string> keys{
      "name",         "run_name",       "run_type",       "repetitions", "repetition_index",
      "threads",      "iterations",     "real_time",      "cpu_time",    "time_unit",
      "instructions", "aggregate_name", "error_occurred", "label"};
  return keys.contains(name);
}

// Medians are plain iterations too, since some readers drop aggregates.
std::string gbench_json(const Findings& findings, bool as_medians) {
  const RunHeader& header = findings.run.header;
  const Json context{{"executable", "qbench"},
                     {"date", header.started},
                     {"num_cpus", header.machine.cores},
                     {"caches", Json::array()},
                     {"library_build_type", header.build.optimised ? "release" : "debug"}};
  std::vector<std::string> rows;
  for (const Result& result : findings.results) {
    if (!result.is_solved()) continue;
    const std::array median{Sample{.wall_ns = result.timing->median_ns.value,
                                   .cpu_ns = result.timing->cpu_ns,
                                   .calls = result.timing->samples.size(),
                                   .counters = result.timing->counters}};
    const std::span<const Sample> samples =
        as_medians ? std::span<const Sample>(median) : result.timing->samples;
    for (std::size_t index = 0; index < samples.size(); ++index) {
      Json row{{"name", gbench_name(result)},
               {"run_name", gbench_name(result)},
               {"run_type", "iteration"},
               {"repetitions", samples.size()},
               {"repetition_index", index},
               {"threads", result.planned->problem.threads},
               {"iterations", samples[index].calls},
               {"real_time", samples[index].wall_ns},
               {"cpu_time", samples[index].cpu_ns},
               {"time_unit", "ns"}};
      store(row, "instructions", result.instructions());
      for (const auto& [name, value] : samples[index].counters)
        row[is_reserved(name) ? "counter_" + name : name] = value;
      rows.push_back(json_text(row));
    }
  }
  return fmt::format("{{\"context\": {},\n\"benchmarks\": [\n{}\n]}}\n", json_text(context),
                     join(rows, ",\n"));
}

}  // namespace

std::string gbench_report(const Report& report) { return gbench_json(report.findings, false); }
std::string gbench_median_report(const Report& report) {
  return gbench_json(report.findings, true);
}

}  // namespace qb
