#pragma once

#include <string>
#include <vector>

#include "cli/command.hpp"

namespace qb {

// Runs `command` with the words after the program's name, and returns the exit code. With
// `subcommands`, `command` only gives the program its name and summary.
int dispatch(const Command& command, const std::vector<Command>& subcommands,
             std::vector<std::string> words);

}  // namespace qb
