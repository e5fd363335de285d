#include "model/problem.hpp"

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

}  // namespace qb
