#include "config/benchmarks.hpp"

#include <map>
#include <set>

#include "util/parse.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

double parse_points(const std::string& text) {
  const double points = parse_real(text);
  if (points < 0) throw UserError("points cannot be negative; write 0 or more");
  return points;
}

void check_points(const std::vector<BenchmarkConfig>& benchmarks) {
  const auto without =
      std::ranges::find(benchmarks, std::optional<double>(), &BenchmarkConfig::points);
  const auto has_points = [](const BenchmarkConfig& each) { return each.points.has_value(); };
  if (without != benchmarks.end() && std::ranges::any_of(benchmarks, has_points))
    throw UserError(
        "{}: this benchmark has no points, but another has; give points to all or to none",
        without->place);
  if (!benchmarks.empty() &&
      std::ranges::all_of(benchmarks, [](const auto& each) { return each.points == 0.0; }))
    throw UserError("{}: no benchmark has more than 0 points; give one some",
                    benchmarks.front().place);
}

Located name_in(const Node& node) { return {node.parsed(parse_name), node.place}; }

SolverChoice read_solver_choice(const Node& node) {
  if (node.kind != Node::Kind::kMap) return {name_in(node)};
  const Section section(node, forms().solver);
  SolverChoice choice{name_in(section.require("name", "bitmask"))};
  if (const Node* label = section.find("label")) choice.label = name_in(*label);
  if (const Node* parameters = section.find("params")) {
    for (const auto& [key, value] : entries_of(*parameters)) {
      refuse_separators_in(*value);
      choice.parameters.push_back({name_in(*key), value->kind == Node::Kind::kList
                                                      ? names_in(value->some_items(), &Node::scalar)
                                                      : std::vector{value->scalar()}});
    }
  }
  return choice;
}

BenchmarkConfig read_benchmark(const Node& node, const Settings& defaults, const fs::path& folder,
                               std::vector<std::string>& warnings) {
  const Section section(node, forms().benchmark);
  BenchmarkConfig benchmark{.place = node.place, .settings = read_settings(section, defaults)};
  section.read("name", benchmark.name, parse_name);
  section.read("task", benchmark.task, parse_task);
  section.read("points", benchmark.points, parse_points);
  section.read("hidden", benchmark.is_hidden, parse_boolean);
  if (const Node* solvers = section.find("solvers")) {
    for (const Node& solver : solvers->some_items())
      benchmark.solvers.push_back(read_solver_choice(solver));
  }
  benchmark.boards = read_boards(section, *benchmark.task, folder, warnings);
  read_numbers(section.find("threads"), benchmark.threads, add_threads);
  benchmark.gives_cores = section.find("threads") != nullptr;
  read_numbers(section.find("seeds"), benchmark.seeds, add_numbers);
  if (const Node* baseline = section.find("baseline")) benchmark.baseline = name_in(*baseline);
  return benchmark;
}

void assign_names(std::vector<BenchmarkConfig>& benchmarks) {
  std::set<std::string> taken;
  for (const BenchmarkConfig& each : benchmarks) {
    if (!each.name.empty() && !taken.insert(each.name).second) {
      throw UserError("{}: another benchmark is also named {}; rename one", each.place,
                      quote(each.name));
    }
  }
  std::map<Task, int> unnamed;
  for (BenchmarkConfig& each : benchmarks) {
    while (each.name.empty()) {
      const int number = ++unnamed[*each.task];
      const std::string name = name_of(*each.task) + (number > 1 ? fmt::format("-{}", number) : "");
      if (taken.insert(name).second) each.name = name;
    }
  }
}

}  // namespace

Settings read_settings(const Section& section, Settings settings) {
  for (const Setting& setting : all_settings()) {
    const Node* node = section.find(setting.key);
    if (node == nullptr) continue;
    setting.member.reset(settings);
    for (const Node& value : setting.member.is_list ? node->items() : std::span(node, 1))
      value.parsed([&](const std::string& text) { setting.member.parse(settings, text); });
  }
  return settings;
}

std::vector<BenchmarkConfig> read_benchmarks(const Node& list, const Settings& defaults,
                                             const fs::path& folder,
                                             std::vector<std::string>& warnings) {
  std::vector<BenchmarkConfig> benchmarks;
  std::size_t listed = 0;
  for (const Node& node : list.some_items()) {
    const BenchmarkConfig& added =
        benchmarks.emplace_back(read_benchmark(node, defaults, folder, warnings));
    listed += std::max({added.boards.size(), added.threads.size(), added.seeds.size()});
    check_case_limit(listed, node.place);
  }
  assign_names(benchmarks);
  check_points(benchmarks);
  return benchmarks;
}

}  // namespace qb
