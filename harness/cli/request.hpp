// The flags that `run`, `race`, `grade` and `check` share, and how they fill in a request.
#pragma once

#include "bench/execution.hpp"
#include "cli/options.hpp"

namespace qb {

// `first`, and then the flags for a run's folder and for its settings.
std::vector<Option> with_folder_options(std::vector<Option> first);
// The same with the flags that only `run` and `race` have.
std::vector<Option> with_run_options(std::vector<Option> first);

// A program is timed once at each size.
inline const Settings kGradingSettings{.repetitions = 1, .min_time = 0};

Option config_option();

// Gives the request the config of --config, if there is one, and fills in how each entrant is read.
// The config's benchmarks start from `settings`. Returns whether they replace the request's own.
bool read_assignment(const Arguments& arguments, const Settings& settings, Request& request);
// For an entrant with this name, and these files and folders.
ConventionChoice convention_for(const std::string& name, const std::vector<fs::path>& paths,
                                const Arguments& arguments, const Config& config);

// Applies the flags that are given to the request and to each of its benchmarks.
void read_request_options(const Arguments& arguments, Request& request);

// Carries the request out and publishes the run, or lists its cases. Returns the exit code.
int run_request(const Arguments& arguments, const Request& request);

}  // namespace qb
