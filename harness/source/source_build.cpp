#include "source/source_build.hpp"

#include "exec/process_executor.hpp"
#include "exec/shipped.hpp"
#include "source/source_text.hpp"
#include "util/log.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// If none builds, the first one's error is reported.
template <class Choices, class Build>
void first_that_builds(Solver& solver, const Choices& choices, const Build& build) {
  std::optional<Solver> first;
  for (const auto& choice : choices) {
    build(choice);
    if (!solver.info.failure) return;
    if (!first) first = solver;
  }
  solver = *first;
}

// The last level on the line is the one that counts.
bool turns_optimisation_off(const CommandLine& line) {
  static const Regex level(R"((?: -O|opt-level=)(\w*))");
  const std::string text = join(line, " ");
  const std::vector<std::string_view> levels = level.find_all_in(text);
  return !levels.empty() && levels.back() == "0";
}

CommandLine words_in(const std::string& text) {
  CommandLine words = split(text, ' ');
  std::erase(words, "");
  return words;
}

}  // namespace

bool is_plugin_source(const SolverSpec& spec, const Language& language) {
  static const Regex header(R"((?m)^\s*#\s*include\s*[<"]qbench/)");
  if (language.plugin.empty()) return false;
  const std::string text = read_source(spec.target, language, spec.convention.encoding);
  return header.find_in(text) || defines_a_plugin(code_of(text));
}

SourceBuild::SourceBuild(const SolverSpec& spec, const Language& language, Builds& builds)
    : spec_(spec),
      language_(language),
      builds_(builds),
      root_(builds.new_folder()),
      project_(spec, language, root_) {}

std::optional<std::string_view> SourceBuild::function() const {
  return language_.driver.empty() ? std::nullopt : site_function(project_.code);
}

bool SourceBuild::is_method() const {
  static const Regex solution(R"(\b(?:class|impl|struct)\s+Solution\b|\bSolution\s*::)");
  return names_classes(language_) || solution.find_in(project_.code);
}

std::optional<fs::path> SourceBuild::build_plugin(Solver& solver) const {
  solver.sandbox->readable.insert(solver.sandbox->readable.end(),
                                  {plugin_headers(), fs::canonical(worker_program())});
  CommandLine linked;
  build_with_any_of({project_.libraries_with_headers, project_.libraries}, solver,
                    [&](const CommandLine& libraries) {
                      linked = libraries;
                      return program_of(language_.plugin, project_.file, project_.code, "",
                                        libraries);
                    });
  // One of them may be a backup that still has a function which was renamed.
  if (!solver.info.failure && !spec_.own_files && linked != project_.libraries_with_headers)
    log_warning(fmt::format(
        "{} links only with these sources beside it: {}; if they all belong to it, name its folder",
        spec_.target, some_of(linked)));
  if (!solver.info.failure) return project_.folder / "plugin.so";
  solver.info.description = "does not build";
  return std::nullopt;
}

void SourceBuild::build_program(Solver& solver) const {
  build_in_any_way(solver, project_.file, project_.code);
}

void SourceBuild::build_driver(Solver& solver) const {
  // A driver that holds the source takes its place.
  const bool holds_source = language_.driver.find("{source}") != std::string::npos;
  const std::string file = holds_source ? fs::path(project_.file).filename().string()
                                        : "qbench_driver." + extension_of(project_.file);
  first_that_builds(solver, language_.driver_variants, [&](const std::string& variant) {
    const std::string text = driver_text(variant);
    write_file(project_.folder / file, text);
    // The class to run is the driver's, even if the source has a main function too.
    build_in_any_way(solver, file, holds_source ? code_of(driver_text(variant, false)) : "");
  });
}

void SourceBuild::build_in_any_way(Solver& solver, const std::string& file,
                                   const std::string& code) const {
  first_that_builds(solver, language_.dialects, [&](const std::string& dialect) {
    build_with_any_of({{}, project_.libraries_with_headers, project_.libraries}, solver,
                      [&](const CommandLine& libraries) {
                        return program_of(language_.build, file, code, dialect, libraries);
                      });
  });
}

void SourceBuild::build_with_any_of(
    std::vector<CommandLine> choices, Solver& solver,
    const std::function<Program(const CommandLine&)>& program_with) const {
  choices.erase(std::ranges::unique(choices).begin(), choices.end());
  for (const CommandLine& libraries : choices) {
    build(solver, program_with(libraries));
    if (!solver.info.failure) break;
  }
}

