// Backtracking with one column for each row. A new queen is compared with every earlier one.
#include <qbench/backtracking.hpp>

#include <cstdint>
#include <cstdlib>
#include <vector>

namespace {

template <class Goal>
class ColumnArray {
 public:
  ColumnArray(std::uint32_t n, Goal& goal) : n_(n), goal_(goal), columns_(n) {}

  bool run(std::uint32_t row = 0) {
    if (row == n_) return goal_.solved();
    for (std::uint32_t column = 0; column < n_; ++column) {
      columns_[row] = static_cast<int>(column);
      if (!possible(row)) continue;
      goal_.placed(row, column);
      if (run(row + 1)) return true;
    }
    return false;
  }

 private:
  bool possible(std::uint32_t row) const {
    for (std::uint32_t earlier = 0; earlier < row; ++earlier) {
      const int row_difference = static_cast<int>(row - earlier);
      const int column_difference = std::abs(columns_[row] - columns_[earlier]);
      if (column_difference == 0 || column_difference == row_difference) return false;
    }
    return true;
  }

  std::uint32_t n_;
  Goal& goal_;
  std::vector<int> columns_;
};

}  // namespace

QBENCH_PLUGIN(qbench::backtracker<ColumnArray>(
    "column-array", "One column per row, and possible(row) compares with every earlier row", 4096))
