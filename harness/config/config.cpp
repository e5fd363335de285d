#include "config/config.hpp"

#include <array>
#include <iterator>
#include <map>
#include <set>

#include "exec/machine.hpp"
#include "util/encoding.hpp"
#include "util/parse.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// With `files` but no placeholder, one program would be graded in every student's name.
void check_placeholders(const Program& program, bool has_files, const std::string& place) {
  CommandLine words = program.run;
  for (const CommandLine& step : program.build) words.insert(words.end(), step.begin(), step.end());
  const bool uses_files =
      std::ranges::any_of(std::array{"{file}", "{stem}", "{dir}", "{dirname}"},
                          [&](const char* each) { return mentions(words, each); });
  if (has_files && !uses_files) {
    throw UserError(
        "{}: every file would run the same program; use \"{{file}}\" or \"{{dir}}\" in 'build' or "
        "'run'",
        place);
  }
  if (!has_files && uses_files) {
    throw UserError(
        "{}: {{file}}, {{stem}}, {{dir}} and {{dirname}} stand for nothing here; add 'files', or "
        "write the path",
        place);
  }
}

Placeholders placeholders_of(const fs::path& file) {
  return {{"file", file},
          {"stem", file.stem()},
          {"dir", file.parent_path()},
          {"dirname", file.parent_path().filename()}};
}

Solver for_file(Solver solver, fs::path file) {
  if (!file.has_filename()) file = file.parent_path();
  Placeholders& placeholders = solver.program->placeholders;
  placeholders = placeholders_of(file);
  solver.name = name_text(fill_in(solver.name, placeholders));
  solver.description = shell_line(fill_in(solver.program->run, placeholders));
  solver.origin += " (" + file.string() + ")";
  return solver;
}

PluginSource read_plugin_source(const Node& node, const fs::path& folder) {
  if (node.kind != Node::Kind::kMap) return {path_in(node, folder), node.place};
  const Section section(node, "a plugin", {"file", "prefix"});
  PluginSource source{path_in(section.require("file", "libmine.so"), folder), node.place};
  section.read("prefix", source.prefix, parse_name);
  return source;
}

// One solver, or with `files` one for each file. Adds to `warnings` any folder that lacks its file.
std::vector<Solver> read_commands(const Node& node, const fs::path& folder,
                                  std::vector<std::string>& warnings) {
  const Section section(node, "a command",
                        {"name", "task", "files", "build", "run", "placed_queens"});
  Program program{.run = read_command_line(section.require("run", "[python3, mine.py]"), folder),
                  .folder = folder};
  if (const Node* build = section.find("build")) program.build = read_build(*build, folder);
  Task task = Task::kCount;
  section.read("task", task, parse_task);
  const Node* files = section.find("files");
  const std::vector<fs::path> paths =
      files != nullptr ? paths_matching(*files, folder, warnings) : std::vector<fs::path>();
  check_placeholders(program, files != nullptr, node.place);
  const std::string name = files != nullptr && section.find("name") == nullptr
                               ? "{stem}"
                               : section.require("name", "mine").parsed(parse_name);
  Solver solver = solver_for(name, program, task);
  solver.origin = node.place;
  section.read("placed_queens", solver.takes_queens, parse_boolean);
  if (files == nullptr) return {solver};
  std::vector<Solver> solvers;
  solvers.reserve(paths.size());
  for (const fs::path& file : paths) solvers.push_back(for_file(solver, file));
  return solvers;
}

