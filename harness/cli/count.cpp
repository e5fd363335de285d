#include "cli/ask.hpp"
#include "cli/commands.hpp"
#include "counting/unique.hpp"
#include "io/files.hpp"

namespace qb {
namespace {

int count(const Arguments& arguments) {
  const Question question = read_question(arguments, Task::kCount);
  const Problem& problem = question.problem;
if (arguments.has("--unique") && problem.constraints) throw UserError("--unique needs the symmetries of an empty board; leave out --instance");
  return ask(question, [&](const Answer& answer) {
    print(fmt::format("{}\n", arguments.has("--unique")
                                  ? unique_solutions(problem.n, answer.count, problem.threads)
                                  : answer.count));
  });
}

}  // namespace

Command count_command() {
  return {"count", "Print the number of solutions",
          question_options({{"--unique", "", "Count solutions up to rotation and reflection"}}),
          count};
}

}  // namespace qb
