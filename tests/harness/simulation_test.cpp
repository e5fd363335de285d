// The real sampling and statistics, on a simulated machine.

#include <gtest/gtest.h>

#include <cmath>

#include "analysis/comparison.hpp"
#include "bench/rounds.hpp"

namespace qb {
namespace {

// Its speed wanders and jumps, and one sample in twenty is held up by something else.
class NoisyMachine {
 public:
  explicit NoisyMachine(std::uint64_t seed) : random(seed), drift_(0.15 * normal()) {}

  Sample sample(double seconds, std::uint64_t round) {
    drift_ = 0.99 * drift_ + 0.015 * normal() + (chance(0.01) ? 0.3 * normal() : 0);
    const auto noise = [&] {
      return std::exp(0.03 * normal()) * (chance(0.05) ? 1 + std::abs(normal()) : 1);
    };
    // The solver feels the drift more than the calibration load does.
    return {.round = round,
            .wall_ns = seconds * 1e9 * std::exp(1.2 * drift_) * noise(),
            .calibration_ns = 1e5 * std::exp(drift_) * noise()};
  }

  std::mt19937_64 random;

 private:
  double normal() { return std::normal_distribution()(random); }
  bool chance(double share) { return std::bernoulli_distribution(share)(random); }

  double drift_;
};

// The first contender is the baseline, and the second takes `ratio` times as long.
std::vector<Contender> race(std::uint64_t seed, double ratio, const Settings& settings,
                            std::optional<Gate> gate = {}) {
  NoisyMachine machine(seed);
  std::vector<Contender> contenders{{.baseline = 0}, {.baseline = 0, .gate = gate}};
  const auto attempt = [&](std::size_t index, std::uint64_t round) {
    const Sample sample = machine.sample(index == 0 ? 0.02 : 0.02 * ratio, round);
    return Attempt{sample, sample.wall_ns * 1e-9};
  };
  std::uint64_t round = 0;
  run_rounds(contenders, settings, {attempt, [](std::size_t) {}}, machine.random, round);
  return contenders;
}

template <class Event>
double share_of(int trials, const Event& happens) {
  int count = 0;
  for (int trial = 0; trial < trials; ++trial)
    count += happens(static_cast<std::uint64_t>(trial)) ? 1 : 0;
  return static_cast<double>(count) / trials;
}

TEST(Simulation, TheRatiosIntervalCoversTheTruth) {
  for (const Settings& settings :
       {Settings{.repetitions = 20}, Settings{}, Settings{.precision = 0.05}}) {
    for (const double truth : {1.0, 1.5}) {
      EXPECT_GE(
          share_of(1000,
                   [&](std::uint64_t seed) {
                     const auto both = race(seed, truth, settings);
                     const Interval interval =
                         *median_of(paired_ratios(both[1].observations(), both[0].observations()))
                              .interval;
                     return interval.low <= truth && truth <= interval.high;
                   }),
          0.93);
    }
  }
}

TEST(Simulation, AGateSeldomFailsAtItsLimitAndAlwaysWellPastIt) {
  const Gate gate(1.05, 1);
  const auto fails_at = [&](double ratio) {
    return share_of(1000, [&](std::uint64_t seed) {
      const auto both = race(seed, ratio, {.repetitions = 1}, gate);
      const Gate::Verdict verdict = gate.verdict(both[1].observations(), both[0].observations());
      EXPECT_FALSE(Gate::needs_more(verdict));
      return verdict == Gate::Verdict::kSurelySlower;
    });
  };
  EXPECT_LE(fails_at(1.05), 0.02);
  EXPECT_GE(fails_at(1.10), 0.99);
}

TEST(Simulation, SeparateRunsAreComparedThroughTheirDrift) {
  const auto fails_at = [](double ratio) {
    return share_of(300, [&](std::uint64_t seed) {
      const auto before = race(2 * seed, 1, {.repetitions = 40})[1].samples;
      const auto after = race(2 * seed + 1, ratio, {.repetitions = 40})[1].samples;
      return calibrated_ratio(after, before, 0.01).interval->low > 1.05;
    });
  };
  EXPECT_LE(fails_at(1), 0.01);
  EXPECT_GE(fails_at(2), 0.9);
}

}  // namespace
}  // namespace qb
