#pragma once

#include <string>

namespace qb {

// The line that matters in a message of many, such as a compiler's or a traceback.
std::string gist(const std::string& message);

}  // namespace qb
