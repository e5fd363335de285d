#pragma once

#include <map>
#include <optional>
#include <string>

#include "io/files.hpp"
#include "model/plan.hpp"
#include "model/solver_info.hpp"
#include "model/status.hpp"
#include "registry/registry.hpp"

namespace qb {

struct ReadySolver {
  SolverInfo info;                 // with {build} filled in
  std::optional<Failure> failure;  // of its build
};

// Builds each program once, with a scratch folder of its own that lasts as long as this object.
class Builds {
 public:
  const ReadySolver& ready(const SolverInfo& solver);

  // Adds a warning to the plan if a build changes a file that another solver runs.
  void ready_all(Plan& plan, const Registry& registry);

  // One that has been made ready.
  const ReadySolver& at(const std::string& name) const { return built_.at(name); }

 private:
  std::optional<ScratchFolder> scratch_;
  std::map<std::string, ReadySolver> built_;
};

}  // namespace qb
