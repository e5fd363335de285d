#include "cli/command.hpp"
#include "cli/grade.hpp"

int main(int argc, char** argv) {
  using namespace qb;
  return run_program(argc, argv, [](const std::vector<std::string>& words) {
    const Command program{"qbench",
                          "Check and benchmark N-Queens solvers",
                          {},
                          {},
                          "qbench my.yaml   # short for: qbench run my.yaml"};
    std::vector<Command> commands;
    std::string purpose;
    const auto add = [&](Command command, const char* example) {
      command.example = example;
      command.purpose = purpose;
      commands.push_back(std::move(command));
    };
    purpose = "Benchmark solvers";
    add(run_command(), "qbench full");
    add(new_command(), "qbench new mine");
    add(report_command(publish_with_any_marks), "qbench report RUN --out post --solver 'bitmask*'");
    add(list_command(), "qbench list");
    purpose = "Test and compare programs";
    add(check_command(print_marks), "qbench check queens.py");
    add(race_command(), "qbench race queens.cpp bitmask");
    add(compare_command(), "qbench compare OLD NEW");
    add(grade_command(), "qbench grade submissions --out marks");
    purpose = "Get answers";
    add(count_command(), "qbench count 18");
    add(solve_command(), "qbench solve 8 --board");
    add(verify_command(), "qbench solve 8 | qbench verify");
    add(merge_command(), "qbench merge n25-*.txt");
    purpose = "Set up a shell or an editor";
    add(generate_command(program, commands, config_with_grading_keys()),
        "source <(qbench generate bash)");
    return dispatch(program, commands, words);
  });
}
