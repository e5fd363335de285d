// Decides the order of samples, and when there are enough. It measures nothing itself.
#pragma once

#include <random>

#include "analysis/gate.hpp"

namespace qb {

// One of the cases that share a board.
struct Contender {
  std::vector<Sample> samples = {};
  std::optional<std::size_t> baseline = {};  // its index among the contenders
  bool open = true;                          // false: it gets no more samples
  bool done = false;  // an earlier run finished it, and it goes on only for a partner or a gate
  double spent = 0;   // seconds of its budget
  std::optional<Gate> gate = {};
  std::size_t least_rounds = 0;  // whatever its budget
  std::vector<FailedSeed> failed_seeds = {};

  std::size_t rounds() const { return samples.size() + failed_seeds.size(); }
  Observations observations() const { return Observations(samples, failed_seeds); }
};

struct Attempt {
  std::optional<Sample> sample;                // none: the solver failed
  double seconds = 0;                          // all that it took, with the harness's share
  std::optional<FailedSeed> failed_seed = {};  // a failure after which it goes on
};

struct RoundHooks {
  std::function<Attempt(std::size_t contender, std::uint64_t round)> attempt;
  std::function<void(std::size_t contender)> finish;  // called once it has enough samples
};

// Samples every open contender once in each round, in a fresh random order, so that a drift in the
// machine's speed favours nobody. `round` is the number of the last round, and is advanced.
void run_rounds(std::vector<Contender>& contenders, const Settings& settings,
                const RoundHooks& hooks, std::mt19937_64& random, std::uint64_t& round);

}  // namespace qb
