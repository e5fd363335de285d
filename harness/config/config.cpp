#include "config/config.hpp"

#include <array>
#include <map>
#include <set>

#include "util/encoding.hpp"
#include "util/parse.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// With `files` but no placeholder, one program would run under every file's name.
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

SolverSpec for_file(SolverSpec spec, fs::path file) {
  if (!file.has_filename()) file = file.parent_path();
  spec.target = file;
  spec.command.placeholders = placeholders_of(file);
  spec.name = name_text(fill_in(spec.name, spec.command.placeholders));
  spec.place += " (" + file.string() + ")";
  return spec;
}

// One solver, or with `files` one for each file.
void read_commands(const Node& node, const fs::path& folder, Config& config) {
  const Section section(node, forms().command);
  SolverSpec spec{.kind = SolverSpec::Kind::kCommand, .place = node.place};
  spec.command = {.run = read_command_line(section.require("run", "[python3, mine.py]"), folder),
                  .folder = folder};
  if (const Node* build = section.find("build")) spec.command.build = read_build(*build, folder);
  section.read("task", spec.task, parse_task);
  section.read("placed_queens", spec.takes_queens, parse_boolean);
  const Node* files = section.find("files");
  const std::vector<fs::path> paths =
      files != nullptr ? paths_matching(*files, folder, config.warnings) : std::vector<fs::path>();
  check_placeholders(spec.command, files != nullptr, node.place);
  spec.name = files != nullptr && section.find("name") == nullptr
                  ? "{stem}"
                  : section.require("name", "mine").parsed(parse_name);
  if (files == nullptr) config.solvers.push_back(spec);
  for (const fs::path& file : paths) config.solvers.push_back(for_file(spec, file));
}

