#pragma once

#include <functional>

namespace qb {

// Prepares the process, runs `body`, and turns what it throws into a message and an exit code.
int run_program(const std::function<int()>& body);

}  // namespace qb
