#include "model/problem.hpp"

#include <span>

#include "text/choice.hpp"
#include "text/words.hpp"

namespace qb {

std::string name_of(Task task) { return task == Task::kCount ? "count" : "find"; }

Task parse_task(std::string_view text) {
  return static_cast<Task>(choose(text, {"count", "find"}, "task"));
}

std::uint32_t largest_n(Task task) { return task == Task::kCount ? kLargestCountN : kLargestN; }

std::string describe(const Parameters& parameters) {
  std::vector<std::string> pairs;
  for (const auto& [name, value] : parameters) pairs.push_back(join({name, value}, "="));
  return join(pairs, " ");
}

std::string placed_queens_text(const Problem& problem) {
  std::string text = std::to_string(problem.n) + "\n";
  std::span<const Square> queens;
  if (problem.constraints) queens = problem.constraints->queens;
  for (std::uint32_t row = 0; row < problem.n; ++row) {
    const bool placed = !queens.empty() && queens.front().row == row;
    text += placed ? std::to_string(queens.front().column + 1) : "0";
    text += row + 1 < problem.n ? ' ' : '\n';
    if (placed) queens = queens.subspan(1);
  }
  return text;
}

}  // namespace qb
