// What the reports open with.

#include <fmt/format.h>

#include <map>
#include <set>

#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

bool was_judged(const Result& result) {
  return result.has(Status::kOk) || result.has_error() || result.contradicted_by != nullptr;
}

// "counting at N = 1 to 18", "finding at 18 sizes from N = 1 to 99,999" or "counting on 9 boards"
std::string scope_of(Task task, const std::set<std::uint64_t>& sizes, std::size_t instances) {
  std::vector<std::string> parts;
  if (!sizes.empty()) {
    const std::string first = grouped(*sizes.begin());
    const std::string last = grouped(*sizes.rbegin());
    parts.push_back(sizes.size() == 1 ? "at N = " + first
                    : *sizes.rbegin() - *sizes.begin() < sizes.size()
                        ? fmt::format("at N = {} to {}", first, last)
                        : fmt::format("at {} sizes from N = {} to {}", sizes.size(), first, last));
  }
  if (instances > 0) parts.push_back("on " + plural(instances, "board"));
  return std::array{"counting ", "finding ", "listing "}.at(static_cast<std::size_t>(task)) +
         join(parts, " and ");
}

std::string scope_of(const Findings& findings) {
  std::map<Task, std::pair<std::set<std::uint64_t>, std::set<std::string>>> boards;
  std::set<std::string> solvers;
  std::size_t cases = 0;
  for (const Result& result : findings.results) {
    if (!was_judged(result)) continue;
    const Case& each = *result.planned;
    auto& [sizes, instances] = boards[each.problem.task];
    if (each.instance.empty()) {
      sizes.insert(each.problem.n);
    } else {
      instances.insert(describe_board(each));
    }
    solvers.insert(each.solver);
    ++cases;
  }
  if (cases == 0) return "";
  return fmt::format("qbench checked {} of {}, {}", plural(cases, "case"),
                     plural(solvers.size(), "solver"),
                     list_of(names_in(boards, [](const auto& each) {
                       return scope_of(each.first, each.second.first, each.second.second.size());
                     })));
}

}  // namespace

Lead what_was_checked(const Findings& findings) {
  std::map<Status, std::size_t> unjudged;
  std::size_t others = 0;
  for (const Result& result : findings.results) {
    if (result.outcome == nullptr || was_judged(result) || result.is_left_out()) continue;
    ++unjudged[result.outcome->status];
    ++others;
  }
  std::set<std::string> failed;
  for (const Result* each : findings.failures) failed.insert(each->planned->label);
  const std::string scope = scope_of(findings);
  std::vector<std::string> clauses{scope.empty() ? "No answer could be checked" : scope};
  const bool has_doubts =
      unjudged.contains(Status::kUnverified) || unjudged.contains(Status::kUnreadable);
  if (others > 0)
    clauses.push_back(
        fmt::format("{} {} ({})", plural(others, scope.empty() ? "case" : "more case"),
                    has_doubts ? "could not be checked" : "gave no answer", tally(unjudged)));
  if (!failed.empty()) {
    if (scope.empty()) clauses.erase(clauses.begin());
    clauses.insert(clauses.begin(),
                   fmt::format("{} failed {}", list_of({failed.begin(), failed.end()}),
                               plural(findings.failures.size(), "case")));
  } else if (!scope.empty()) {
    clauses.front().insert(0,
                           has_doubts ? "No answer was found wrong: " : "Every answer was right: ");
  }
  return {join(clauses, "; ") + ".", !failed.empty()};
}

}  // namespace qb
