// Backtracking on a full board: each queen marks the squares that it attacks in the rows below.
//
// A square holds a count and not a flag. With a flag, lifting one queen would clear a square that
// another queen still attacks.
#include <qbench/backtracking.hpp>

#include <cstdint>
#include <vector>

namespace {

template <class Goal>
class Visited2d {
 public:
  Visited2d(std::uint32_t n, Goal& goal) : n_(n), goal_(goal), attackers_(n, std::vector<int>(n)) {}

  bool run(std::uint32_t row = 0) {
    if (row == n_) return goal_.solved();
    for (std::uint32_t column = 0; column < n_; ++column) {
      if (attackers_[row][column] > 0) continue;
      goal_.placed(row, column);
      mark(row, column, +1);
      if (run(row + 1)) return true;
      mark(row, column, -1);
    }
    return false;
  }

 private:
  void mark(std::uint32_t row, std::uint32_t column, int change) {
    for (std::uint32_t step = 1; row + step < n_; ++step) {
      std::vector<int>& squares = attackers_[row + step];
      squares[column] += change;
      if (step <= column) squares[column - step] += change;
      if (column + step < n_) squares[column + step] += change;
    }
  }

  std::uint32_t n_;
  Goal& goal_;
  std::vector<std::vector<int>> attackers_;
};

}  // namespace

QBENCH_PLUGIN(qbench::backtracker<Visited2d>(
    "visited-2d", "An N x N board on which each queen marks the squares it attacks", 4096))
