// Backtracking on bitboards that always branches on the row or column with the fewest free squares,
// so that it fails as early as it can.

#include <qbench/bits.hpp>

#include "geometry.hpp"

namespace fewest_options {
namespace {

using qbench::count_bits;

template <class Geometry, class Goal>
class Search {
 public:
  Search(const qbench::OpenBoard& board, Goal& goal)
      : board_(board), geometry_(board), goal_(goal) {}

  bool run() {
    std::vector<Row> rows;
    Mask columns = 0;
    for (std::size_t i = 0; i < board_.rows().size(); ++i) {
      columns |= Mask{1} << geometry_.column_bit(i);
      Row& row = rows.emplace_back(Row{0, geometry_.row_line(i)});
      for (std::size_t j = 0; j < board_.rows().size(); ++j) {
        if (board_.is_free(board_.rows()[i], board_.columns()[j]))
          row.free |= Mask{1} << geometry_.column_bit(j);
      }
    }
    return rows.empty() ? goal_.solved() : branch(rows, columns);
  }

 private:
  bool branch(std::span<const Row> rows, Mask columns) {
    std::size_t best = 0;
    int fewest = kMostRows + 1;
    std::array<Mask, 4> more_than{};  // the columns with more than 0, 1, 2 and 3 free squares
    for (std::size_t index = 0; index < rows.size(); ++index) {
      const Mask free = rows[index].free;
      more_than = {more_than[0] | free, more_than[1] | (more_than[0] & free),
                   more_than[2] | (more_than[1] & free), more_than[3] | (more_than[2] & free)};
      const int options = count_bits(free);
      best = options < fewest ? index : best;
      fewest = std::min(options, fewest);
    }
    for (int options = 1; options < std::min(fewest, 4); ++options) {
      const Mask scarce = columns & ~more_than[static_cast<std::size_t>(options)];
      if (scarce != 0) return fill_column(rows, columns, std::countr_zero(scarce));
    }
    for (Mask free = rows[best].free; free != 0; free &= free - 1) {
      if (place(rows, columns, best, std::countr_zero(free))) return true;
    }
    return false;
  }

  bool fill_column(std::span<const Row> rows, Mask columns, int bit) {
    for (std::size_t index = 0; index < rows.size(); ++index) {
      if ((rows[index].free >> bit & 1) != 0 && place(rows, columns, index, bit)) return true;
    }
    return false;
  }

  bool place(std::span<const Row> rows, Mask columns, std::size_t chosen, int bit) {
    const int line = rows[chosen].line;
    const qbench_square square = geometry_.square(line, bit);
    goal_.placed(square.row, square.column);
    if (rows.size() == 1) return goal_.solved();

    std::array<Row, kMostRows> storage;
    const std::span rest(storage.data(), rows.size() - 1);
    Mask reachable = 0;
    bool stuck = false;
    for (std::size_t index = 0; index < rest.size(); ++index) {
      const Row& row = rows[index + (index >= chosen ? 1 : 0)];
      rest[index] = {row.free & ~geometry_.attacked(line, bit, row.line), row.line};
      reachable |= rest[index].free;
      stuck |= rest[index].free == 0;
    }
    columns ^= Mask{1} << bit;
    return !stuck && reachable == columns && !geometry_.is_hopeless(rest, columns) &&
           branch(rest, columns);
  }

  const qbench::OpenBoard& board_;
  Geometry geometry_;
  Goal& goal_;
};

template <class Goal>
struct FewestOptions {
  FewestOptions(const qbench::OpenBoard& open, Goal& wanted) : board(open), goal(wanted) {}

  bool run() {
    return board.n() <= WholeBoard::kLargestN ? Search<WholeBoard, Goal>(board, goal).run()
                                              : Search<SqueezedBoard, Goal>(board, goal).run();
  }

  const qbench::OpenBoard& board;
  Goal& goal;
};

}  // namespace

}  // namespace fewest_options

QBENCH_PLUGIN(qbench::completer<fewest_options::FewestOptions, fewest_options::kMostRows>(
    "fewest-options", "Bitboards, branching on the line with the fewest free squares"))
