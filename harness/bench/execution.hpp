// The one way from specs to a journal: declare, line up, prepare, plan and execute. Commands differ
// only in the request that they make, and in what they print of the run.
#pragma once

#include <set>

#include "bench/run_folder.hpp"
#include "bench/runner.hpp"
#include "config/lineup.hpp"
#include "process/process.hpp"

namespace qb {

struct Request {
  Config config;
  Selection selection = {};
  // Gives a benchmark the tasks and the boards that depend on what its prepared solvers do.
  std::function<std::vector<Lineup>(const Lineup&)> arrange = [](const Lineup& lineup) {
    return std::vector{lineup};
  };
  Purpose purpose = Purpose::kTime;
  bool probes_every_solver = false;  // for a lookup table, and not only the source files

  std::optional<fs::path> out = {};
  bool is_kept = true;  // false: its folder is only scratch
  ExistingRun existing = ExistingRun::kRefuse;
  std::vector<Status> retry = {};
  std::size_t jobs = 1;  // how many students are built and checked at once
  std::map<std::string, std::vector<std::string>> flags = {};  // for the journal to remember
};

struct Execution {
  Run run;
  fs::path folder;
  Registry solvers;
  std::set<std::string> missing_compilers;  // for which students are not graded
  std::optional<Interrupted> interruption;  // that ended it early
};

// The cases, as far as they can be told without building or running anything.
Plan dry_run(const Request& request);

// No solver runs after this returns.
Execution carry_out(const Request& request);

}  // namespace qb
