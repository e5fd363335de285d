#include "grade/marks.hpp"

#include <algorithm>

namespace qb {
namespace {

void add_points(Mark& mark) {
  for (const Result* result : mark.score.results) {
    if (mark.groups.empty() || mark.groups.back().benchmark != result->benchmark)
      mark.groups.push_back({result->benchmark});
    mark.groups.back().results.push_back(result);
    if (result->has_passed()) ++mark.groups.back().passed;
  }
  for (GroupMark& group : mark.groups) {
    const std::optional<double>& points = group.benchmark->points;
    group.points_each = points.value_or(100) /
                        static_cast<double>((points ? group.results : mark.score.results).size());
    mark.earned += group.earned();
    mark.possible += group.possible();
  }
}

}  // namespace

int Mark::percent() const {
  constexpr double kRoundingError = 1e-9;
  return possible > 0
             ? static_cast<int>(std::clamp(100 * earned / possible + kRoundingError, 0.0, 100.0))
             : 0;
}

std::vector<Mark> marks_of(const Findings& findings, const Roster& roster) {
  std::map<std::string, const Score*> scores;
  for (const Score& score : findings.scores) scores[score.label] = &score;
  std::vector<Mark> marks;
  for (const Student& student : roster) {
    Mark& mark = marks.emplace_back(Mark{student});
    if (!student.not_graded.empty() || !scores.contains(student.name)) continue;
    mark.score = *scores.at(student.name);
    mark.first_failure = first_failure_in(mark.score.results);
    add_points(mark);
  }
  return marks;
}

}  // namespace qb
