// Turns the flags of `qbench run` into a config, or into changes to one.
#pragma once

#include "cli/command.hpp"
#include "config/config.hpp"
#include "config/planner.hpp"

namespace qb {

struct RunRequest {
  Config config;
  Selection selection;
};

RunRequest read_run_request(const Arguments& arguments);

}  // namespace qb
