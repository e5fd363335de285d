// What each solver passed. Every mark and every count of passed cases comes from here.
#pragma once

#include "analysis/results.hpp"

namespace qb {

// The part of a score that one benchmark gives.
struct GroupScore {
  const Benchmark* benchmark = nullptr;
  std::vector<const Result*> results = {};
  double points_each = 0;
  std::size_t passed = 0;

  double earned() const { return points_each * static_cast<double>(passed); }
  double possible() const { return points_each * static_cast<double>(results.size()); }
};

struct Score {
  std::string label;
  const Student* student = nullptr;  // null in a benchmark
  std::vector<const Result*> results = {};
  std::size_t cases = 0;  // those that count
  std::size_t passed = 0;
  std::size_t unfinished = 0;
  std::map<Status, std::size_t> left_out = {};
  const Result* first_failure = nullptr;
  const Result* unreadable = nullptr;  // the first
  // Of a student. Where the benchmarks have no points, all cases share 100 equally.
  std::vector<GroupScore> groups = {};
  double earned = 0;
  double possible = 0;

  bool is_graded() const {
    return student == nullptr ||
           (student->not_graded.empty() && cases > 0 && unfinished == 0 && unreadable == nullptr);
  }
  bool is_full() const { return is_graded() && passed == results.size(); }
  // Rounded down, so that 100 means all the points.
  int percent() const;
};

// One for each student of the roster, for whom every case counts. Without a roster there is one for
// each solver, and skipped and unsupported cases are left out.
std::vector<Score> scores_of(const std::vector<Result>& results,
                             std::span<const Student> roster = {});

}  // namespace qb
