#include "cli/command.hpp"
#include "cli/grade.hpp"

int main(int argc, char** argv) {
  using namespace qb;
  return run_program(argc, argv, [](const std::vector<std::string>& words) {
    return dispatch(
        {"qbench",
         "Checks and benchmarks N-Queens solvers. `qbench CONFIG` means `qbench run CONFIG`.",
         {},
         {}},
        {run_command(), list_command(), count_command(), solve_command(), verify_command(),
         check_command(print_marks), new_command(), report_command(publish_with_any_marks),
         compare_command(), merge_command(), race_command(), grade_command()},
        words);
  });
}
