// The JSON Schema from which editors take completion and help for a config.
#pragma once

#include "cli/completion.hpp"
#include "config/keys.hpp"

namespace qb {

std::string config_schema(const Form& config, const Suggestions& words);

}  // namespace qb
