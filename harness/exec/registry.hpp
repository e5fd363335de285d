// Finds solvers, and looks them up by name. No solver code runs in this process.
#pragma once

#include <utility>

#include "exec/executor.hpp"

namespace qb {

// The solvers that can be named. Nothing here runs solver code.
class Registry {
 public:
  // A user's solver hides a built-in one of its name. Two of the user's are a UserError.
  void add(Solver solver);

  const std::vector<Solver>& all() const { return solvers_; }
  const Solver* find(std::string_view name) const;
  // Throws a UserError that suggests the nearest name.
  const Solver& at(std::string_view name) const;
  Solver& at(std::string_view name) { return const_cast<Solver&>(std::as_const(*this).at(name)); }

 private:
  std::vector<Solver> solvers_;
  std::multimap<std::string, std::size_t> positions_;  // by canonical name
};

// Whether `name` stands for several solvers: "all", "commands", "sources", or a pattern such as
// "team-*".
bool is_pattern(std::string_view name);
bool matches(std::string_view pattern, std::string_view name);
bool matches(std::string_view pattern, const Solver& solver);

// The solvers of one library. Its code runs only in a worker, even to list them.
std::vector<Solver> list_plugin(Executor& executor, const SolverSpec& spec,
                                const std::optional<Sandbox>& sandbox = {});

// The built-in solvers, those of `libraries`, and those on QBENCH_PLUGIN_PATH.
Registry discover_solvers(Executor& executor, std::vector<SolverSpec> libraries);

}  // namespace qb
