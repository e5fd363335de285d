#include "config/config.hpp"

#include <map>
#include <set>

#include "config/benchmarks.hpp"
#include "config/solver_entries.hpp"
#include "util/encoding.hpp"
#include "util/parse.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// With subs/*.py, a program in JavaScript must not vanish from the report unseen.
void warn_of_other_languages(const fs::path& base, Config& config) {
  std::map<fs::path, std::set<std::string>> extensions;  // of the files in use, by folder
  std::set<fs::path> folders_of_programs;
  for (const SolverSpec& spec : config.solvers) {
    if (spec.target.empty()) continue;
    const fs::path folder = fs::absolute(spec.target).lexically_normal().parent_path();
    extensions[folder].insert(extension_of(spec.target));
    if (spec.kind != SolverSpec::Kind::kPlugin) folders_of_programs.insert(folder);
  }
  std::vector<std::string> left_out;
  for (const fs::path& folder : folders_of_programs) {
    const std::set<std::string>& used = extensions.at(folder);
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

}  // namespace qb
