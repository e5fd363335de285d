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

  bool is_graded() const {
    return student.not_graded.empty() && !score.results.empty() && score.unfinished == 0 &&
           score.unreadable == nullptr;
  }
  bool is_full() const { return is_graded() && score.passed == score.results.size(); }
  // Rounded down, so that 100 means all the points.
  int percent() const;
  // Null for a student without cases.
  const SolverRecord* program() const {
    return score.results.empty() ? nullptr : score.results.front()->solver;
  }
};

// One for each student. They point into the findings.
std::vector<Mark> marks_of(const Findings& findings, const Roster& roster);

}  // namespace qb
