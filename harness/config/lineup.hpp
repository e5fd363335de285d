// Resolves the names in a config: who takes part in each benchmark, and against whom. It needs no
// solver to be built, so its errors come before any compiling.
#pragma once

#include <set>

#include "config/config.hpp"
#include "exec/registry.hpp"

namespace qb {

// What the flags pick out of a config. An empty list picks everything.
struct Selection {
  std::vector<std::string> solvers = {};  // labels, names or patterns
  std::vector<std::uint64_t> sizes = {};
  std::optional<Task> task = {};
  std::optional<std::string> baseline = {};  // for each benchmark that has this solver
  std::vector<std::string> benchmarks = {};  // names or patterns
};

// A solver with one set of parameters.
struct Member {
  std::string label;
  const Solver* solver = nullptr;
  Parameters parameters = {};
  std::string sweep = {};
  std::optional<std::string> namesake = {};
  bool is_named = true;  // false: a pattern brought it in
};

struct Lineup {
  BenchmarkConfig benchmark;
  std::vector<Member> members;
  // A label, for which the first member stands in if it is absent. Without one, each solver is
  // timed apart from the others.
  std::optional<std::string> baseline = "";
};

// Those of `names` that it picks. Throws a UserError for a name that is not among them.
std::set<std::string> selected_benchmarks(const Selection& selection,
                                          const std::vector<std::string>& names);

// A benchmark without solvers gets the `entrants`. The members point into the registry.
std::vector<Lineup> line_up(const Config& config, const std::vector<SolverChoice>& entrants,
                            const Registry& registry, const Selection& selection = {});

// Gives a benchmark the task that was left open, and drops what a pattern added for other tasks.
Lineup with_task(Lineup lineup, Task task, const std::vector<std::uint64_t>& sizes);

}  // namespace qb