// With subs/*.py, a program in JavaScript must not vanish from the report unseen.
void warn_of_other_languages(const fs::path& base, Config& config) {
  std::map<fs::path, std::set<std::string>> extensions;  // of the files in use, by folder
  for (const SolverSpec& spec : config.solvers) {
    if (spec.kind != SolverSpec::Kind::kPlugin && !spec.target.empty())
      extensions[fs::absolute(spec.target).lexically_normal().parent_path()].insert(
          extension_of(spec.target));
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

// `c++:-O3`, a list of such, or `{c++: [-O1, -O3]}`
std::vector<BuildChoice> read_build_choices(const Node* node,
                                            const std::vector<Language>& languages,
                                            decltype(parse_compiler) parse) {
  std::vector<BuildChoice> choices;
  const auto add = [&](const std::string& prefix, const Node& value) {
    choices.push_back(
        value.parsed([&](const std::string& text) { return parse(prefix + text, languages); }));
  };
  if (node == nullptr) return choices;
  for (const Node& item : node->kind == Node::Kind::kMap ? std::span(node, 1) : node->items()) {
    if (item.kind != Node::Kind::kMap) {
      add("", item);
      continue;
    }
    for (const auto& [language, values] : entries_of(item)) {
      for (const Node& value : values->some_items()) add(language->scalar() + ":", value);
    }
  }
  return choices;
}

BuildChoices read_build_keys(const Section& section, const std::vector<Language>& languages,
                             const fs::path& folder, decltype(parse_compiler) parse) {
  BuildChoices choices{read_build_choices(section.find("flags"), languages, parse_build_choice),
                       read_build_choices(section.find("compiler"), languages, parse)};
  for (BuildChoice& each : choices.compilers) {
    if (each.value.find('/') != std::string::npos)
      each.value = (folder / each.value).lexically_normal();
  }
  return choices;
}

SolverSpec read_plugin(const Node& node, const fs::path& folder, const Config& config) {
  SolverSpec spec{.place = node.place};
  const Node* file = &node;
  if (node.kind == Node::Kind::kMap) {
    const Section section(node, forms().plugin);
    file = &section.require("file", "solver.cpp");
    section.read("prefix", spec.prefix, parse_name);
    spec.build = read_build_keys(section, config.languages, folder, parse_build_choice);
  }
  spec.target = path_in(*file, folder);
  if (extension_of(spec.target) == "so" &&
      (!spec.build.flags.empty() || !spec.build.compilers.empty()))
    throw UserError(
        "{}: a library is built already; name its source, or remove 'flags' and 'compiler'",
        node.place);
  spec.build = merged(spec.build, config.build);
  return spec;
}

void read_sources(const Node& node, const fs::path& folder, Config& config) {
  SolverSpec spec{
      .kind = SolverSpec::Kind::kFile, .place = node.place, .convention = config.convention};
  const Node* files = &node;
  if (node.kind == Node::Kind::kMap) {
    if (std::ranges::any_of(entries_of(node), [](const Entry& each) {
          return canonical(each.key->text) == "student";
        }))
      return config.grading_entries.push_back(node);
    Form form = forms().source;
    form.keys.push_back({"student", ""});  // to be suggested for a misspelling
    const Section section(node, form);
    spec.convention = merged(read_convention(section), config.convention);
    files = &section.require("file", "mine.cpp");
    section.read("name", spec.name, parse_name);
    spec.build = read_build_keys(section, config.languages, folder, parse_build_choice);
  }
  spec.build = merged(spec.build, config.build);
  for (const fs::path& file : paths_matching(*files, folder, config.warnings)) {
    SolverSpec& added = config.solvers.emplace_back(spec);
    added.target = file.lexically_proximate(fs::current_path());
    added.name = name_text(fill_in(spec.name, placeholders_of(file)));
  }
}

// "2x + 1s", "2x" or "1s", where `parse` reads the amount.
template <class Parse>
Allowance::Rule parse_rule(const std::string& text, const Parse& parse) {
  Allowance::Rule rule;
  for (const std::string& term : split(replace_all(text, "×", "x"), '+')) {
    const std::string_view word = trim(term);
    if (word.ends_with('x') || word.ends_with('X')) {
      rule.factor = parse_real(word.substr(0, word.size() - 1));
    } else if (!word.empty() && std::isdigit(word.back() & 0xFF) != 0) {
      throw UserError("{} needs a unit, or an x if it is a factor, as in 2x + 1s", quote(word));
    } else if (!word.empty()) {
      rule.extra += static_cast<double>(parse(word));
    }
  }
  if (rule.factor <= 0)
    throw UserError("{} leaves nothing; write a rule such as 2x + 1s", quote(text));
  return rule;
}

void read_allowances(const Node& node, Config& config) {
  const std::vector<std::string> names = names_in(config.languages, &Language::name);
  for (const auto& [key, value] : entries_of(node)) {
    Allowance& allowance = config.allowances[names[key->parsed(
        [&](const std::string& name) { return choose(name, names, "language"); })]];
    const Section section(*value, forms().allowance);
    section.read("timeout", allowance.timeout,
                 [](const std::string& text) { return parse_rule(text, parse_seconds); });
    section.read("memory", allowance.memory,
                 [](const std::string& text) { return parse_rule(text, parse_bytes); });
  }
}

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
      const int number = ++unnamed[*each.task];
      const std::string name = name_of(*each.task) + (number > 1 ? fmt::format("-{}", number) : "");
      if (taken.insert(name).second) each.name = name;
    }
  }
}

void refuse_stray_settings(const Node& root) {
  for (const Entry& entry : entries_of(root)) {
    if (std::ranges::count(names_in(forms().defaults.keys, &Key::name), canonical(entry.key->text),
                           canonical) == 0)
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
  const Section section(node, forms().reports);
  if (const Node* dir = section.find("dir")) config.reports_folder = path_in(*dir, "");
  if (const Node* list = section.find("formats")) {
    config.formats.clear();
    for (const Node& format : list->items())
      config.formats.push_back({format.scalar(), format.place});
  }
}

}  // namespace

