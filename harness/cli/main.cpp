#include "cli/commands.hpp"
#include "cli/parser.hpp"
#include "cli/program.hpp"
#include "worker/protocol.hpp"
#include "worker/worker.hpp"

int main(int argc, char** argv) {
  using namespace qb;
  return run_program([&] {
    const std::vector<std::string> words(argv + 1, argv + argc);
    if (words.size() == 2 && words[0] == kWorkerArgument) {
      serve_one_job(std::stoi(words[1]));
      return kSuccess;
    }
    return dispatch(
        {"qbench",
         "Checks and benchmarks N-Queens solvers. `qbench CONFIG` means `qbench run CONFIG`.",
         {},
         {}},
        {run_command(), list_command(), count_command(), solve_command(), verify_command(),
         check_command(), new_command(), report_command(), compare_command()},
        words);
  });
}
