// A benchmark's results laid out for people: a row for each board, a column for each solver.
#pragma once

#include "analysis/growth.hpp"
#include "analysis/ranking.hpp"

namespace qb {

// One solver at one thread count, with the figures of its whole column.
struct Series {
  const Case* planned = nullptr;  // its first
  std::size_t number = 0;         // the same in every benchmark of the run
  const Result* error = nullptr;  // with one on any board, it has a place on none

  std::size_t solved = 0;
  std::size_t ranked = 0;
  std::size_t unverified = 0;
  double seconds = 0;                       // for the solved boards
  std::optional<Exclusion> exclusion = {};  // why that time means nothing

  const Result* largest = nullptr;  // the largest N with a ranked time
  const Result* next = nullptr;     // the case after that, if there is one
  std::optional<Growth> growth = {};

  // All its instances as one case, if each has a ranked time.
  std::optional<Result> total = {};
};

struct GridCell {
  const Result* pool = nullptr;
  std::optional<Relation> lead = {};    // its relation in the row's ranking, if it is a leader
  std::optional<double> seconds = {};   // as that ranking has them
  std::optional<TimeRatio> ratio = {};  // over the baseline's cell, if both are ranked

  bool is_solved() const { return pool->is_solved(); }
  // The pool, if it is ranked.
  const Result* ranked() const { return is_solved() && pool->is_ranked() ? pool : nullptr; }
};

struct GridRow {
  const Case* board = nullptr;
  std::vector<GridCell> cells = {};  // one for each series
  Ranking ranking = {};
};

struct Grid {
  const Benchmark* benchmark = nullptr;
  std::vector<Series> series;
  std::vector<GridRow> rows = {};

  // The ranking of the shared board, or of the instances' totals, and after it all other series.
  Ranking leaderboard = {};
  // The board of the leaderboard and the conclusion; null for instances.
  const GridRow* shared_row = nullptr;
  std::size_t contenders = 0;  // the series without an error
  // The risk that each comparison may take, so that all of this grid's together keep to the
  // default.
  double alpha = kDefaultAlpha;

  bool has_instances() const { return !rows.front().board->instance.empty(); }
};

// One for each benchmark that times anything. They point into `pools`.
std::vector<Grid> grids_of(const Plan& plan, const std::vector<Result>& pools);

struct ThreadGain {
  const Result* narrow;  // the solver's case with the fewest threads
  const Result* wide;
  TimeRatio speed_up;
};

// By solver, and then by thread count.
std::vector<ThreadGain> thread_gains_in(const GridRow& row, double alpha);

// The leaders of the leaderboard. Failing that, those who solved most instances.
Ranking winners_of(const Grid& grid);

}  // namespace qb
