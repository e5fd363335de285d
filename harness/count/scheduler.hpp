#pragma once

#include <deque>
#include <map>
#include <mutex>

#include "count/checkpoint.hpp"
#include "util/log.hpp"
#include "util/stopwatch.hpp"

namespace qb {

// Hands out the unfinished units of a part, and records their sums. Safe for several threads.
class UnitScheduler {
 public:
  UnitScheduler(const UnitCounter& counter, Part part, const std::optional<fs::path>& checkpoint);

  // Records a finished unit, if there is one, and returns the next that nobody has had. Throws
  // BadResult if the unit already has another sum.
  std::optional<std::uint64_t> exchange(const std::optional<UnitSum>& finished);

  // A unit to hand out again, since its sum is late and may never come.
  std::optional<std::uint64_t> overdue();

  // `done` is the share of the unit that one of its threads has counted.
  void advance(std::uint64_t unit, double done);

  bool has_every_sum();

  // `threads` is how many count this part.
  void warn_if_idle(std::uint64_t threads) const;

  // Counts in this process until no unit is left to hand out.
  void work(std::uint32_t threads);

  const std::vector<std::uint64_t>& units() const { return units_; }
  const Sums& sums() const { return sums_; }

 private:
  struct Loan {
    std::uint64_t unit = 0;
    Stopwatch age = {};
  };

  void record(const UnitSum& sum);

  const UnitCounter& counter_;
  Part part_;
  std::vector<std::uint64_t> units_;
  Sums sums_;
  std::optional<Checkpoint> checkpoint_;
  std::optional<ProgressLine> progress_;
  std::mutex mutex_;
  std::size_t next_ = 0;
  std::size_t finished_ = 0;
  std::deque<Loan> loans_;                       // oldest first
  std::map<std::uint64_t, double> in_progress_;  // the share done of each unit that is out
  double longest_seconds_ = 0;
  double whole_cost_ = 0;
  double cost_done_ = 0;
};

}  // namespace qb
