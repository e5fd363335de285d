#include "config/config.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "config/boards.hpp"
#include "config/number_list.hpp"
#include "config/paths.hpp"
#include "config/user_solvers.hpp"
#include "config/values.hpp"
#include "config/yaml.hpp"
#include "text/encoding.hpp"
#include "text/escape.hpp"
#include "text/quantity.hpp"
#include "text/utf8.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

Written name_in(const Node& node) { return {node.parsed(parse_name), node.place}; }

std::vector<std::string> with_setting_keys(std::vector<std::string> keys) {
  keys.insert(keys.end(), {"timeout", "memory", "repetitions", "precision", "budget", "min_time",
                           "fail_on", "max_ratio"});
  return keys;
}

Status parse_failing_status(std::string_view text) {
  const Status status = parse_status(text);
  if (status == Status::kOk) throw UserError("'ok' is no failure; name a status such as timeout");
  return status;
}

double parse_ratio(std::string_view text) {
  const double ratio = parse_real(text);
  if (ratio <= 0) throw UserError("no solver can meet {}; write a ratio such as 1.05", quote(text));
  return ratio;
}

Settings read_settings(const Section& section, Settings settings) {
  section.read("timeout", settings.timeout, parse_timeout);
  section.read("memory", settings.memory, parse_bytes);
  section.read("repetitions", settings.repetitions, parse_repetitions);
  section.read("precision", settings.precision, parse_fraction);
  section.read("budget", settings.budget, parse_seconds);
  section.read("min_time", settings.min_time, parse_seconds);
  section.read("max_ratio", settings.max_ratio, parse_ratio);
  if (const Node* statuses = section.find("fail_on")) {
    settings.fail_on.clear();
    for (const Node& each : statuses->items()) {
      const Status status = each.parsed(parse_failing_status);
      if (std::ranges::count(settings.fail_on, status) == 0) settings.fail_on.push_back(status);
    }
  }
  return settings;
}

SolverChoice read_solver_choice(const Node& node) {
  if (node.kind != Node::Kind::kMap) return {name_in(node)};
  const Section section(node, "a solver", {"name", "label", "params"});
  SolverChoice choice{name_in(section.require("name", "bitmask"))};
  if (const Node* label = section.find("label")) choice.label = name_in(*label);
  if (const Node* parameters = section.find("params")) {
    for (const auto& [key, value] : entries_of(*parameters)) {
      choice.parameters.emplace_back(name_in(*key), value->scalar());
    }
  }
  return choice;
}

BenchmarkConfig read_benchmark(const Node& node, const Settings& defaults, const fs::path& folder,
                               std::vector<std::string>& warnings) {
  const Section section(node, "a benchmark",
                        with_setting_keys({"name", "task", "solvers", "n", "instances", "diagonals",
                                           "answers", "threads", "seeds", "baseline"}));
  BenchmarkConfig benchmark{.place = node.place, .settings = read_settings(section, defaults)};
  section.read("name", benchmark.name, parse_name);
  section.read("task", benchmark.task, parse_task);
  for (const Node& solver : section.require("solvers", "[bitmask]").some_items()) {
    benchmark.solvers.push_back(read_solver_choice(solver));
  }
  benchmark.boards = read_boards(section, benchmark.task, folder, warnings);
  read_numbers(section.find("threads"), benchmark.threads, add_threads);
  read_numbers(section.find("seeds"), benchmark.seeds, add_wholes);
  if (const Node* baseline = section.find("baseline")) benchmark.baseline = name_in(*baseline);
  return benchmark;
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
  return benchmarks;
}

void settle_names(std::vector<BenchmarkConfig>& benchmarks) {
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
      const int number = ++unnamed[each.task];
      const std::string name = name_of(each.task) + (number > 1 ? fmt::format("-{}", number) : "");
      if (taken.insert(name).second) each.name = name;
    }
  }
}

void refuse_stray_settings(const Node& root) {
  for (const Entry& entry : entries_of(root)) {
    if (std::ranges::count(with_setting_keys({}), canonical(entry.key->text), canonical) == 0)
      continue;
    throw UserError(
        "{}: {} does not belong at the top; move it under 'defaults' or into a benchmark",
        entry.key->place, quote(entry.key->text));
  }
}

void read_reports(const Node& node, Config& config) {
  if (node.kind == Node::Kind::kScalar && node.text.find(':') == std::string::npos)
    throw UserError("{}: 'reports' takes keys; write reports: {{dir: {}}}", node.place,
                    one_line(node.text));
  const Section section(node, "'reports'", {"dir", "formats"});
  if (const Node* dir = section.find("dir")) config.reports_folder = path_in(*dir, "");
  if (const Node* list = section.find("formats")) {
    std::set<Format> formats;
    for (const Node& format : list->items()) {
      if (canonical(format.scalar()) == "all") return;
      formats.insert(format.parsed(parse_format));
    }
    config.formats.assign(formats.begin(), formats.end());
  }
}

}  // namespace

Config parse_config(std::string_view bytes, const fs::path& file) {
  const Node root = parse_yaml(bytes, file.string());
  refuse_stray_settings(root);
  const Section section(root, "a config",
                        {"name", "plugins", "commands", "defaults", "benchmarks", "reports"});
  Config config{.name = valid_utf8(file.stem().string()), .text = decode_text(bytes)};
  section.read("name", config.name, parse_name);
  const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path());
  for (const Node& node : section.items("plugins")) {
    config.plugins.push_back(read_plugin_source(node, folder));
  }
  for (const Node& node : section.items("commands")) {
    std::ranges::move(read_commands(node, folder, config.warnings),
                      std::back_inserter(config.commands));
  }
  Settings defaults;
  if (const Node* node = section.find("defaults")) {
    defaults = read_settings(Section(*node, "'defaults'", with_setting_keys({})), defaults);
  }
  config.benchmarks = read_benchmarks(section.require("benchmarks", "[{solvers: bitmask, n: 8}]"),
                                      defaults, folder, config.warnings);
  settle_names(config.benchmarks);
  if (const Node* node = section.find("reports")) read_reports(*node, config);
  return config;
}

Config read_config(const fs::path& file) {
  return parse_config(read_file(file, kLargestConfig), file);
}

}  // namespace qb
