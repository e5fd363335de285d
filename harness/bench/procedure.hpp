// How the cases of a plan are tried, apart from the settings of their benchmarks.
#pragma once

#include <cstdint>
#include <random>

namespace qb {

struct Procedure {
  bool diagnoses = false;  // each solver's first failure, with a few more calls
  bool repeats = false;  // each solver's largest quick cases, untimed, since one call may be lucky
  bool stops_at_a_failure = false;
  bool counts_nodes = true;
  std::uint64_t min_calls =
      1;  // of a plugin in one process; a second shows state that stays behind
  // How many solvers may run at once, in the cases whose times rank nothing. With 0, none do.
  std::size_t side_by_side = 0;
  std::uint64_t seed_of_the_order = std::random_device()();
};

}  // namespace qb
