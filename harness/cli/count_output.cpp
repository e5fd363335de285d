#include "cli/count_output.hpp"

#include <fmt/format.h>

#include "counting/unique.hpp"
#include "io/files.hpp"
#include "text/readable.hpp"

namespace qb {

Option unique_option() { return {"--unique", "", "Count solutions up to rotation and reflection"}; }

void print_count(const Arguments& arguments, const Problem& problem, std::uint64_t total) {
  if (arguments.has("--unique")) {
    if (problem.n > kLargestCountN)
      throw UserError("--unique takes N up to {}; leave it out", kLargestCountN);
    total = unique_solutions(problem.n, total, problem.threads);
  }
  print(fmt::format("{}\n", total));
}

void print_estimate(const TimeEstimate& estimate, std::uint32_t threads, std::size_t units) {
  const auto described = [](const Estimate& each, std::string (*text)(double)) {
    return fmt::format("{} (95% interval {} to {})", text(each.value), text(each.interval->low),
                       text(each.interval->high));
  };
  print(fmt::format(
      "expected time on {}: {}\n"
      "core-hours: {}\n"
      "efficiency: {:.0f}%, simulated for cores like this one\n"
      "sampled: {} of {}\n",
      plural(threads, "thread"),
      described(estimate.core_seconds.times(1 / (threads * estimate.efficiency)), readable_time),
      described(estimate.core_seconds.times(1.0 / 3600), three_digits), estimate.efficiency * 100,
      estimate.sampled, plural(units, "unit")));
}

}  // namespace qb
