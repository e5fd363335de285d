#include "scheduling.hpp"

#include <qbench/parallel.hpp>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <numeric>

#include "unit_sum.hpp"

namespace color_join {
namespace {

// Below this size, starting a thread takes longer than its share of the work.
constexpr int kLeastThreadedN = 13;

}  // namespace

Wide sum_of_jobs(int n, const std::vector<double>& costs, std::size_t threads,
                 const Progress& progress,
                 const std::function<Wide(std::size_t, const Progress&)>& sum_of_job) {
  // The longest go first, so that the threads finish together.
  std::vector<std::size_t> order(costs.size());
  std::iota(order.begin(), order.end(), 0);
  std::ranges::stable_sort(order, std::greater(), [&](std::size_t job) { return costs[job]; });
  const double whole_cost = std::reduce(costs.begin(), costs.end());
  std::atomic<double> done = 0;
  std::mutex total_mutex;
  Wide total = 0;
  qbench::share_jobs(costs.size(), n < kLeastThreadedN ? 1 : threads, [&](qbench::JobQueue& queue) {
    while (const auto next = queue.next()) {
      const double weight = costs[order[*next]] / whole_cost;
      double reported = 0;
      const Wide sum = sum_of_job(order[*next], [&](double share) {
        progress(done += (share - reported) * weight);
        reported = share;
      });
      done += (1 - reported) * weight;
      const std::lock_guard lock(total_mutex);
      total += sum;
    }
  });
  return total;
}

std::uint64_t count_all_units(int n, Scheme scheme, const Kernel* kernel, std::size_t threads,
                              const Progress& progress) {
  const std::vector<Unit> units = units_of(n, scheme);
  std::vector<double> costs;
  costs.reserve(units.size());
  for (const Unit& unit : units) costs.push_back(static_cast<double>(unit.cost));
  const Wide total =
      sum_of_jobs(n, costs, threads, progress, [&](std::size_t job, const Progress& own) {
        return sum_of(n, scheme, units[job], kernel, own);
      });
  if (total % divisor_of(scheme) != 0)
    throw std::runtime_error(
        "the units do not add up to a whole number; suspect the hardware, and count again");
  return narrowed(total / divisor_of(scheme));
}

}  // namespace color_join