void SourceBuild::build(Solver& solver, const Program& program) const {
  solver.code = program;
  solver.origin.recipe = {program, project_.sources, project_.data, language_.debug};
  // A driver that holds the source may have taken its place.
  if (const std::string& file = program.placeholders.at("file");
      fs::path(project_.file).filename() == file)
    solver.origin.recipe->sources.front() = file;
  if (std::ranges::count(solver.sandbox->writable, root_.native()) == 0) {
    solver.sandbox->readable.push_back(root_);
    solver.sandbox->writable.push_back(root_);
  }
  solver.info.source->checksum = project_.checksum;
  solver.info.source->flags = join(names_in(spec_.build.flags, &BuildChoice::value), " ");
  solver.info.is_unoptimised =
      !program.build.empty() && turns_optimisation_off(program.build.front());
  if (!program.build.empty())
    solver.info.source->build =
        replace_all(shell_line(build_steps(program).front()), plugin_headers().native(), "HEADERS");
  builds_.build(solver);
}

std::string SourceBuild::driver_text(const std::string& variant, bool with_source) const {
  const std::string_view name = *function();
  const Placeholders names{{"function", std::string(name)},
                           {"class", replace_all(class_around(project_.code, name), "$", ".")}};
  const auto& removes = language_.driver_removes;
  return fill_in(
      language_.driver,
      {{"call",
        fill_in(is_method() && !language_.method.empty() ? language_.method : "{function}", names)},
       {"lists", lists_boards() ? "1" : "0"},
       {"file", project_.file},
       {"variant", variant},
       {"declaration", declaration_of(name)},
       {"source", !with_source ? ""
                  : removes    ? removes->replaced_in(project_.text, "")
                               : project_.text}});
}

// Some sites declare the class, and ask only for the definition of its method.
std::string SourceBuild::declaration_of(std::string_view name) const {
  static const Regex own_class(R"(\b(?:class|struct)\s+Solution\b)");
  std::string declaration;
  Regex(fmt::format(R"(([\w:<>, \t]+?)\s*\bSolution\s*::\s*({}\s*\([^)]*\)))", name))
      .for_each_match(project_.code, [&](const Regex::Match& match) {
        declaration = fmt::format("struct Solution {{ {} {}; }};", match[1], match[2]);
      });
  return own_class.find_in(project_.code) ? "" : declaration;
}

// Each of these placeholders stands for several words.
CommandLine SourceBuild::expanded(const CommandLine& line, const std::string& dialect,
                                  const CommandLine& libraries) const {
  std::map<std::string, CommandLine> lists{
      {"{flags}", words_in(join(names_in(spec_.build.flags, &BuildChoice::value), " "))},
      // clang may lack the library, which most programs do not need.
      {"{openmp}", words_in(project_.mentions_openmp ? "-fopenmp" : "")},
      {"{dialect}", words_in(dialect)},
      {"{files}", {"{file}"}},
      {"{siblings}", {"{file}"}},
      {"{headers}", {}}};
  for (const std::string& folder : project_.header_folders)
    lists["{headers}"].push_back("-idirafter" + folder);
  for (const std::string& library : libraries) {
    lists["{files}"].push_back(library);
    if (!fs::path(library).has_parent_path() &&
        !fs::path(library).stem().native().ends_with("_test"))
      lists["{siblings}"].push_back(library);
  }
  CommandLine words;
  for (const std::string& word : line)
    std::ranges::copy(lists.contains(word) ? lists[word] : CommandLine{word},
                      std::back_inserter(words));
  return words;
}

Program SourceBuild::program_of(std::vector<CommandLine> steps, const std::string& file,
                                const std::string& code, const std::string& dialect,
                                const CommandLine& libraries) const {
  for (CommandLine& step : steps) step = expanded(step, dialect, libraries);
  const auto main = language_.main ? language_.main->find_in(code) : std::nullopt;
  const std::string holder = main ? class_around(code, *main) : "";
  // It runs in another folder than the one in which it is built.
  const CommandLine run =
      names_in(expanded(language_.run, dialect, libraries), [](const std::string& word) {
        return word.find("{build}") == std::string::npos
                   ? fill_in(word, {{"file", "{build}/{file}"}})
                   : word;
      });
  return {
      .run = run,
      .build = std::move(steps),
      .folder = project_.folder,
      .placeholders = {{"build", project_.folder},
                       {"file", file},
                       {"include", plugin_headers()},
                       {"class", java_package_prefix(code) +
                                     (holder.empty() ? fs::path(file).stem().string() : holder)}},
      .ignores_exit_code = language_.no_exit_code && language_.no_exit_code->find_in(code),
      .warnings = expanded(language_.warnings, dialect, libraries)};
}

}  // namespace qb
