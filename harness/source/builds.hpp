// Builds programs, and keeps what solvers run from for as long as this object lasts.
#pragma once

#include <functional>
#include <map>

#include "exec/executor.hpp"
#include "util/files.hpp"

namespace qb {

class Builds {
 public:
  explicit Builds(Executor& executor) : executor_(executor) {}

  Executor& executor() const { return executor_; }

  // It holds all the others.
  const fs::path& root();
  fs::path new_folder();

  // Runs the steps of a program's build, with a new folder for {build} unless it has one, and notes
  // any failure in the solver. A plugin's library is copied instead.
  void build(Solver& solver);

  // Builds a copy of a solver that has a recipe, once `edit` has changed its program or its folder.
  Solver build_copy(const Solver& solver, const std::function<void(Program&)>& edit);

 private:
  void keep_library(Solver& solver);

  Executor& executor_;
  std::optional<ScratchFolder> scratch_;
  std::map<std::vector<CommandLine>, std::optional<Failure>> by_steps_;
  std::map<std::string, Descriptor> libraries_;
};

}  // namespace qb
