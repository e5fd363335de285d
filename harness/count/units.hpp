// Drives a solver through its work units, and shares them among parts or threads by their costs.
#pragma once

#include "exec/plugin.hpp"

namespace qb {

// For counts that are checkpointed or shared.
constexpr const char* kSolverWithUnits = "color-join";

// What a set of units adds up to. Sums may be mixed only if all of this is equal.
struct Scheme {
  std::uint32_t n = 0;
  std::string solver;
  std::string name;
  std::uint64_t units = 0;
  std::uint32_t divisor = 1;

  bool operator==(const Scheme&) const = default;
};

struct UnitSum {
  std::uint64_t unit = 0;
  std::uint64_t sum = 0;
  double seconds = 0;
  std::string note = {};     // one word, such as the kernel
  std::string host = {};     // to trace a wrong sum to its machine
  std::string version = {};  // of qbench
};

class UnitCounter {
 public:
  // Runs the solver's code in this process. Throws a UserError if it has no units for the problem.
  UnitCounter(const Solver& solver, Problem problem);

  const Scheme& scheme() const { return scheme_; }
  const std::vector<std::uint64_t>& costs() const { return costs_; }

  // What the solver said of how it will run, as in a UnitSum.
  const std::string& note() const { return note_; }

  // Safe to call from several threads. `progress` gets the share of this unit that is done.
  UnitSum count(
      std::uint64_t unit, const std::function<void(double)>& progress = [](double) {}) const;

 private:
  PluginSolver solver_;
  Problem problem_;
  Scheme scheme_;
  std::vector<std::uint64_t> costs_;
  std::string note_;
};

// Takes a thread's latest result, if it has one, and gives it its next unit, if any is left.
using Exchange = std::function<std::optional<std::uint64_t>(const std::optional<UnitSum>&)>;

// Counts on `threads` threads until `exchange` has no more for any of them.
void count_on_demand(const UnitCounter& counter, std::uint32_t threads, const Exchange& exchange,
                     const std::function<void(std::uint64_t unit, double done)>& progress);

struct Part {
  std::uint64_t index = 1;  // from 1
  std::uint64_t count = 1;
};

// "2/16"
Part parse_part(std::string_view text);

// The units of one part, costliest first, which is the order to count them in.
std::vector<std::uint64_t> units_of(Part part, const std::vector<std::uint64_t>& costs);

// When the last of `workers` ends, if each takes the next of these jobs as soon as it is free.
double finishing_time(const std::vector<double>& jobs, std::uint64_t workers);

}  // namespace qb
