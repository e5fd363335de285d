// What a config or the flags ask for. Solvers are still only names here.
#pragma once

#include "config/languages.hpp"
#include "config/node.hpp"
#include "model/solver.hpp"
#include "report/reports.hpp"

namespace qb {

// Text from the user, and where it was written: file:line:column, or a flag.
struct Located {
  std::string text = {};
  std::string place = {};
};

// Several values, or a range among them, make a sweep.
struct ParameterChoice {
  Located name;
  std::vector<std::string> values;
};

struct SolverChoice {
  Located name;  // may be a pattern
  std::optional<Located> label = {};
  std::vector<ParameterChoice> parameters = {};
};

struct BenchmarkConfig {
  std::string place;
  std::string name = {};
  Task task = Task::kCount;
  std::vector<SolverChoice> solvers = {};
  std::vector<Case> boards = {};  // cases with only their board filled in
  std::vector<std::uint64_t> threads = {1};
  std::vector<std::uint64_t> seeds = {1};
  std::optional<Located> baseline = {};
  Settings settings = {};
  std::vector<ParameterChoice> parameters = {};  // for each solver that has one of that name
};

// A source file, an executable or a plugin that is to become a solver.
struct SourceRequest {
  fs::path file;
  std::string place;
  std::string name = {};  // empty: the file's
  ConventionChoice convention = {};
  std::vector<std::string> flags =
      {};  // for the compiler or the interpreter; several sets make a sweep
  // In a class, the student's other files, since those beside it may be other people's.
  std::optional<std::vector<fs::path>> own_files = {};
  std::string sweep = {};
};

// Gives each request without a name its file's name, or its path where that is taken.
void name_sources(std::vector<SourceRequest>& sources);
// One request for each set of flags.
std::vector<SourceRequest> variants_of(const SourceRequest& source);

struct Config {
  std::string name;
  std::string text = {};
  std::vector<PluginSource> plugins = {};
  std::vector<Solver> commands = {};
  std::vector<BenchmarkConfig> benchmarks = {};
  fs::path reports_folder = "reports";
  std::vector<std::string> formats = default_formats();
  std::vector<std::string> warnings = {};
  std::vector<SourceRequest> sources = {};
  std::vector<Language> languages = read_languages();
};

Config parse_config(const std::string& text, const fs::path& file);
Config read_config(const fs::path& file);

// These values are read the same way in a config and in a flag.
std::uint32_t parse_threads(std::string_view text);  // or "all"
std::string parse_name(std::string_view text);

// Each adds the numbers in `text` to the list.
void add_sizes(std::string_view text, Task task, std::vector<std::uint64_t>& sizes);
void add_threads(std::string_view text, std::vector<std::uint64_t>& threads);
void add_numbers(std::string_view text, std::vector<std::uint64_t>& numbers);

std::string parse_pattern(const std::string& text);

CommandLine read_command_line(const Node& node, const fs::path& folder);
// One command line, or a list of them.
std::vector<CommandLine> read_build(const Node& node, const fs::path& folder);

// The boards of a benchmark, from its `n` or its `instances`, as cases with nothing else filled in.
std::vector<Case> boards_of_sizes(Task task, const std::vector<std::uint64_t>& sizes);
std::vector<Case> read_boards(const Section& benchmark, Task task, const fs::path& folder,
                              std::vector<std::string>& warnings);

}  // namespace qb
