#include "config/lineup.hpp"

#include <algorithm>
#include <set>

#include "text/error.hpp"
#include "text/escape.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

Entrant enter(const SolverChoice& choice, const SolverInfo& solver) {
  Entrant entrant{choice.label ? choice.label->text : solver.name, &solver};
  for (const auto& given : choice.parameters) {
    at(given.first.place,
       [&] { set_parameter(solver, given.first.text, given.second, entrant.parameters); });
  }
  return entrant;
}

bool stands_for_several(const SolverChoice& choice, const Registry& registry) {
  return is_pattern(choice.name.text) && registry.find(choice.name.text) == nullptr;
}

std::vector<const SolverInfo*> matching(const SolverChoice& choice, Task task,
                                        const Registry& registry) {
  if (choice.label) {
    throw UserError("{}: a pattern cannot have one label; remove it, or name one solver",
                    choice.label->place);
  }
  std::vector<const SolverInfo*> solvers;
  for (const SolverInfo& solver : registry.all()) {
    if (solver.does(task) && matches(choice.name.text, solver)) solvers.push_back(&solver);
  }
  if (solvers.empty()) {
    throw UserError("{}: no solver that does the task '{}' matches {}; see `qbench list`",
                    choice.name.place, name_of(task), quote(choice.name.text));
  }
  return solvers;
}

}  // namespace

std::vector<Entrant> line_up(const BenchmarkConfig& benchmark, const Registry& registry) {
  const auto named = [&](const SolverChoice& choice) {
    return enter(choice, *at(choice.name.place, [&] { return &registry.at(choice.name.text); }));
  };
  std::set<std::string> labels;
  for (const SolverChoice& choice : benchmark.solvers) {
    if (stands_for_several(choice, registry)) continue;
    if (const std::string label = named(choice).label; !labels.insert(label).second) {
      throw UserError(
          "{}: {} is listed twice; remove one, or in a config give one a label: "
          "{{name: {}, label: again}}",
          choice.name.place, quote(label), choice.name.text);
    }
  }
  std::vector<Entrant> entrants;
  for (const SolverChoice& choice : benchmark.solvers) {
    if (!stands_for_several(choice, registry)) {
      entrants.push_back(named(choice));
      continue;
    }
    for (const SolverInfo* solver : matching(choice, benchmark.task, registry)) {
      if (labels.insert(solver->name).second) entrants.push_back(enter(choice, *solver));
    }
  }
  return entrants;
}

const Entrant* find_entrant(const std::vector<Entrant>& entrants, std::string_view name) {
  const auto closeness = [&](const Entrant& each) {
    if (each.label == name) return 3;
    if (canonical(each.label) == canonical(name)) return 2;
    return canonical(each.solver->name) == canonical(name) ? 1 : 0;
  };
  const auto best = std::ranges::max_element(entrants, {}, closeness);
  return best != entrants.end() && closeness(*best) > 0 ? &*best : nullptr;
}

}  // namespace qb
