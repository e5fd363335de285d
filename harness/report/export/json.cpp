#include "model/json.hpp"

#include "report/reports.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"

namespace qb {
namespace {

Json value(std::monostate /*nothing*/) { return nullptr; }
Json value(const auto& field) { return field; }

Json case_json(const Result& result) {
  Json json;
  for (const ResultColumn& column : result_columns()) {
    json[column.name] =
        std::visit([](const auto& each) { return value(each); }, column.value(result));
  }
  json["params"] = result.planned->problem.parameters;
  // Like the counts, it can pass 2^53, where JSON readers round.
  if (result.outcome->nodes) json["nodes"] = std::to_string(*result.outcome->nodes);
  json["note"] = result.outcome->note;
  json["counters"] = result.timing ? result.timing->counters : Counters();
  store(json, "profile", result.outcome->profile);
  json["raw_samples"] = Json::array();
  if (result.timing) {
    for (const Sample& sample : result.timing->samples) json["raw_samples"].push_back(sample);
  }
  return json;
}

Json place_json(const Place& place, const Grid& grid) {
  const Series& series = grid.series[place.series];
  const std::string verdict = verdict_of(place, grid);
  Json line{{"solver", series.planned->label},
            {"threads", series.planned->problem.threads},
            {"tied", place.leads() && place.behind->relation != Relation::kFaster},
            {"verdict", verdict},
            {"solved", series.solved}};
  if (place.behind) line["seconds"] = place.seconds;
  store(line, "start_up_ns", place.result->start_up_ns);
  if (!verdict.empty() && &place != grid.leaderboard.data()) {
    line["times_slower"] = place.behind->value;
    store(line, "margin", place.behind->relative_error());
  }
  if (series.error != nullptr) return line;
  if (series.largest != nullptr) line["largest_n"] = series.largest->planned->problem.n;
  if (const auto& growth = series.growth) {
    line[growth->model == Growth::Model::kExponential ? "growth_per_n" : "growth_exponent"] =
        growth->rate.value;
    line["growth_margin"] = *growth->rate.relative_error();
  }
  store(line, "ns_per_node", node_ns_of(place));
  return line;
}

Json summary_json(const Grid& grid) {
  Json leaderboard = Json::array();
  for (const Place& each : grid.leaderboard) leaderboard.push_back(place_json(each, grid));
  const bool has_rivals = grid.series.size() > 1 || grid.has_instances();
  return {{"benchmark", grid.benchmark->name},
          {"conclusion", conclusion_of(grid)},
          {"winners", has_rivals ? Json(titles_of(winners_of(grid))) : Json::array()},
          {"sweeps", sweeps_of(grid)},
          {"reasons", reasons_of(grid)},
          {"advice", gaps_of(grid)},
          {"n", grid.shared_row != nullptr ? Json(grid.shared_row->board->problem.n) : Json()},
          {"leaderboard", leaderboard}};
}

}  // namespace

std::string json_report(const Report& report) {
  const Findings& findings = report.findings;
  const RunHeader& header = findings.run.header;
  Json failures = Json::array();
  for (const Result* failure : findings.failures) {
    failures.push_back({{"case", describe(header.plan, *failure->planned)},
                        {"kind", failure_kind(*failure)},
                        {"message", failure_message(*failure)}});
  }
  Json summaries = Json::array();
  for (const Grid& each : findings.grids) summaries.push_back(summary_json(each));
  const Json head{
      {"format_version", kJournalFormat},
      {"name", header.plan.name},
      {"started", header.started},
      {"config", header.config},
      {"machine", header.machine},
      {"build", header.build},
      {"confinement", header.plan.confinement ? Json(*header.plan.confinement) : Json()},
      {"benchmarks", header.plan.benchmarks},
      {"checked", what_was_checked(findings).text},
      {"failures", failures},
      {"warnings", warnings_of(findings)},
      {"solvers", header.plan.solvers},
      {"summary", summaries}};
  // The cases follow one to a line, so that they never stand in memory as one tree.
  std::string text = json_text(head, 2);
  text.replace(text.rfind('\n'), std::string::npos, ",\n  \"cases\": [");
  const char* separator = "\n    ";
  for (const Result& result : findings.results) {
    if (result.outcome == nullptr) continue;
    text += std::exchange(separator, ",\n    ") + json_text(case_json(result));
  }
  return text + "\n  ]\n}\n";
}

}  // namespace qb
