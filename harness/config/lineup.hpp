// Resolves the solvers that a benchmark names.
#pragma once

#include <string>
#include <vector>

#include "config/config.hpp"
#include "registry/registry.hpp"

namespace qb {

struct Entrant {
  std::string label;
  const SolverInfo* solver = nullptr;
  Parameters parameters = {};
};

// In the order written. A pattern adds the solvers that do the task and are not in the list yet.
std::vector<Entrant> line_up(const BenchmarkConfig& benchmark, const Registry& registry);

// The entrant that `name` means, by label or else by solver; null if there is none.
const Entrant* find_entrant(const std::vector<Entrant>& entrants, std::string_view name);

}  // namespace qb
