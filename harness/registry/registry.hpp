#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "model/solver_info.hpp"

namespace qb {

// The solvers that can be named. Nothing here runs solver code.
class Registry {
 public:
  // A user's solver hides a built-in one of its name. Two of the user's are a UserError.
  void add(SolverInfo solver);

  const std::vector<SolverInfo>& all() const { return solvers_; }
  const SolverInfo* find(std::string_view name) const;
  // Throws a UserError that suggests the nearest name.
  const SolverInfo& at(std::string_view name) const;

 private:
  std::vector<SolverInfo> solvers_;
  std::multimap<std::string, std::size_t> positions_;  // by canonical name
};

// Whether `name` stands for several solvers: "all", "commands", or a pattern such as "team-*".
bool is_pattern(std::string_view name);
bool matches(std::string_view pattern, std::string_view name);
bool matches(std::string_view pattern, const SolverInfo& solver);

}  // namespace qb