// With subs/*.py, a student who wrote JavaScript must not vanish from the report unseen.
void warn_of_other_languages(const fs::path& base, Config& config) {
  std::map<fs::path, std::set<std::string>> extensions;  // of the files in use, by folder
  const auto note = [&](const fs::path& file) {
    extensions[fs::absolute(file).lexically_normal().parent_path()].insert(extension_of(file));
  };
  for (const SourceRequest& source : config.sources) note(source.file);
  for (const Solver& command : config.commands) {
    if (command.program->placeholders.contains("file"))
      note(command.program->placeholders.at("file"));
  }
  std::vector<std::string> left_out;
  for (const auto& [folder, used] : extensions) {
    std::error_code unreadable;
    for (const fs::path& file :
         std::set<fs::path>(fs::directory_iterator(folder, unreadable), {})) {
      if (!used.contains(extension_of(file)) && language_of(file, config.languages) != nullptr)
        left_out.push_back(name_text(file.lexically_proximate(base).string()));
    }
  }
  if (!left_out.empty())
    config.warnings.push_back(
        fmt::format("Left out, since no entry matches: {}.", some_of(left_out)));
}

void read_sources(const Node& node, const fs::path& folder, Config& config) {
  SourceRequest request{.file = {}, .place = node.place};
  const Node* files = &node;
  if (node.kind == Node::Kind::kMap) {
    const Section section(node, "a source",
                          {"file", "name", "input", "output", "pattern", "strict", "flags"});
    files = &section.require("file", "mine.cpp");
    section.read("name", request.name, parse_name);
    section.read("input", request.convention.input, parse_input);
    section.read("output", request.convention.output, parse_output);
    section.read("pattern", request.convention.pattern, parse_pattern);
    section.read("strict", request.convention.strict, parse_boolean);
    request.flags = names_in(section.items("flags"), &Node::scalar);
  }
  for (const fs::path& file : paths_matching(*files, folder, config.warnings)) {
    SourceRequest& added = config.sources.emplace_back(request);
    added.file = file.lexically_proximate(fs::current_path());
    added.name = name_text(fill_in(request.name, placeholders_of(file)));
  }
}

Located name_in(const Node& node) { return {node.parsed(parse_name), node.place}; }

std::vector<std::string> with_setting_keys(std::vector<std::string> keys) {
  for (const Setting& setting : all_settings()) keys.emplace_back(setting.key);
  return keys;
}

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

SolverChoice read_solver_choice(const Node& node) {
  if (node.kind != Node::Kind::kMap) return {name_in(node)};
  const Section section(node, "a solver", {"name", "label", "params"});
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
  read_numbers(section.find("seeds"), benchmark.seeds, add_numbers);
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
    config.formats.clear();
    for (const Node& format : list->items())
      format.parsed([&](const std::string& text) { add_formats(text, config.formats); });
  }
}

std::string with_all_as_a_number(std::string_view threads) {
  return canonical(threads) == "all" ? std::to_string(usable_cores()) : std::string(threads);
}

}  // namespace

Config parse_config(const std::string& text, const fs::path& file) {
  const Node root = parse_yaml(text, file.string());
  refuse_stray_settings(root);
  const Section section(
      root, "a config",
      {"name", "plugins", "commands", "defaults", "benchmarks", "reports", "sources", "languages"});
  Config config{.name = valid_utf8(file.stem().string()), .text = text};
  section.read("name", config.name, parse_name);
  const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path());
  for (const Node& node : section.items("plugins")) {
    config.plugins.push_back(read_plugin_source(node, folder));
  }
  for (const Node& node : section.items("commands")) {
    std::ranges::move(read_commands(node, folder, config.warnings),
                      std::back_inserter(config.commands));
  }
  config.languages = read_languages(section.items("languages"));
  for (const Node& node : section.items("sources")) read_sources(node, folder, config);
  name_sources(config.sources);
  warn_of_other_languages(folder, config);

  Settings defaults;
  if (const Node* node = section.find("defaults")) {
    defaults = read_settings(Section(*node, "'defaults'", with_setting_keys({})), defaults);
  }
  config.benchmarks = read_benchmarks(section.require("benchmarks", "[{solvers: bitmask, n: 8}]"),
                                      defaults, folder, config.warnings);
  assign_names(config.benchmarks);
  if (const Node* node = section.find("reports")) read_reports(*node, config);
  return config;
}

