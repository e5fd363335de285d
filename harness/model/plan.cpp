#include "model/plan.hpp"

#include <utility>

#include "util/error.hpp"
#include "util/format.hpp"

namespace qb {

void check_case_limit(std::size_t cases, const std::string& place) {
  if (cases <= kMaxCases) return;
  throw UserError("{}: this passes the limit of {} cases in a run; list fewer values or files",
                  place, grouped(kMaxCases));
}

std::vector<Group> groups_of(const Plan& plan) {
  const auto key_of = [&](std::size_t index) {
    const Case& each = plan.cases[index];
    return std::tie(each.benchmark, each.problem.n, each.instance, each.diagonals,
                    each.constraints_checksum);
  };
  std::vector<Group> groups;
  for (std::size_t index = 0; index < plan.cases.size(); ++index) {
    if (groups.empty() || key_of(index) != key_of(groups.back().first)) groups.push_back({index});
    groups.back().end = index + 1;
  }
  return groups;
}

std::string identity_of(const Plan& plan, const Case& each) {
  const std::string board = each.instance.empty()
                                ? std::to_string(each.problem.n)
                                : fmt::format("{} {}", each.diagonals.value_or(0), each.instance);
  return join({plan.benchmarks[each.benchmark].name, each.label, board,
               std::to_string(each.problem.threads), std::to_string(each.problem.seed)},
              std::string_view("\0", 1));
}

std::string describe_board(const Case& each) {
  if (each.instance.empty()) return fmt::format("N = {}", each.problem.n);
  return each.diagonals ? each.instance + ", " + plural(*each.diagonals, "diagonal")
                        : each.instance;
}

std::string describe(const Plan& plan, const Case& each) {
  return describe(plan.benchmarks[each.benchmark], each);
}

std::string describe(const Benchmark& benchmark, const Case& each) {
  std::string text = fmt::format("{}: {}, {}", benchmark.name, each.label, describe_board(each));
  if (each.problem.threads != 1) text += fmt::format(", {} threads", each.problem.threads);
  if (each.problem.seed != 1) text += fmt::format(", seed {}", each.problem.seed);
  return text;
}

void link_to_baseline(std::span<Case> cases, std::size_t first, const std::string& label) {
  std::map<std::uint32_t, std::map<std::uint64_t, std::size_t>> candidates;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    const Problem& problem = cases[index].problem;
    if (cases[index].label == label) candidates[problem.threads][problem.seed] = first + index;
  }
  const auto same_or_first = [](const auto& map, auto key) -> const auto& {
    return map.contains(key) ? map.at(key) : map.begin()->second;
  };
  for (Case& each : cases)
    each.baseline =
        same_or_first(same_or_first(candidates, each.problem.threads), each.problem.seed);
}

}  // namespace qb
