// Counts the ways to complete a border, with the masks of the plain bitmask search.
//
// That search spends most of its time on mispredicted branches. This one advances a batch of
// partial boards by one queen each, and keeps or drops a board by moving an index, not by a branch.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "borders.hpp"

namespace bitmask_symmetric {

class Completions {
 public:
  explicit Completions(int n);

  std::uint64_t count(const Border& border);

 private:
  static constexpr std::size_t kBatch = 128;

  struct Partial {
    std::uint32_t columns, rising, falling;
    std::uint32_t untried;  // the free squares of its next row
  };

  // A row that the border leaves open, with the partial boards that wait to fill it.
  struct OpenRow {
    int row;
    std::uint32_t allowed;  // the squares that no border queen attacks
    std::size_t waiting;
    std::array<Partial, 2 * kBatch> boards;
  };

  void open_rows(const Border& border);
  void advance(std::size_t level);
  void drain(std::size_t level, std::size_t down_to);

  int n_;
  std::vector<OpenRow> rows_;
  std::size_t open_ = 0;
  std::uint64_t solutions_ = 0;
};

}  // namespace bitmask_symmetric
