// What `run`, `race` and `grade` share: carrying out a plan.
#pragma once

#include "bench/sources.hpp"
#include "cli/command.hpp"
#include "config/planner.hpp"
#include "exec/process.hpp"
#include "model/run.hpp"
#include "util/line_file.hpp"

namespace qb {

// `first`, and then the flags for a run's folder and for its settings.
std::vector<Option> with_folder_options(std::vector<Option> first);
// The same with the flags that only `run` and `race` have.
std::vector<Option> with_run_options(std::vector<Option> first);

// Applies --threads and the settings' flags.
void override_settings(const Arguments& arguments, BenchmarkConfig& benchmark);

// Refuses an --out that the run may not write to, before any time goes into builds.
void check_out_folder(const Arguments& arguments);
fs::path folder_for_run(const Arguments& arguments, const Config& config);

// Builds the source and adds its solvers to the registry, or for --dry-run only a stand-in. Returns
// them.
std::vector<Solver> add_source(const Arguments& arguments, const SourceRequest& source,
                               SourceBuilder& builder, Registry& registry);

struct RunResult {
  Run run;
  std::optional<Interrupted> interruption;  // that ended it early
};

RunResult run_plan(const Arguments& arguments, const Config& config, Plan plan,
                   const Registry& registry, Builds& builds, AppendFile& journal);

// Plans, runs and publishes, and returns the exit code.
int run_config(const Arguments& arguments, const Config& config, const Selection& selection,
               const Registry& registry, Builds& builds);

}  // namespace qb
