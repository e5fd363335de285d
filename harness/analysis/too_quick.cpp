#include "analysis/too_quick.hpp"

#include <cmath>

#include "analysis/statistics.hpp"

namespace qb {
namespace {

constexpr double kGrowth = 6;  // of a search, from one N to the next

// At every size, this is under a sixth of the best time that we have seen from any method.
double least_search(double n) {
  constexpr double kSecondsAt8 = 30e-9;
  return n < kMaxEasyN ? 0 : kSecondsAt8 * std::pow(4, n - 8);
}

// What noise can add to a start-up.
double allowance(double start_up) { return start_up / 2 + 5e-4; }

}  // namespace

bool is_flat(double seconds, double start_up) { return seconds < start_up + allowance(start_up); }

bool is_too_quick(std::span<const TimeAt> counts, bool is_a_program) {
  if (!is_a_program)
    return std::ranges::any_of(
        counts, [](const TimeAt& each) { return each.seconds < least_search(each.n); });
  if (counts.empty() || counts.front().n > 10 || std::isinf(counts.front().seconds)) return false;
  const double start_up = counts.front().seconds;
  for (auto each = counts.begin(); each != counts.end(); ++each) {
    if (each->n < 14 || !is_flat(each->seconds, start_up)) continue;
    const auto next = each + 1;
    if (least_search(each->n) > allowance(start_up) ||
        (next != counts.end() && next->n == each->n + 1 &&
         next->seconds > start_up + 2 * kGrowth * allowance(start_up)))
      return true;
  }
  return false;
}

bool is_too_quick(std::span<const Sample> samples) {
  double first_ns = std::ranges::min(values_of(samples, &Sample::first_call_ns));
  // A wait for a core is no work. Some journals lack the processor time.
  const double first_cpu_ns = std::ranges::min(values_of(samples, &Sample::first_call_cpu_ns));
  if (first_cpu_ns > 0) first_ns = std::min(first_ns, first_cpu_ns);
  // No cold start takes so long in every fresh process.
  return first_ns > 1e6 && first_ns > 100 * std::ranges::min(values_of(samples, &Sample::wall_ns));
}

}  // namespace qb
