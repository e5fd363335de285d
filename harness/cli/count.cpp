#include "cli/ask.hpp"
#include "cli/commands.hpp"
#include "io/files.hpp"

namespace qb {
namespace {

int count(const Arguments& arguments) {
  return ask(read_question(arguments, Task::kCount),
             [](const Answer& answer) { print(fmt::format("{}\n", answer.count)); });
}

}  // namespace

Command count_command() {
  return {"count", "Print the number of solutions", question_options({}), count};
}

}  // namespace qb
