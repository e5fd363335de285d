// What a config or the flags ask for. Solvers are still only names here.
#pragma once

#include "config/languages.hpp"
#include "config/node.hpp"
#include "config/values.hpp"
#include "model/plan.hpp"
#include "model/solver.hpp"
#include "source/toolchains.hpp"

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

// A benchmark's reference to a solver.
struct SolverChoice {
  Located name;  // may be a pattern
  std::optional<Located> label = {};
  std::vector<ParameterChoice> parameters = {};
  // For a solver of a file on the command line, what follows the file's label in its name.
  std::optional<std::string> namesake = {};
};

struct BenchmarkConfig {
  std::string place;
  std::string name = {};
  std::optional<Task> task = Task::kCount;  // none: it depends on what the solvers turn out to do
  std::vector<SolverChoice> solvers = {};   // none: the config's entrants
  std::vector<Case> boards = {};            // cases with only their board filled in
  std::vector<std::uint64_t> threads = {1};
  std::vector<std::uint64_t> seeds = {};  // none: a randomised solver gets a new one in each round
  std::optional<Located> baseline = {};
  Settings settings = {};
  std::vector<ParameterChoice> parameters = {};  // for each solver that has one of that name
  std::optional<double> points = {};
  bool is_hidden = false;
  bool gives_cores = false;  // to sources and executables, since `threads` is set
};

struct Config {
  std::string name;
  std::string text = {};
  std::vector<SolverSpec> solvers = {};   // that benchmarks may name, beside the built-in ones
  std::vector<SolverSpec> entrants = {};  // those that the command line names

  std::vector<BenchmarkConfig> benchmarks = {};
  std::optional<double> shared_budget = {};  // seconds for all cases, in place of `budget`
  fs::path reports_folder = "reports";
  std::vector<Located> formats = {{"all"}};  // of the reports
  std::vector<std::string> warnings = {};
  std::vector<Language> languages = read_languages();
  ConventionChoice convention = {};  // of every source, unless its own entry says otherwise
  BuildChoices build = {};           // the same
  bool profiles = false;
  std::map<std::string, Allowance> allowances = {};  // by language
  Isolation isolation = {};
  std::vector<Node> grading_entries = {};  // those of `sources` that only grading reads
};

// An assignment's benchmarks need no solvers, and start from the given settings.
Config parse_config(const std::string& text, const fs::path& file,
                    const std::optional<Settings>& assignment = {});
Config read_config(const fs::path& file, const std::optional<Settings>& assignment = {});

// What `own` leaves open, `shared` fills in.
ConventionChoice merged(ConventionChoice own, const ConventionChoice& shared);
BuildChoices merged(BuildChoices own, const BuildChoices& shared);

// The boards of a benchmark, from its `n` and `check` or its `instances`, as cases with nothing
// else filled in.
std::vector<Case> boards_of_sizes(Task task, const std::vector<std::uint64_t>& sizes);
std::vector<Case> read_boards(const Section& benchmark, Task task, const fs::path& folder,
                              std::vector<std::string>& warnings);

}  // namespace qb
