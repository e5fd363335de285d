// Makes solvers ready to run.
#pragma once

#include <map>

#include "exec/registry.hpp"
#include "exec/solver_files.hpp"
#include "model/plan.hpp"

namespace qb {

struct ReadySolver {
  Solver info;                     // with {build} filled in
  std::optional<Failure> failure;  // of its build
};

// Runs the steps of its build, and returns why that failed, if it did.
std::optional<Failure> build(const Solver& solver);

// Builds each program once, with a scratch folder of its own that lasts as long as this object.
class Builds {
 public:
  const ReadySolver& ready(const Solver& solver);
  // Adds a warning to the plan if a build changes a file that another solver runs.
  void ready_all(Plan& plan, const Registry& registry, SolverFiles& files);

  // For a solver that is built in another way: a new scratch folder, and then the result.
  fs::path new_folder();
  void add(ReadySolver solver);

  // One that has been made ready.
  const ReadySolver& at(const std::string& name) const { return built_.at(name); }

 private:
  void keep_library(Solver& solver);

  std::optional<ScratchFolder> scratch_;
  std::size_t folders_ = 0;
  std::map<std::string, ReadySolver> built_;
  std::map<std::vector<CommandLine>, std::optional<Failure>> by_steps_;
  std::map<std::string, Descriptor> libraries_;
};

}  // namespace qb
