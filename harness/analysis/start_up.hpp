// What a call of a program costs before it searches: a new process, and any interpreter or virtual
// machine.
#pragma once

#include <algorithm>
#include <cmath>
#include <optional>

#include "model/plan.hpp"

namespace qb {

// An empty board of up to this size has next to nothing to search.
constexpr std::uint32_t kMaxStartUpN = 6;

inline bool shows_start_up(const Case& each) {
  return each.instance.empty() && each.problem.n <= kMaxStartUpN;
}

inline bool is_mostly_start_up(double time_ns, double start_up_ns) {
  return 2 * start_up_ns > time_ns;
}

// The start-up is the least of a solver's median times, so it is never longer than a time that
// contains it. It is known once one of those times is from a board with next to nothing to search.
class StartUp {
 public:
  // `probed_ns` is the median on such a board, if that was timed apart from the cases.
  explicit StartUp(std::optional<double> probed_ns = {})
      : least_ns_(probed_ns.value_or(INFINITY)), is_known_(probed_ns.has_value()) {}

  void add(const Case& each, double median_ns) {
    least_ns_ = std::min(least_ns_, median_ns);
    is_known_ = is_known_ || shows_start_up(each);
  }

  std::optional<double> ns() const { return is_known_ ? std::optional(least_ns_) : std::nullopt; }

 private:
  double least_ns_;
  bool is_known_;
};

}  // namespace qb
