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
    Completions completions(n);
    while (const auto job = queue.next()) {
      total += borders[*job].images * completions.count(borders[*job]);
      problem.report_progress(static_cast<double>(*job) / static_cast<double>(borders.size()));
    }
  });
  return total;
}

}  // namespace
}  // namespace bitmask_symmetric

QBENCH_PLUGIN({
    .name = "bitmask-symmetric",
    .description = "Bitmask with the board's eight symmetries, on threads",
    .count = bitmask_symmetric::count,
    .max_n = 28,
    .threaded = true,
})
