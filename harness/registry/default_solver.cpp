#include "registry/default_solver.hpp"

#include <array>

namespace qb {
namespace {

struct Preference {
  const char* name;
  std::uint32_t from_n;  // below this, its set-up costs more than it saves
};

// Fastest first, as measured in docs/performance.md.
constexpr auto kPreferences = std::to_array<Preference>({
    {"constructive", 1},
    {"color-join", 11},
    {"bitmask-symmetric", 10},
    {"bitmask", 1},
});

}  // namespace

std::string default_solver(const Registry& registry, const Problem& problem) {
  for (const auto& [name, from_n] : kPreferences) {
    const SolverInfo* solver = registry.find(name);
    if (solver != nullptr && problem.n >= from_n && !why_unsupported(*solver, problem)) return name;
  }
  return kPreferences.back().name;
}

}  // namespace qb
