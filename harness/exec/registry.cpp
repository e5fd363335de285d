#include "exec/registry.hpp"

#include <fnmatch.h>

#include <cstdlib>
#include <iterator>
#include <set>

#include "util/error.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

constexpr std::string_view kEveryCommand = "commands";
constexpr std::string_view kEverySource = "sources";

constexpr const char* kPathVariable = "QBENCH_PLUGIN_PATH";

// Each entry is a library, or a folder of them.
std::vector<SolverSpec> plugins_on_path() {
  const char* value = std::getenv(kPathVariable);
  std::vector<SolverSpec> specs;
  for (const std::string& entry : split(value == nullptr ? "" : value, ':')) {
    std::error_code no_folder;
    std::set<fs::path> files;
    for (const auto& file : fs::directory_iterator(entry, no_folder)) {
      if (file.path().extension() == ".so") files.insert(file.path());
    }
    if (no_folder && !entry.empty()) files.insert(entry);
    for (const fs::path& file : files) specs.push_back({.target = file, .place = kPathVariable});
  }
  return specs;
}

std::string source_of(const Solver& solver) {
  return solver.plugin() != nullptr && solver.info.source ? solver.info.source->file
                                                          : solver.origin.place;
}

std::string resolved(const std::string& file) {
  std::error_code missing;
  const fs::path real = fs::canonical(file, missing);
  return missing ? fs::absolute(file, missing) : real;
}

}  // namespace

void Registry::add(Solver solver) {
  const Solver* twin = find(solver.name);
  if (twin != nullptr && twin->origin.place.empty()) {
    solvers_.erase(solvers_.begin() + (twin - solvers_.data()));
    positions_.clear();
    for (const Solver& each : solvers_) positions_.emplace(canonical(each.name), positions_.size());
  } else if (twin != nullptr && twin->name == solver.name) {
    throw UserError("{}: two solvers are named {}, and the other is from {}; {}", source_of(solver),
                    quote(solver.name), source_of(*twin),
                    solver.info.source ? "rename one, or give one a label"
                    : solver.program() != nullptr
                        ? "rename one, or tell files apart with {stem} or {dirname}"
                        : "rename one, or in a config write {file: ..., prefix: old-}");
  }
  positions_.emplace(canonical(solver.name), solvers_.size());
  solvers_.push_back(std::move(solver));
}

const Solver* Registry::find(std::string_view name) const {
  const auto [first, end] = positions_.equal_range(canonical(name));
  for (auto each = first; each != end; ++each) {
    if (solvers_[each->second].name == name) return &solvers_[each->second];
  }
  return first == end ? nullptr : &solvers_[first->second];
}

const Solver& Registry::at(std::string_view name) const {
  if (const Solver* solver = find(name)) return *solver;
  if (name.ends_with(".so"))
    throw UserError("{} names a library and not a solver; load it with --plugin", quote(name));
  if (std::error_code absent; std::filesystem::is_regular_file(name, absent))
    throw UserError(
        "{} names a file and not a solver; give it to `qbench check` or `qbench race`, or list it "
        "in a config's sources",
        quote(name));
  if (name.find(',') != std::string_view::npos)
    throw UserError("unknown solver {}; for several, write a list in [ ], or repeat --solver",
                    quote(name));

  throw UserError("unknown solver {}; {}", quote(name),
                  suggest(name, names_in(solvers_, &Solver::name)));
}

bool is_pattern(std::string_view name) {
  return canonical(name) == "all" || canonical(name) == kEveryCommand ||
         canonical(name) == kEverySource || name.find_first_of("*?[") != std::string_view::npos;
}

bool matches(std::string_view pattern, std::string_view name) {
  return canonical(pattern) == "all" || canonical(pattern) == canonical(name) ||
         fnmatch(std::string(pattern).c_str(), std::string(name).c_str(), 0) == 0 ||
         fnmatch(canonical(pattern).c_str(), canonical(name).c_str(), 0) == 0;
}

bool matches(std::string_view pattern, const Solver& solver) {
  return matches(pattern, solver.name) ||
         (!solver.origin.sweep.empty() && solver.origin.sweep == pattern) ||
         (canonical(pattern) == kEveryCommand && solver.is_command()) ||
         (canonical(pattern) == kEverySource && solver.info.source);
}

std::vector<Solver> list_plugin(Executor& executor, const SolverSpec& spec,
                                const std::optional<Sandbox>& sandbox) {
  const std::string library = spec.target.empty() ? "" : resolved(spec.target);
  PluginListing listing = executor.list(library, sandbox);
  if (listing.failure) {
    if (library.empty())
      throw UserError("cannot start a worker ({}); check the limits that `ulimit -a` shows",
                      listing.failure->message);
    const Status status = listing.failure->status;
    const std::string cause =
        status == Status::kUnsupported
            ? listing.failure->message
            : fmt::format("it {} while loading ({}); check its entry point and global constructors",
                          status == Status::kTimeout ? "hung" : "crashed",
                          listing.failure->message);
    throw UserError("{}: cannot load {}: {}", spec.place, spec.target, cause);
  }
  for (Solver& solver : listing.solvers) {
    // The library's own code has run in the process that told of it, and may decide only these.
    solver = {
        .name = spec.prefix + solver.name,
        .abilities = solver.abilities,
        .code = Plugin{solver.name, library,
                       solver.plugin() != nullptr ? solver.plugin()->loaded_files : CommandLine()},
        .sandbox = sandbox,
        .origin = {spec.target},
        .info = {.description = solver.info.description,
                 .plugin_compiler = solver.info.plugin_compiler,
                 .is_unoptimised = solver.info.is_unoptimised}};
  }
  return std::move(listing.solvers);
}

Registry discover_solvers(Executor& executor, std::vector<SolverSpec> libraries) {
  Registry registry;
  for (Solver& solver : list_plugin(executor, {})) registry.add(std::move(solver));

  std::ranges::copy(plugins_on_path(), std::back_inserter(libraries));
  std::set<std::pair<std::string, std::string>> loaded;
  for (const SolverSpec& spec : libraries) {
    if (!loaded.emplace(resolved(spec.target), spec.prefix).second) continue;
    std::vector<Solver> solvers;
    try {
      solvers = list_plugin(executor, spec);
    } catch (const UserError& error) {
      // A broken library on the search path must not stop every command.
      if (spec.place != kPathVariable) throw;
      log_warning(error.what());
    }
    for (Solver& solver : solvers) registry.add(std::move(solver));
  }
  return registry;
}

}  // namespace qb