Config parse_config(const std::string& text, const fs::path& file,
                    const std::optional<Settings>& assignment) {
  const Node root = parse_yaml(text, file.string());
  if (assignment && root.kind == Node::Kind::kEmpty)
    throw UserError("{} is empty; write the assignment's `benchmarks` in it, or leave --config out",
                    file.string());
  refuse_stray_settings(root);
  const Section section(root, forms().config);
  Config config{.name = valid_utf8(file.stem().string()), .text = text};
  section.read("name", config.name, parse_name);
  const fs::path folder = fs::weakly_canonical(fs::absolute(file).parent_path());

  config.languages = read_languages(section.items("languages"));
  config.convention = read_convention(section);
  config.build = read_build_keys(section, config.languages, folder, parse_compiler);
  for (const Node& node : section.items("plugins"))
    config.solvers.push_back(read_plugin(node, folder, config));
  for (const Node& node : section.items("commands")) read_commands(node, folder, config);
  section.read("profile", config.profiles, parse_boolean);
  if (const Node* node = section.find("allowances")) read_allowances(*node, config);
  if (const Node* node = section.find("note")) config.warnings.push_back(node->scalar());
  for (const Node& node : section.items("sources")) read_sources(node, folder, config);
  if (!assignment) warn_of_other_languages(folder, config);

  Settings defaults = assignment.value_or(Settings());
  if (const Node* node = section.find("defaults")) {
    defaults = read_settings(Section(*node, forms().defaults), defaults);
  }
  if (!assignment || section.find("benchmarks") != nullptr)
    config.benchmarks = read_benchmarks(section.require("benchmarks", "[{solvers: bitmask, n: 8}]"),
                                        defaults, folder, config.warnings);
  assign_names(config.benchmarks);
  check_points(config.benchmarks);
  for (const BenchmarkConfig& each : config.benchmarks) {
    if (!assignment && each.solvers.empty())
      throw UserError(
          "{}: a benchmark needs 'solvers', such as solvers: [bitmask], unless the file is given "
          "to check, race or grade with --config",
          each.place);
  }
  if (const Node* node = section.find("reports")) read_reports(*node, config);
  return config;
}

Config read_config(const fs::path& file, const std::optional<Settings>& assignment) {
  static const std::map<std::string, std::string> built_in{
#include "assignments.inc"
  };
  if (std::error_code absent; assignment && !fs::exists(file, absent) && built_in.contains(file))
    return parse_config(built_in.at(file), file, assignment);
  const std::string bytes = read_file(file, kMaxConfig);
  // YAML 1.2, section 5.2: without a byte-order mark, a zero in the first character means UTF-16.
  const std::size_t zero = bytes.find('\0');
  const char* encoding = zero == 0 ? "UTF-16BE" : zero == 1 ? "UTF-16LE" : nullptr;
  return parse_config(with_context(file, [&] { return decode_text(bytes, encoding); }), file,
                      assignment);
}

ConventionChoice merged(ConventionChoice own, const ConventionChoice& shared) {
  own.strict |= shared.strict && !own.names_a_form();
  if (own.arguments.empty()) own.arguments = shared.arguments;
  if (!own.input) own.input = shared.input;
  if (!own.output) own.output = shared.output;
  if (own.pattern.empty()) own.pattern = shared.pattern;
  if (own.encoding.empty()) own.encoding = shared.encoding;
  if (own.only_n == 0) own.only_n = shared.only_n;
  return own;
}

BuildChoices merged(BuildChoices own, const BuildChoices& shared) {
  if (own.flags.empty()) own.flags = shared.flags;
  if (own.compilers.empty()) own.compilers = shared.compilers;
  return own;
}

ConventionChoice read_convention(const Section& section) {
  ConventionChoice choice;
  section.read("input", choice.input, parse_input);
  section.read("arguments", choice.arguments, parse_arguments);
  section.read("output", choice.output, parse_output);
  section.read("pattern", choice.pattern, parse_pattern);
  section.read("encoding", choice.encoding, parse_encoding);
  section.read("strict", choice.strict, parse_boolean);
  section.read("n", choice.only_n, [](const std::string& text) {
    return static_cast<std::uint32_t>(parse_uint(text, {1, kMaxN}));
  });
  return choice;
}

}  // namespace qb
