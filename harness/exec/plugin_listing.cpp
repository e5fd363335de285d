#include "exec/plugin_listing.hpp"

#include <algorithm>
#include <set>

#include "exec/plugin.hpp"
#include "util/error.hpp"
#include "util/files.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

std::set<std::string> mapped_files() {
  std::set<std::string> files;
  for (const std::string& line : split(read_system_file("/proc/self/maps"), '\n')) {
    if (const std::size_t start = line.find('/'); start != std::string::npos)
      files.insert(line.substr(start));
  }
  return files;
}

}  // namespace

Reply list_solvers(const std::string& library) try {
  std::set<std::string> before = mapped_files();
  before.insert(library);
  std::vector<Solver> solvers;
  for (const PluginSolver& each : load_solvers(library)) solvers.push_back(each.declared);
  for (Solver& solver : solvers)
    std::ranges::set_difference(mapped_files(), before,
                                std::back_inserter(solver.plugin()->loaded_files));
  return {.result = solvers};
} catch (const UserError& refusal) {
  return {.failure = Failure{Status::kUnsupported, refusal.what()}};
}

}  // namespace qb
