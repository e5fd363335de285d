// Backtracking with three bit masks: the free columns, and the squares of this row that are
// attacked along each kind of diagonal. One row down, the diagonal masks shift by one place.
//
// This is the yardstick for every speed figure, so it stays plain: one thread and no symmetry.
#include <qbench/backtracking.hpp>

#include <bit>
#include <cstdint>

namespace {

using Mask = std::uint64_t;

template <class Goal>
class Bitmask {
 public:
  Bitmask(std::uint32_t n, Goal& goal) : n_(n), goal_(goal) {}

  bool run() { return place(goal_, 0, ~Mask{0} >> (64 - n_), 0, 0); }

 private:
  static bool place(Goal& goal, std::uint32_t row, Mask columns, Mask rising, Mask falling) {
    if (columns == 0) return goal.solved();
    for (Mask free = columns & ~(rising | falling); free != 0; free &= free - 1) {
      const Mask queen = free & -free;
      goal.placed(row, static_cast<std::uint32_t>(std::countr_zero(queen)));
      if (place(goal, row + 1, columns ^ queen, (rising | queen) >> 1, (falling | queen) << 1)) {
        return true;
      }
    }
    return false;
  }

  std::uint32_t n_;
  Goal& goal_;
};

}  // namespace

QBENCH_PLUGIN(qbench::backtracker<Bitmask>(
    "bitmask", "Three bit masks and the lowest set bit, on one thread with no symmetry", 64))
