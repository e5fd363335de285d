#include "cli/options.hpp"
#include "exec/registry.hpp"
#include "report/reports.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"

namespace qb {
namespace {

std::string tasks_of(const Solver& solver) {
  std::vector<std::string> tasks;
  for (const Task task : kTasks) {
    if (solver.does(task)) tasks.push_back(name_of(task));
  }
  return join(tasks, ", ");
}

std::string sizes_of(const Solver& solver) {
  const std::uint32_t limit = max_n_of(solver.abilities.finds ? Task::kFind : Task::kCount);
  return fmt::format("{} to {}", grouped(solver.abilities.min_n),
                     grouped(std::min(solver.abilities.max_n, limit)));
}

std::string abilities_of(const Solver& solver) {
  std::vector<std::string> abilities;
  if (solver.abilities.threaded) abilities.emplace_back("threads");
  if (solver.abilities.randomised) abilities.emplace_back("seed");
  if (solver.abilities.takes_queens && solver.abilities.takes_blocks &&
      solver.abilities.takes_diagonals) {
    abilities.emplace_back("constraints");
    return join(abilities, ", ");
  }
  if (solver.abilities.takes_queens) abilities.emplace_back("queens");
  if (solver.abilities.takes_blocks) abilities.emplace_back("blocks");
  if (solver.abilities.takes_diagonals) abilities.emplace_back("diagonals");
  return join(abilities, ", ");
}

int list(const Arguments& arguments) {
  const Registry registry = read_solvers(arguments);
  Table solvers{{{"solver"}, {"tasks"}, {"N"}, {"takes"}, {"method"}}};
  Table parameters{{{"solver"}, {"parameter"}, {"type"}, {"default"}, {"meaning"}}};
  for (const Solver& solver : registry.all()) {
    solvers.rows.push_back({{solver.name},
                            {tasks_of(solver)},
                            {sizes_of(solver)},
                            {abilities_of(solver)},
                            {solver.info.description}});
    for (const ParameterInfo& each : solver.abilities.parameters) {
      const std::string choices = each.choices.empty() ? "" : " (" + join(each.choices, ", ") + ")";
      parameters.rows.push_back({{solver.name},
                                 {each.name},
                                 {name_of(each.type)},
                                 {each.default_value},
                                 {each.description + choices}});
    }
  }
  Document document{{std::move(solvers)}};
  if (!parameters.rows.empty()) document.add(std::move(parameters));
  document.add(Paragraph{kWhereMethodsAre});
  print_document(document);
  return kSuccess;
}

}  // namespace

Command list_command() {
  return {"list",
          "List the solvers with their tasks, sizes, parameters and methods",
          {plugin_option()},
          list};
}

}  // namespace qb
