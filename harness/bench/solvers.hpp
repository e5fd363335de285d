// Makes solvers of specs, in two steps. Declaring tells what can be known without compiling, and
// preparing builds a solver and finds its convention and its start-up.
#pragma once

#include <set>

#include "config/lineup.hpp"
#include "source/toolchains.hpp"

namespace qb {

class Solvers {
 public:
  // Declares the config's solvers and entrants. Only a loaded plugin can tell its solvers, so a
  // source that is one is built here, after all specs are checked. A dry run needs no compiler.
  Solvers(const Config& config, bool is_dry_run);

  const Registry& registry() const { return registry_; }
  Registry& registry() { return registry_; }
  Builds& builds() { return builds_; }
  const std::vector<SolverChoice>& entrants() const { return entrants_; }
  std::optional<Confinement> confinement() const { return toolchains_.confinement(); }

  // Of its files and of how they are to be built and read. Empty if it has been built already.
  std::string checksum_of_submission(const std::string& name) const;

  // Returns false for a submission that cannot be graded.
  bool prepare(const Member& member, const BenchmarkConfig& benchmark, bool probes_for_a_table);

  // What is wrong with one student's work must not stop the class, so it is noted here.
  std::map<std::string, std::string> not_graded;  // why, by student
  std::set<std::string> missing_compilers;

 private:
  bool guarded(const SolverSpec& spec, const std::function<void()>& action);
  const Language* language_for(const SolverSpec& variant);
  void settle(std::vector<SolverSpec>& specs);
  std::vector<SolverChoice> declare(const SolverSpec& spec);
  std::vector<Solver> declare_file(const SolverSpec& spec);

  const std::vector<Language>& languages_;
  const std::map<std::string, Allowance>& allowances_;
  bool is_dry_run_;
  Registry registry_;
  std::vector<SolverChoice> entrants_;
  std::map<std::string, SolverSpec> unbuilt_;  // sources and executables, by name
  std::map<std::pair<const Language*, std::string>, Language> with_other_compilers_;
  Builds builds_;
  Toolchains toolchains_;
};

}  // namespace qb
