// The bitmask search with all eight symmetries of the board, on threads.
//
// Every solution has one queen on each edge, and a rotation or reflection maps such a border to
// another with equally many completions. So only one border of each class is searched, and its
// count is multiplied by the size of the class. The borders are also the jobs that threads share.
#include <qbench/parallel.hpp>
#include <qbench/solver.hpp>

#include <atomic>

#include "borders.hpp"
#include "completions.hpp"

namespace bitmask_symmetric {
namespace {

// Below this size, starting a thread takes longer than the search.
constexpr int kLeastThreadedN = 11;

std::uint64_t count(const qbench::Problem& problem) {
  const int n = static_cast<int>(problem.n());
  const std::vector<Border> borders = distinct_borders(n);
  const std::size_t threads = n < kLeastThreadedN ? 1 : problem.threads();
  std::atomic<std::uint64_t> total = 0;
  qbench::share_jobs(borders.size(), threads, [&](qbench::JobQueue& queue) {
    Completions<NoPath> completions(n);
    while (const auto job = queue.next()) {
      std::uint64_t found = 0;
      completions.search(borders[*job], [&](auto boards) { found += boards.size(); });
      total += found * borders[*job].images;
      problem.report_progress(static_cast<double>(*job) / static_cast<double>(borders.size()));
    }
  });
  return total;
}

// On one thread, so that the order is always the same.
template <class Memory>
void enumerate_with(const qbench::Problem& problem) {
  const int n = static_cast<int>(problem.n());
  Completions<Memory> completions(n);
  std::vector<std::uint32_t> columns(problem.n());
  std::vector<std::uint32_t> rows(problem.n());
  std::vector<std::uint32_t> image(problem.n());
  for (const Border& border : distinct_borders(n)) {
    const std::vector<Symmetry> symmetries = symmetries_for(border, n);
    for (const Square queen : border.queens)
      columns[static_cast<std::size_t>(queen.row)] = static_cast<std::uint32_t>(queen.column);
    completions.search(border, [&](auto boards) {
      for (const auto& board : boards) {
        completions.write(board, columns);
        for (std::uint32_t row = 0; const std::uint32_t column : columns) rows[column] = row++;
        for (const Symmetry symmetry : symmetries) {
          symmetry.apply(columns, rows, image);
          problem.visit(image);
        }
      }
    });
  }
}

void enumerate(const qbench::Problem& problem) {
  // A border has at least three queens, and a path leaves out the last one.
  if (problem.n() <= Path<std::uint64_t>::kMostQueens + 4)
    enumerate_with<Path<std::uint64_t>>(problem);
  else
    enumerate_with<Path<__uint128_t>>(problem);
}

}  // namespace
}  // namespace bitmask_symmetric

QBENCH_PLUGIN({
    .name = "bitmask-symmetric",
    .description = "Bitmask with the board's eight symmetries, on threads",
    .count = bitmask_symmetric::count,
    .max_n = 28,
    .threaded = true,
    .enumerate = bitmask_symmetric::enumerate,
})
