#include "analysis/score.hpp"

#include <algorithm>

namespace qb {
namespace {

void count_cases(Score& score) {
  std::vector<const Result*> counted;
  for (const Result* result : score.results) {
    if (result->is_left_out()) {
      ++score.left_out[result->outcome->status];
      continue;
    }
    counted.push_back(result);
    if (result->outcome == nullptr) ++score.unfinished;
    if (result->has_passed()) ++score.passed;
    if (result->has(Status::kUnreadable) && score.unreadable == nullptr) score.unreadable = result;
  }
  score.cases = counted.size();
  score.first_failure = first_failure_in(counted);
}

}  // namespace

const Result* first_failure_in(std::span<const Result* const> results) {
  const Result* first = nullptr;
  for (const Result* result : results) {
    if (result->outcome == nullptr || result->has_passed()) continue;
    if (!result->is_left_out() && !result->timing) return result;
    if (first == nullptr) first = result;
  }
  return first;
}

std::vector<Score> scores_of(const std::vector<Result>& results) {
  std::vector<Score> scores;
  std::map<std::string, std::size_t> positions;
  for (const Result& result : results) {
    const auto [position, is_new] = positions.try_emplace(result.planned->label, scores.size());
    if (is_new) scores.push_back({result.planned->label});
    scores[position->second].results.push_back(&result);
  }
  std::ranges::for_each(scores, count_cases);
  return scores;
}

}  // namespace qb
