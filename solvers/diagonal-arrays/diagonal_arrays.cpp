// Backtracking with a flag for each line, which makes the test of a square constant in time.
// The squares of a rising diagonal share row + column, and those of a falling one row - column.
#include <qbench/backtracking.hpp>

#include <cstdint>
#include <vector>

namespace {

template <class Goal>
class DiagonalArrays {
 public:
  DiagonalArrays(std::uint32_t n, Goal& goal)
      : n_(n), goal_(goal), column_used_(n), rising_used_(2 * n), falling_used_(2 * n) {}

  bool run(std::uint32_t row = 0) {
    if (row == n_) return goal_.solved();
    for (std::uint32_t column = 0; column < n_; ++column) {
      const std::uint32_t rising = row + column;
      const std::uint32_t falling = n_ + row - column;
      if (column_used_[column] || rising_used_[rising] || falling_used_[falling]) continue;
      goal_.placed(row, column);
      column_used_[column] = rising_used_[rising] = falling_used_[falling] = 1;
      if (run(row + 1)) return true;
      column_used_[column] = rising_used_[rising] = falling_used_[falling] = 0;
    }
    return false;
  }

 private:
  std::uint32_t n_;
  Goal& goal_;
  // Not vector<bool>, whose packed bits cost a shift and a mask on every access.
  std::vector<int> column_used_, rising_used_, falling_used_;
};

}  // namespace

QBENCH_PLUGIN(qbench::backtracker<DiagonalArrays>(
    "diagonal-arrays", "Flags for columns, for row + column and for row - column", 4096))
