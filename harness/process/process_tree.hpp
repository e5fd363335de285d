// The processes below this one.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <functional>
#include <map>
#include <vector>

#include "util/files.hpp"
#include "util/stopwatch.hpp"

namespace qb {

using PidFilter = std::function<bool(pid_t)>;

// The part of `elapsed` that other programs took from threads which, together, `ran` and `waited`
// for a core so long.
double seconds_lost_by(double ran, double waited, double elapsed, int cores);

// Owns every process that starts below this one during its life, also those that change their
// process group or lose their parent, and ends them all when it is destroyed.
class ProcessTree {
 public:
  ProcessTree();
  ProcessTree(const ProcessTree&) = delete;
  ProcessTree& operator=(const ProcessTree&) = delete;
  ~ProcessTree();

  // Takes over a child that was started earlier.
  void adopt(pid_t child) { std::erase(spared_, child); }

  // Pages that several of the processes share count once.
  std::uint64_t resident_bytes();
  // Their number, as resident_bytes() last saw it.
  std::size_t size() const { return known_.size(); }
  // The part of `elapsed` that other programs took from these by keeping the cores busy.
  double seconds_lost(double elapsed);

 private:
  std::vector<pid_t> members(const PidFilter& may_be_member) const;

  std::vector<pid_t> spared_;  // such as the reader in `qbench ... > >(tee log)`
  std::vector<pid_t> known_;
  std::map<fs::path, std::pair<double, double>> threads_;  // the seconds that each ran and waited
  Stopwatch clock_;
  double next_shared_count_ = 0;
  std::uint64_t shared_count_ = 0;
};

}  // namespace qb
