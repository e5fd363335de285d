#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "io/files.hpp"
#include "model/solver_info.hpp"

namespace qb {

// Notices files that a program names and that later change. That may be harmless, as with an
// archive that each build adds to.
class ReplacementWatch {
 public:
  // Call it right after the solver's own build.
  void note(const SolverInfo& solver);

  // Such as "a.out of mine".
  std::vector<std::string> replaced() const;

 private:
  struct Sighting {
    std::string solver;
    std::string checksum;
  };

  // By the steps of the build too, since the same build need not give the same bytes twice.
  std::map<fs::path, std::map<std::vector<CommandLine>, Sighting>> sightings_;
  std::set<fs::path> folders_;
};

}  // namespace qb
