#pragma once

#include <map>
#include <optional>
#include <string>

#include "io/files.hpp"
#include "model/solver_info.hpp"
#include "model/status.hpp"

namespace qb {

struct ReadySolver {
  SolverInfo info;                 // with {build} filled in
  std::optional<Failure> failure;  // of its build
};

// Builds each program once, with a scratch folder of its own that lasts as long as this object.
class Builds {
 public:
  // Throws a UserError if the build changes a file that an earlier one made to be run.
  const ReadySolver& ready(const SolverInfo& solver);

  // One that has been made ready.
  const ReadySolver& at(const std::string& name) const { return built_.at(name); }

 private:
  struct Claim {
    const SolverInfo* solver = nullptr;
    std::string checksum;
  };

  void claim_files(const SolverInfo& solver);

  std::map<fs::path, Claim> claims_;
  std::optional<ScratchFolder> scratch_;
  std::map<std::string, ReadySolver> built_;
};

}  // namespace qb
