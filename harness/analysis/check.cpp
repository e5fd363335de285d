#include "analysis/check.hpp"

namespace qb {
namespace {

// A search takes at most about ten times as long as on the previous size, so a timeout after a very
// quick answer means a hang. The time to find one solution varies more on large boards.
bool is_within_reach(const Result& result, const Result* previous) {
  constexpr std::uint32_t kMaxSteadyFind = 13;
  const Problem& problem = result.planned->problem;
  return problem.n <= kMaxEasyN || !result.planned->instance.empty() ||
         ((problem.task != Task::kFind || problem.n <= kMaxSteadyFind) && previous != nullptr &&
          previous->seconds() * 100 < result.limits().timeout);
}

}  // namespace

CheckVerdict::CheckVerdict(std::span<const Result> results, bool sizes_are_given) {
  const Result* latest = nullptr;  // that passed
  for (const Result& result : results) {
    const Status status = result.outcome->status;
    const bool is_empty_board = result.planned->instance.empty();
    if (is_error(status) || status == Status::kUnreadable ||
        (is_limit(status) && (sizes_are_given || is_within_reach(result, latest)))) {
      if (counterexample == nullptr) counterexample = &result;
      if (is_empty_board) failed.push_back(result.planned->problem.n);
      continue;
    }
    if (result.is_solved()) {
      latest = &result;
      if (is_empty_board) passed.push_back(result.planned->problem.n);
      if (!is_empty_board) ++boards_passed;
    } else if (status == Status::kSkipped) {
      if (latest != nullptr && latest + 1 == &result) slow = latest;
    } else if (is_empty_board) {
      unchecked.push_back(&result);
    }
  }
}

}  // namespace qb
