// What a shell or an editor can offer while a command line or a config is typed.
#pragma once

#include "cli/command.hpp"

namespace qb {

Suggestions suggestions(std::span<const Command> commands);

std::string bash_completion(std::span<const Command> commands, const Suggestions& words);
std::string zsh_completion(std::span<const Command> commands, const Suggestions& words);

}  // namespace qb
