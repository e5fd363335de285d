#include "config/user_solvers.hpp"

#include <algorithm>

#include "config/paths.hpp"
#include "config/values.hpp"
#include "text/compose.hpp"
#include "text/quantity.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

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

// A slip here would grade one program in every student's name.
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

SolverInfo for_file(SolverInfo solver, fs::path file) {
  if (!file.has_filename()) file = file.parent_path();
  Placeholders& placeholders = solver.program->placeholders;
  placeholders = {{"file", file},
                  {"stem", file.stem()},
                  {"dir", file.parent_path()},
                  {"dirname", file.parent_path().filename()}};
  solver.name = composed(fill_in(solver.name, placeholders));
  solver.description = shell_line(fill_in(solver.program->run, placeholders));
  solver.origin += " (" + file.string() + ")";
  return solver;
}

}  // namespace

PluginSource read_plugin_source(const Node& node, const fs::path& folder) {
  if (node.kind != Node::Kind::kMap) return {path_in(node, folder), node.place};
  const Section section(node, "a plugin", {"file", "prefix"});
  PluginSource source{path_in(section.require("file", "libmine.so"), folder), node.place};
  section.read("prefix", source.prefix, parse_name);
  return source;
}

std::vector<SolverInfo> read_commands(const Node& node, const fs::path& folder,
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
  SolverInfo solver = solver_for(name, program, task);
  solver.origin = node.place;
  section.read("placed_queens", solver.takes_queens, parse_boolean);
  if (files == nullptr) return {solver};
  std::vector<SolverInfo> solvers;
  solvers.reserve(paths.size());
  for (const fs::path& file : paths) solvers.push_back(for_file(solver, file));
  return solvers;
}

}  // namespace qb
