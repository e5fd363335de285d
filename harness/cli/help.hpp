// Describes the commands to people, in a terminal or as a man page.
#pragma once

#include "cli/command.hpp"

namespace qb {

// `call` is how the command is started, such as "qbench run".
std::string help_for(const Command& command, const std::string& call,
                     std::span<const Command> subcommands = {});
std::string man_page_for(const Command& command, const std::string& call,
                         std::span<const Command> subcommands = {});

}  // namespace qb
