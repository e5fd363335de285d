// Makes solvers of source files, executables and plugins.
#pragma once

#include "config/config.hpp"
#include "exec/builds.hpp"

namespace qb {

// The machine lacks what a language needs, which is no fault of the program.
struct MissingCompiler : MachineFault {
  using MachineFault::MachineFault;
};

class SourceBuilder {
 public:
  // `timeout` is for each call that finds a convention.
  SourceBuilder(std::vector<Language> languages, Builds& builds, double timeout = 10)
      : languages_(std::move(languages)), builds_(builds), timeout_(timeout) {}

  // Builds the file in a folder of its own, and finds its convention. Only a plugin has more than
  // one solver. Each is added to the builds, with the failure of its build if that failed.
  std::vector<Solver> solvers_of(const SourceRequest& request);

  // A solver with the file's name that does every task, for a plan that is not run.
  Solver stand_in_for(const SourceRequest& request) const;

 private:
  std::vector<ReadySolver> from_source(const SourceRequest& request, const Language& language);
  const std::string& compiler_of(const Language& language);

  std::vector<Language> languages_;
  Builds& builds_;
  double timeout_;
  std::map<std::string, std::string> compilers_;  // their versions, by language
};

}  // namespace qb
