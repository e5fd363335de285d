// Makes solvers of specs. Declaring tells what can be known without compiling, and
// bench/preparation does the rest.
#pragma once

#include "config/lineup.hpp"
#include "exec/solver_files.hpp"

namespace qb {

class Solvers {
 public:
  // A dry run needs no compiler.
  Solvers(Executor& executor, const Config& config, bool is_dry_run = false);

  // Declares the config's solvers and entrants, and returns the entrants. Only a loaded plugin can
  // tell its solvers, so a source that is one is built here, after all specs are checked.
  std::vector<SolverChoice> declare_all();
  // The same for one spec. Throws a UserError, or MissingCompiler.
  std::vector<SolverChoice> declare(SolverSpec spec);

  // Builds the solver, and finds the convention of a source or an executable. `only_n` is the size
  // if there is just one, and else 0.
  void build(Solver& solver, const Settings& limits, std::uint32_t only_n);

  // Of a project's files and of how they are to be built and read. Empty if it is built already.
  std::string checksum_of_project(const std::string& name) const;

  Executor& executor() const { return builds_.executor(); }
  const Registry& registry() const { return registry_; }
  Registry& registry() { return registry_; }
  Builds& builds() { return builds_; }
  Toolchains& toolchains() { return toolchains_; }
  SolverFiles& files() { return files_; }
  std::optional<Confinement> confinement() const { return toolchains_.confinement(); }

 private:
  const Language* language_for(const SolverSpec& variant);
  void discover();
  void resolve(SolverSpec& spec);
  std::vector<SolverChoice> add(const SolverSpec& spec);
  std::vector<Solver> solvers_of(const SolverSpec& spec);
  std::vector<Solver> solvers_of_plugin(const SolverSpec& spec);
  Solver unbuilt_solver(const SolverSpec& spec, bool will_be_built);
  std::vector<Solver> solvers_of_file(const SolverSpec& spec);
  std::vector<Solver> solvers_in(const fs::path& library, const SolverSpec& spec,
                                 const Solver& built = {}) const;

  const Config& config_;
  bool is_dry_run_;
  Registry registry_;
  std::map<std::string, SolverSpec> unbuilt_;  // sources and executables, by name
  std::map<std::pair<const Language*, std::string>, Language> with_other_compilers_;
  Builds builds_;
  Toolchains toolchains_;
  SolverFiles files_;
};

}  // namespace qb
