// The flags that `run`, `race`, `grade` and `check` share, and what they do to a config.
#pragma once

#include "bench/run_folder.hpp"
#include "cli/options.hpp"

namespace qb {

// `first`, and then the flags for a run's folder and for its settings.
std::vector<Option> with_folder_options(std::vector<Option> first);
// The same with the flags that only `run` and `race` have.
std::vector<Option> with_run_options(std::vector<Option> first);

// A program is timed once at each size.
inline const Settings kAssignmentSettings{.repetitions = 1, .min_time = 0};

Option config_option();

// Takes over the config of --config, if there is one, and fills in how each entrant is read.
// Its benchmarks start from `settings`. Returns whether they replace those of `own`.
bool read_assignment(const Arguments& arguments, const Settings& settings, Config& own);

// Leaves only the benchmarks that are for the entrants.
void drop_own_benchmarks(Config& config);
// For an entrant with these files and folders.
ConventionChoice convention_for(const std::vector<fs::path>& paths, const Arguments& arguments,
                                const Config& config);

// Applies the flags that are given to the config and to each of its benchmarks.
void read_run_options(const Arguments& arguments, Config& config);
// Applies --flags, --compiler and the config's keys of those names.
void read_build_options(const Arguments& arguments, Config& config);

// Where a run is written.
struct Destination {
  explicit Destination(const Arguments& arguments);

  std::optional<fs::path> out;
  ExistingRun existing = ExistingRun::kRefuse;
  std::vector<Status> retry;
};

}  // namespace qb
