// What a shell or an editor can offer while a command line or a config is typed.
#pragma once

#include "cli/command.hpp"

namespace qb {

// Words for a value, by its name in the help, such as TASK.
using Suggestions = std::map<std::string, std::vector<std::string>>;

Suggestions suggestions();

std::string bash_completion(std::span<const Command> commands, const Suggestions& words);
std::string zsh_completion(std::span<const Command> commands, const Suggestions& words);

}  // namespace qb
