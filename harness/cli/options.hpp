// The options that several commands have, each with the function that reads it.
#pragma once

#include "cli/command.hpp"
#include "config/config.hpp"
#include "exec/registry.hpp"

namespace qb {

Option size_option();
Option checkpoint_option();
Option scheme_option();
Option parameter_option();

// Those of every --n.
std::vector<std::uint64_t> read_sizes(const Arguments& arguments, Task task);

Option unconfined_option();
Option plugin_option();
std::vector<SolverSpec> read_plugins(const Arguments& arguments);

// The built-in solvers, those of --plugin, and those on the search path.
Registry read_solvers(const Arguments& arguments);

// `first`, and then the options that the next two functions read.
std::vector<Option> with_problem_options(std::vector<Option> first);
// A problem with its threads and seed.
Problem read_problem_options(const Arguments& arguments, Task task);
// Of one --param.
std::pair<std::string, std::string> key_and_value(const std::string& pair);
Parameters read_parameters(const Arguments& arguments, const Solver& solver);

// `first`, and then the options that the next function reads.
std::vector<Option> with_instance_options(std::vector<Option> first);

// Puts the board of --instance into `problem`. Returns whether there is one.
bool read_instance_options(const Arguments& arguments, Problem& problem);

// `first`, and then a flag for each setting.
std::vector<Option> with_setting_options(std::vector<Option> first);
// Changes the settings whose flags are given.
void read_setting_options(const Arguments& arguments, Settings& settings);

// `first`, and then the options that the next function reads.
std::vector<Option> with_convention_options(std::vector<Option> first);
ConventionChoice read_convention_options(const Arguments& arguments);

// `first`, and then --format and --details.
std::vector<Option> with_report_options(std::vector<Option> first);
// Those of --format, or else those that a config asks for.
std::vector<std::string> read_formats(const Arguments& arguments,
                                      const std::vector<Located>& configured);

}  // namespace qb
