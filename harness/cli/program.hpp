#pragma once

#include <functional>
#include <string>
#include <vector>

namespace qb {

// Runs `body`, and turns what it throws into a message and an exit code.
int exit_code_of(const std::function<int()>& body);

// Prepares the process, and runs `body` with the words after the program's name, unless the process
// was started as a worker.
int run_program(int argc, char** argv,
                const std::function<int(const std::vector<std::string>&)>& body);

}  // namespace qb
