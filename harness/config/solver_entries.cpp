#include "config/solver_entries.hpp"

#include <array>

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

}  // namespace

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

}  // namespace qb
