#include "run/discovery.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <set>

#include "io/console.hpp"
#include "io/files.hpp"
#include "text/error.hpp"
#include "text/words.hpp"
#include "worker/client.hpp"
#include "worker/native_job.hpp"

namespace qb {
namespace {

constexpr const char* kPathVariable = "QBENCH_PLUGIN_PATH";

// Each entry is a library, or a folder of them.
std::vector<PluginSource> plugins_on_path() {
  const char* value = std::getenv(kPathVariable);
  std::vector<PluginSource> sources;
  for (const std::string& entry : split(value == nullptr ? "" : value, ':')) {
    std::error_code no_folder;
    std::set<fs::path> files;
    for (const auto& file : fs::directory_iterator(entry, no_folder)) {
      if (file.path().extension() == ".so") files.insert(file.path());
    }
    if (no_folder && !entry.empty()) files.insert(entry);
    for (const fs::path& file : files) sources.push_back({file, kPathVariable});
  }
  return sources;
}

std::string resolved(const std::string& file) {
  std::error_code missing;
  const fs::path real = fs::canonical(file, missing);
  return missing ? fs::absolute(file, missing) : real;
}

}  // namespace

std::vector<SolverInfo> list_plugin(const PluginSource& source) {
  const std::string library = source.file.empty() ? "" : resolved(source.file);
  Reply reply = run_job({.kind = Job::Kind::kList,
                         .solver = {.library = library},
                         .settings = {.timeout = kLoadingTimeout}})
                    .reply;
  if (reply.failure) {
    if (library.empty())
      throw UserError("cannot start a worker ({}); check the limits that `ulimit -a` shows",
                      reply.failure->message);
    const Status status = reply.failure->status;
    const std::string cause =
        status == Status::kUnsupported
            ? reply.failure->message
            : fmt::format("it {} while loading ({}); check its entry point and global constructors",
                          status == Status::kTimeout ? "hung" : "crashed", reply.failure->message);
    throw UserError("{}: cannot load {}: {}", source.place, source.file, cause);
  }
  for (SolverInfo& solver : reply.solvers) {
    solver.name.insert(0, source.prefix);
    solver.origin = source.file;
  }
  return std::move(reply.solvers);
}

Registry discover_solvers(const std::vector<PluginSource>& plugins) {
  Registry registry;
  for (SolverInfo& solver : list_plugin({})) registry.add(std::move(solver));
  std::vector<PluginSource> sources = plugins;
  std::ranges::copy(plugins_on_path(), std::back_inserter(sources));
  std::set<std::pair<std::string, std::string>> loaded;
  for (const PluginSource& source : sources) {
    if (!loaded.emplace(resolved(source.file), source.prefix).second) continue;
    std::vector<SolverInfo> solvers;
    try {
      solvers = list_plugin(source);
    } catch (const UserError& error) {
      // Nobody asked for this library by name, so it must not stop every command.
      if (source.place != kPathVariable) throw;
      log_warning(error.what());
    }
    for (SolverInfo& solver : solvers) registry.add(std::move(solver));
  }
  return registry;
}

}  // namespace qb
