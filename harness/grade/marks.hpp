// What each student earned. Every mark comes from here.
#pragma once

#include "analysis/findings.hpp"
#include "grade/roster.hpp"

namespace qb {

// The part of a mark that one benchmark gives.
struct GroupMark {
  const Benchmark* benchmark = nullptr;
  std::vector<const Result*> results = {};
  double points_each = 0;
  std::size_t passed = 0;

  double earned() const { return points_each * static_cast<double>(passed); }
  double possible() const { return points_each * static_cast<double>(results.size()); }
};

// Every case counts, also one that was skipped or is unsupported.
struct Mark {
  Student student;
  Score score = {};
  const Result* first_failure = nullptr;
  // Where the benchmarks have no points, all cases share 100 equally.
  std::vector<GroupMark> groups = {};
  double earned = 0;
  double possible = 0;
  bool was_confined = false;          // to its folder, and with no network
  bool differs_only_in_case = false;  // from a classmate's name

  // By qbench, which the teacher may overrule.
  bool is_graded() const {
    return student.not_graded.empty() && !score.results.empty() && score.unfinished == 0 &&
           score.unreadable == nullptr;
  }
  bool has_points() const { return is_graded() || student.points; }
  double points() const { return student.points.value_or(earned); }
  bool is_right_everywhere() const { return is_graded() && score.passed == score.results.size(); }
  bool is_full() const { return student.points ? percent() == 100 : is_right_everywhere(); }
  // Rounded down, so that 100 means all the points.
  int percent() const;
  // Null for a student without cases.
  const SolverRecord* program() const {
    return score.results.empty() ? nullptr : score.results.front()->solver;
  }
};

// The mark that the groups which are not hidden would give.
Mark without_hidden_groups(const Mark& mark);

// One for each student. They point into the findings.
std::vector<Mark> marks_of(const Findings& findings, const Roster& roster);

}  // namespace qb
