#include "analysis/score.hpp"

namespace qb {
namespace {

void add_result(Score& score, const Result& result) {
  score.results.push_back(&result);
  if (score.student == nullptr && result.is_left_out()) {
    ++score.left_out[result.outcome->status];
    return;
  }
  ++score.cases;
  if (result.has(Status::kUnreadable) && score.unreadable == nullptr) score.unreadable = &result;
  // A case that went wrong says more than an earlier one that was not tried or not checked.
  const auto went_wrong = [](const Result& each) { return !each.is_left_out() && !each.timing; };
  if (result.outcome == nullptr) {
    ++score.unfinished;
  } else if (result.has_passed()) {
    ++score.passed;
  } else if (score.first_failure == nullptr ||
             (went_wrong(result) && !went_wrong(*score.first_failure))) {
    score.first_failure = &result;
  }
}

void add_points(Score& score) {
  for (const Result* result : score.results) {
    if (score.groups.empty() || score.groups.back().benchmark != result->benchmark)
      score.groups.push_back({result->benchmark});
    score.groups.back().results.push_back(result);
    if (result->has_passed()) ++score.groups.back().passed;
  }
  for (GroupScore& group : score.groups) {
    const std::optional<double>& points = group.benchmark->points;
    group.points_each =
        points.value_or(100) / static_cast<double>((points ? group.results : score.results).size());
    score.earned += group.earned();
    score.possible += group.possible();
  }
}

}  // namespace

int Score::percent() const {
  constexpr double kRoundingError = 1e-9;
  return possible > 0
             ? static_cast<int>(std::clamp(100 * earned / possible + kRoundingError, 0.0, 100.0))
             : 0;
}

std::vector<Score> scores_of(const std::vector<Result>& results, std::span<const Student> roster) {
  std::vector<Score> scores;
  std::map<std::string, std::size_t> positions;
  for (const Student& student : roster) {
    if (student.not_graded.empty()) positions.try_emplace(student.name, scores.size());
    scores.push_back({student.name, &student});
  }
  for (const Result& result : results) {
    const std::string& label = result.planned->label;
    if (roster.empty() && positions.try_emplace(label, scores.size()).second)
      scores.push_back({label});
    if (positions.contains(label)) add_result(scores[positions[label]], result);
  }
  for (Score& score : scores) {
    if (score.student != nullptr) add_points(score);
  }
  return scores;
}

}  // namespace qb
