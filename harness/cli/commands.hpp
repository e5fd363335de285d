#pragma once

#include "cli/command.hpp"

namespace qb {

Command run_command();
Command list_command();
Command count_command();
Command solve_command();
Command verify_command();
Command check_command();
Command new_command();
Command report_command();
Command compare_command();
Command merge_command();

}  // namespace qb