Config read_config(const fs::path& file) {
  const std::string bytes = read_file(file, kMaxConfig);
  // YAML 1.2, section 5.2: without a byte-order mark, a zero in the first character means UTF-16.
  const std::size_t zero = bytes.find('\0');
  const char* encoding = zero == 0 ? "UTF-16BE" : zero == 1 ? "UTF-16LE" : nullptr;
  return parse_config(with_context(file, [&] { return decode_text(bytes, encoding); }), file);
}

std::uint32_t parse_threads(std::string_view text) {
  return static_cast<std::uint32_t>(parse_uint(with_all_as_a_number(text), {1, kMaxThreads}));
}

std::string parse_name(std::string_view text) {
  constexpr std::size_t kMaxName = 1000;
  if (trim(text).empty()) throw UserError("the name is empty; write one");
  if (text.size() > kMaxName) {
    throw UserError("the name passes the limit of {} bytes; shorten it", kMaxName);
  }
  return composed(text);
}

void add_sizes(std::string_view text, Task task, std::vector<std::uint64_t>& sizes) {
  parse_ranges(text, {1, max_n_of(task)}, kMaxCases, sizes);
}

void add_threads(std::string_view text, std::vector<std::uint64_t>& threads) {
  for (const std::string& part : split(text, ',')) {
    parse_ranges(with_all_as_a_number(part), {1, kMaxThreads}, kMaxCases, threads);
  }
}

void add_numbers(std::string_view text, std::vector<std::uint64_t>& numbers) {
  parse_ranges(text, {}, kMaxCases, numbers);
}

CommandLine read_command_line(const Node& node, const fs::path& folder) {
  CommandLine line;
  for (const Node& word : node.some_items()) line.push_back(word.scalar());
  if (line.front().empty())
    throw UserError("{}: the program's name is empty; write one", node.place);
  std::error_code unreadable;
  if (line.size() == 1 && line[0].find(' ') != std::string::npos && !line[0].starts_with('{') &&
      !fs::exists(folder / line[0], unreadable)) {
    throw UserError("{}: a command is never passed to a shell; write it as a list: [{}]",
                    node.place, join(split(line[0], ' '), ", "));
  }
  return line;
}

std::vector<CommandLine> read_build(const Node& node, const fs::path& folder) {
  if (node.items().empty()) return {};
  const bool several = node.items().front().kind == Node::Kind::kList;
  std::vector<CommandLine> steps;
  for (const Node& step : several ? node.items() : std::span(&node, 1)) {
    const CommandLine& line = steps.emplace_back(read_command_line(step, folder));
    for (const char* late : {"{n}", "{threads}", "{seed}"}) {
      if (!mentions(line, late)) continue;
      throw UserError("{}: a build runs once, so it cannot use {}; move that to 'run'", step.place,
                      late);
    }
  }
  return steps;
}

std::string parse_pattern(const std::string& text) {
  const Regex valid(text);
  return text;
}

void name_sources(std::vector<SourceRequest>& sources) {
  std::map<fs::path, std::set<fs::path>> by_name;
  for (const SourceRequest& each : sources) {
    if (each.name.empty()) by_name[each.file.filename()].insert(each.file);
  }
  for (SourceRequest& each : sources) {
    if (each.name.empty())
      each.name = name_text(
          (by_name[each.file.filename()].size() > 1 ? each.file : each.file.filename()).string());
  }
}

std::vector<SourceRequest> variants_of(const SourceRequest& source) {
  if (source.flags.size() < 2) return {source};
  std::vector<SourceRequest> variants;
  for (const std::string& flags : source.flags) {
    SourceRequest& variant = variants.emplace_back(source);
    variant.sweep = source.name;
    variant.name += " " + (flags.empty() ? "without flags" : flags);
    variant.flags = {flags};
  }
  return variants;
}

}  // namespace qb
