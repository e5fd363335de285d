// Local search, after Sosic and Gu ("Efficient Local Search with Conflict Minimization", 1994).
//
// The queens always form a permutation, so only diagonals can conflict. A greedy start leaves a few
// dozen conflicts on a board of any size, and swapping the columns of two rows repairs them. It
// cannot prove that there is no solution.

#include <qbench/open_board.hpp>

#include <algorithm>
#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace {

class MinConflicts {
 public:
  MinConflicts(const qbench::OpenBoard& board, std::uint64_t seed)
      : board_(board),
        rows_(board.rows()),
        columns_(board.columns()),
        size_(rows_.size()),
        random_(seed) {}

  bool attempt() {
    on_sum_.assign(board_.diagonals(), 0);
    on_difference_.assign(board_.diagonals(), 0);
    for (std::size_t queen = 0; queen < size_; ++queen) place_greedily(queen);
    const std::size_t patience = 30 * std::min<std::size_t>(size_, 1000);
    for (std::size_t in_vain = 0; !suspects_.empty() && in_vain < patience;) {
      std::size_t& suspect = suspects_[pick(suspects_.size())];
      if (is_attacked(suspect)) {
        in_vain = try_swap(suspect, pick(size_)) ? 0 : in_vain + 1;
      } else {
        suspect = suspects_.back();
        suspects_.pop_back();
      }
    }
    return std::exchange(suspects_, {}).empty();
  }

  std::uint64_t swaps_tried() const { return swaps_tried_; }

  void write(qbench::Columns columns) const {
    for (std::size_t queen = 0; queen < size_; ++queen) columns[rows_[queen]] = columns_[queen];
  }

 private:
  static constexpr int kGreedyTries = 128;

  // Unlike std::uniform_int_distribution, the same with every standard library.
  std::size_t pick(std::size_t choices) { return (random_() >> 32) * choices >> 32; }

  std::uint8_t& on_sum(std::size_t queen) { return on_sum_[rows_[queen] + columns_[queen]]; }
  std::uint8_t& on_difference(std::size_t queen) {
    return on_difference_[board_.difference(rows_[queen], columns_[queen])];
  }

  // For a queen that is lifted. A forbidden square is one conflict.
  int conflicts(std::size_t queen) {
    return on_sum(queen) + on_difference(queen) +
           (board_.is_free(rows_[queen], columns_[queen]) ? 0 : 1);
  }

  int put(std::size_t queen) {
    const int added = conflicts(queen);
    ++on_sum(queen);
    ++on_difference(queen);
    return added;
  }

  int lift(std::size_t queen) {
    --on_sum(queen);
    --on_difference(queen);
    return conflicts(queen);
  }

  bool is_attacked(std::size_t queen) { return conflicts(queen) > 2; }  // it counts itself twice

  void place_greedily(std::size_t queen) {
    for (int tries = 0; tries < kGreedyTries; ++tries) {
      std::swap(columns_[queen], columns_[queen + pick(size_ - queen)]);
      if (conflicts(queen) == 0) break;
    }
    if (put(queen) > 0) suspects_.push_back(queen);
  }

  int swap_columns(std::size_t queen, std::size_t other) {
    int change = -lift(queen);
    change -= lift(other);
    std::swap(columns_[queen], columns_[other]);
    change += put(queen);
    return change + put(other);
  }

  // Keeps a swap that is no worse, and returns whether it was better.
  bool try_swap(std::size_t queen, std::size_t other) {
    if (queen == other) return false;
    ++swaps_tried_;
    const int change = swap_columns(queen, other);
    if (change > 0) {
      swap_columns(queen, other);
    } else if (is_attacked(other) && std::ranges::count(suspects_, other) == 0) {
      suspects_.push_back(other);
    }
    return change < 0;
  }

  const qbench::OpenBoard& board_;
  const std::vector<std::uint32_t>& rows_;
  std::vector<std::uint32_t> columns_;
  std::size_t size_;
  std::mt19937_64 random_;
  std::uint64_t swaps_tried_ = 0;
  std::vector<std::uint8_t> on_sum_, on_difference_;
  std::vector<std::size_t> suspects_;  // at least one queen of every conflict
};

bool find(const qbench::Problem& problem, qbench::Columns columns) {
  if (problem.integer("restarts") < 0)
    throw qbench::Unsupported("restarts is negative; write 0 or more");
  const qbench::OpenBoard board(problem, problem.n());
  if (!board.possible()) return false;
  MinConflicts search(board, problem.seed());
  std::int64_t restarts = 0;
  for (; !search.attempt(); ++restarts) {
    if (restarts >= problem.integer("restarts"))
      throw qbench::GaveUp("no solution after " + std::to_string(restarts) + " restarts");
  }
  problem.report_counter("restarts", restarts);
  problem.report_counter("swaps tried", search.swaps_tried());
  qbench::write_placed_queens(problem, columns);
  search.write(columns);
  return true;
}

}  // namespace

QBENCH_PLUGIN({
    .name = "min-conflicts",
    .description = "Seeded local search: a greedy start, then swaps that add no conflict",
    .find = find,
    .randomised = true,
    .parameters = {{"restarts", QBENCH_INTEGER, "100", "New starts before it gives up"}},
    .takes_queens = true,
    .takes_blocks = true,
    .takes_diagonals = true,
})
