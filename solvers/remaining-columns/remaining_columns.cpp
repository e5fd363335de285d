// Backtracking over a list of the unused columns, so that deep rows try only a few squares.
#include <qbench/backtracking.hpp>

#include <cstdint>
#include <numeric>
#include <vector>

namespace {

template <class Goal>
class RemainingColumns {
 public:
  RemainingColumns(std::uint32_t n, Goal& goal)
      : n_(n), goal_(goal), remaining_(n), rising_used_(2 * n), falling_used_(2 * n) {
    std::iota(remaining_.begin(), remaining_.end(), 0U);
  }

  bool run(std::uint32_t row = 0) {
    if (row == n_) return goal_.solved();
    // An index and not an iterator, because erase and insert invalidate iterators.
    for (std::uint32_t index = 0; index < n_ - row; ++index) {
      const std::uint32_t column = remaining_[index];
      const std::uint32_t rising = row + column;
      const std::uint32_t falling = n_ + row - column;
      if (rising_used_[rising] || falling_used_[falling]) continue;
      goal_.placed(row, column);
      rising_used_[rising] = falling_used_[falling] = 1;
      remaining_.erase(remaining_.begin() + index);
      if (run(row + 1)) return true;
      remaining_.insert(remaining_.begin() + index, column);
      rising_used_[rising] = falling_used_[falling] = 0;
    }
    return false;
  }

 private:
  std::uint32_t n_;
  Goal& goal_;
  std::vector<std::uint32_t> remaining_;
  std::vector<int> rising_used_, falling_used_;
};

}  // namespace

QBENCH_PLUGIN(qbench::backtracker<RemainingColumns>(
    "remaining-columns", "Diagonal flags, and a vector of unused columns with erase and insert",
    4096))
