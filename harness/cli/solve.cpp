#include <utility>

#include "cli/question.hpp"
#include "queens/placement.hpp"

namespace qb {
namespace {

constexpr std::uint32_t kMaxDrawnBoard = 100;

std::string drawn(const Problem& problem, std::span<const std::uint32_t> columns) {
  std::string text;
  for (std::uint32_t row = 0; row < columns.size(); ++row) {
    for (std::uint32_t column = 0; column < columns.size(); ++column) {
      const char* const empty = is_forbidden(problem, {row, column}) ? "x " : ". ";
      text += column == columns[row] ? "Q " : empty;
    }
    text.back() = '\n';
  }
  return text;
}

void print_all(const Question& question, bool only_unique, bool draws) {
  std::function<std::string(std::span<const std::uint32_t>)> draw;
  if (draws) draw = [&](auto columns) { return drawn(question.problem, columns) + "\n"; };
  BoardWriter writer(question.problem, only_unique, print, draw);
  ask_for_all(question, writer);
}

int solve(const Arguments& arguments) {
  const bool lists = arguments.has("--all") || arguments.has("--unique");
  if (arguments.has("--unique") && arguments.has("--instance"))
    throw UserError("--instance does not go with --unique; leave one out");
  const Question question = read_question(arguments, lists ? Task::kEnumerate : Task::kFind);
  const bool draws = arguments.has("--board");
  if (draws && question.problem.n > kMaxDrawnBoard) {
    throw UserError("--board draws boards up to N = {}; leave it out to get the columns",
                    kMaxDrawnBoard);
  }
  if (lists) {
    print_all(question, arguments.has("--unique"), draws);
    return kSuccess;
  }
  ask(question, [&](const Answer& answer) {
    if (answer.kind == AnswerKind::kNoSolution) {
      print("-1\n");
    } else if (draws) {
      print(drawn(question.problem, answer.columns));
    } else {
      write_placement(answer.columns, print);
    }
  });
  return kSuccess;
}

}  // namespace

Command solve_command() {
  return {"solve", "Print the column of each row's queen, from 1, or -1 if there is no solution",
          question_options(
              {{"--board", "", "Draw the board instead"},
               {"--all", "", "Print every solution, one on each line"},
               {"--unique", "", "Print one solution for each class of rotations and reflections"}}),
          solve};
}

}  // namespace qb
