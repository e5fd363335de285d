#include "cli/options.hpp"
#include "cli/publish.hpp"
#include "exec/registry.hpp"
#include "model/json.hpp"
#include "report/reports.hpp"
#include "util/format.hpp"

namespace qb {
namespace {

std::vector<std::string> tasks_of(const Solver& solver) {
  std::vector<std::string> tasks;
  for (const Task task : kTasks) {
    if (solver.does(task)) tasks.push_back(name_of(task));
  }
  return tasks;
}

std::uint32_t largest_size_of(const Solver& solver) {
  return std::min(solver.abilities.max_n,
                  max_n_of(solver.abilities.finds ? Task::kFind : Task::kCount));
}

std::string sizes_of(const Solver& solver) {
  const std::uint32_t least = solver.abilities.min_n;
  return grouped(largest_size_of(solver)) + (least > 1 ? ", from " + grouped(least) : "");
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

Json solver_json(const Solver& solver) {
  const Abilities& can = solver.abilities;
  Json parameters = Json::array();
  for (const ParameterInfo& each : can.parameters)
    parameters.push_back({{"name", each.name},
                          {"type", name_of(each.type)},
                          {"default", each.default_value},
                          {"description", each.description},
                          {"choices", each.choices}});
  return {{"name", solver.name},
          {"description", solver.info.description},
          {"tasks", tasks_of(solver)},
          {"min_n", can.min_n},
          {"max_n", largest_size_of(solver)},
          {"threaded", can.threaded},
          {"randomised", can.randomised},
          {"takes_queens", can.takes_queens},
          {"takes_blocks", can.takes_blocks},
          {"takes_diagonals", can.takes_diagonals},
          {"parameters", parameters}};
}

int list(const Arguments& arguments) {
  const Registry registry = read_solvers(arguments);
  if (arguments.has("--json")) {
    Json all = Json::array();
    for (const Solver& solver : registry.all()) all.push_back(solver_json(solver));
    print(json_text(all, 2) + "\n");
    return kSuccess;
  }

  Table solvers{{{"solver"}, {"tasks"}, {"largest N"}, {"takes"}, {"method"}}};
  Table parameters{{{"solver"}, {"parameter"}, {"type"}, {"default"}, {"meaning"}}};
  for (const Solver& solver : registry.all()) {
    solvers.rows.push_back({{solver.name},
                            {join(tasks_of(solver), ", ")},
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
  Document document;
  document.add(std::move(solvers));
  if (!parameters.rows.empty()) document.add(std::move(parameters));
  add_link_to_methods(document);
  print_document(document);
  return kSuccess;
}

}  // namespace

Command list_command() {
  return {"list",
          "List the solvers with their tasks, sizes, parameters and methods",
          {plugin_option(), {"--json", "", "Print the list as JSON"}},
          list};
}

}  // namespace qb
