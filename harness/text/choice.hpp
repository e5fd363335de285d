// Picks a name from a list, and helps with a misspelt one.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace qb {

// "did you mean 'x'?" when a known name is close to `name`, and else the list of known names.
std::string suggest(std::string_view name, const std::vector<std::string>& known);

// The index of `name` in `known`, compared canonically. `what` names the kind in the error.
std::size_t choose(std::string_view name, const std::vector<std::string>& known,
                   std::string_view what);

}  // namespace qb
