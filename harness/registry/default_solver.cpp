#include "registry/default_solver.hpp"

#include <algorithm>
#include <array>

namespace qb {
namespace {

struct Preference {
  const char* name;
  std::uint64_t fewest_open_rows;  // below this, its set-up costs more than it saves
  std::uint64_t most_open_rows = kLargestN;
};

// Fastest first, as measured in docs/performance.md.
constexpr auto kPreferences = std::to_array<Preference>({
    {"constructive", 1},
    {"color-join", 10},
    {"bitmask", 1},
    {"fewest-options", 0, 64},
    {"sat", 0, 128},
    {"min-conflicts", 129},
    {"dancing-links", 0},
});

}  // namespace

std::string default_solver(const Registry& registry, const Problem& problem) {
  const std::size_t placed = problem.constraints ? problem.constraints->queens.size() : 0;
  const std::size_t open = problem.n - std::min<std::size_t>(placed, problem.n);
  for (const auto& [name, fewest, most] : kPreferences) {
    const SolverInfo* solver = registry.find(name);
    if (solver != nullptr && open >= fewest && open <= most && !why_unsupported(*solver, problem))
      return name;
  }
  return kPreferences.back().name;
}

}  // namespace qb
