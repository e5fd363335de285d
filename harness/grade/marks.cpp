#include "grade/marks.hpp"

#include <algorithm>

#include "util/strings.hpp"
#include "util/text.hpp"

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
             ? static_cast<int>(std::clamp(100 * points() / possible + kRoundingError, 0.0, 100.0))
             : 0;
}

Mark without_hidden_groups(const Mark& mark) {
  const auto is_hidden = [](const auto& each) {
    return each != nullptr && each->benchmark->is_hidden;
  };
  Mark shown = mark;
  shown.student.points.reset();
  std::erase_if(shown.groups, [&](const GroupMark& each) { return is_hidden(&each); });
  std::erase_if(shown.score.results, is_hidden);
  if (is_hidden(shown.score.unreadable)) shown.score.unreadable = nullptr;
  shown.first_failure = first_failure_in(shown.score.results);
  shown.score.passed = 0;
  shown.earned = shown.possible = 0;
  for (const GroupMark& group : shown.groups) {
    shown.score.passed += group.passed;
    shown.earned += group.earned();
    shown.possible += group.possible();
  }
  return shown;
}

std::vector<Mark> marks_of(const Findings& findings, const Roster& roster) {
  std::map<std::string, const Score*> scores;
  for (const Score& score : findings.scores) scores[score.label] = &score;
  std::map<std::string, int> spellings;
  for (const Student& student : roster) ++spellings[case_folded(student.name)];
  const Plan& plan = findings.run.header.plan;
  std::vector<Mark> marks;
  for (const Student& student : roster) {
    Mark& mark = marks.emplace_back(Mark{student});
    mark.was_confined = plan.confinement >= Confinement::kWrites;
    mark.differs_only_in_case = spellings[case_folded(student.name)] > 1;
    if (!student.not_graded.empty() || !scores.contains(student.name)) {
      mark.possible = student.possible_points;
      continue;
    }
    mark.score = *scores.at(student.name);
    mark.first_failure = first_failure_in(mark.score.results);
    add_points(mark);
  }
  return marks;
}

}  // namespace qb
