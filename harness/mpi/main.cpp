#include "cli/parser.hpp"
#include "cli/program.hpp"
#include "cli/question.hpp"
#include "counting/total.hpp"
#include "mpi/roles.hpp"

namespace qb {
namespace {

// Only the first rank reads the arguments, so that an error or the help is printed once.
int run_first_rank(const World& world, const std::vector<std::string>& words) {
  bool others_have_orders = false;
  const auto count = [&](const Arguments& arguments) {
    auto [solver, problem] = read_question(arguments, Task::kCount, true);
    if (!arguments.has("--threads")) problem.threads = 0;
    const UnitCounter counter(solver, problem);
    Ledger ledger(counter, {}, arguments.text("--checkpoint"));
    others_have_orders = true;
    lead(world, {.solver = solver, .problem = problem}, counter, ledger);
    print(fmt::format("{}\n", checked_total(ledger.sums())));
    return kSuccess;
  };
  const std::vector<Option> options{
      {"N", "", "The size of the board; read from standard input if not given"},
      {"--checkpoint", "FILE", "Record each finished unit here, and continue from what it holds"},
      {"--threads", "COUNT", "Threads in each rank; by default its share of the machine's cores"},
      {"--param", "KEY=VALUE", "Set a parameter of the solver; may be repeated", true},
      {"--solver", "NAME", "A solver with work units; color-join by default"},
      {"--plugin", "FILE", "A shared library, at one path on every machine; may be repeated",
       true}};
  const int exit_code = exit_code_of([&] {
    return dispatch(
        {"qbench-mpi", "Counts N-Queens solutions over MPI ranks. Start it with mpirun.", options,
         count},
        {}, words);
  });
  if (!others_have_orders) dismiss(world);
  return exit_code;
}

}  // namespace
}  // namespace qb

int main(int argc, char** argv) {
  using namespace qb;
  return run_program(argc, argv, [](const std::vector<std::string>& words) {
    const World world;
    if (world.is_first()) return run_first_rank(world, words);
    follow(world);
    return kSuccess;
  });
}
