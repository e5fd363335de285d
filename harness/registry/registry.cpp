#include "registry/registry.hpp"

#include <fnmatch.h>

#include <filesystem>

#include "text/choice.hpp"
#include "text/error.hpp"
#include "text/escape.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

constexpr std::string_view kEveryCommand = "commands";

}  // namespace

void Registry::add(SolverInfo solver) {
  const SolverInfo* twin = find(solver.name);
  if (twin != nullptr && twin->origin.empty()) {
    solvers_.erase(solvers_.begin() + (twin - solvers_.data()));
    positions_.clear();
    for (const SolverInfo& each : solvers_)
      positions_.emplace(canonical(each.name), positions_.size());
  } else if (twin != nullptr && twin->name == solver.name) {
    throw UserError("{}: two solvers are named {}, and the other is from {}; {}", solver.origin,
                    quote(solver.name), twin->origin,
                    solver.program ? "rename one, or tell files apart with {stem} or {dirname}"
                                   : "rename one, or in a config write {file: ..., prefix: old-}");
  }
  positions_.emplace(canonical(solver.name), solvers_.size());
  solvers_.push_back(std::move(solver));
}

const SolverInfo* Registry::find(std::string_view name) const {
  const auto [first, end] = positions_.equal_range(canonical(name));
  for (auto each = first; each != end; ++each) {
    if (solvers_[each->second].name == name) return &solvers_[each->second];
  }
  return first == end ? nullptr : &solvers_[first->second];
}

const SolverInfo& Registry::at(std::string_view name) const {
  if (const SolverInfo* solver = find(name)) return *solver;
  if (name.ends_with(".so"))
    throw UserError("{} names a library and not a solver; load it with --plugin", quote(name));
  if (std::error_code absent; std::filesystem::is_regular_file(name, absent))
    throw UserError(
        "{} names a file and not a solver; run a program with `qbench check -- COMMAND...`, or as "
        "one of a config's commands",
        quote(name));
  if (name.find(',') != std::string_view::npos)
    throw UserError("unknown solver {}; for several, write a list in [ ], or repeat --solver",
                    quote(name));

  throw UserError("unknown solver {}; {}", quote(name),
                  suggest(name, names_in(solvers_, &SolverInfo::name)));
}

bool is_pattern(std::string_view name) {
  return canonical(name) == "all" || canonical(name) == kEveryCommand ||
         name.find_first_of("*?[") != std::string_view::npos;
}

bool matches(std::string_view pattern, std::string_view name) {
  return canonical(pattern) == "all" || canonical(pattern) == canonical(name) ||
         fnmatch(std::string(pattern).c_str(), std::string(name).c_str(), 0) == 0 ||
         fnmatch(canonical(pattern).c_str(), canonical(name).c_str(), 0) == 0;
}

bool matches(std::string_view pattern, const SolverInfo& solver) {
  return matches(pattern, solver.name) || (canonical(pattern) == kEveryCommand && solver.program);
}

}  // namespace qb
