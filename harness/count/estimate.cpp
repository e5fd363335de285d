#include "count/estimate.hpp"

#include <unistd.h>

#include <cstdlib>
#include <numeric>
#include <random>

#include "process/process.hpp"
#include "process/supervise.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

constexpr std::size_t kSamples = 20;
// On the largest boards, even a glance at a unit is slow.
constexpr std::size_t kMinSamples = 3;
constexpr double kBudgetSeconds = 180;

// A unit may take many minutes, so it is watched for only this long after its set-up.
constexpr double kWatchedSeconds = 0.75;

// In a child, which is the only way to stop a solver halfway.
double seconds_of(const UnitCounter& counter, std::uint64_t unit) {
  const Descriptor report = memory_file();
  const auto watch = [&] {
    const auto finish = [&](double seconds) {
      write_all(report.get(), fmt::format("{}", seconds), "a report");
      _exit(0);
    };
    const Stopwatch clock;
    std::mutex mutex;
    std::optional<std::pair<double, double>> first;  // its time and share done
    finish(counter
               .count(unit,
                      [&](double done) {
                        const std::lock_guard lock(mutex);
                        if (!first) first.emplace(clock.seconds(), done);
                        const double watched = clock.seconds() - first->first;
                        if (watched > kWatchedSeconds && done > first->second)
                          finish(first->first +
                                 watched * (1 - first->second) / (done - first->second));
                      })
               .seconds);
  };
  const Ending ending =
      supervise([&](int errors) { return fork_child({.errors = errors}, watch); }, {});
  if (ending.failure) throw BadResult("unit {} {}", unit, ending.failure->message);
  return std::strtod(std::string(Mapping(report.get()).bytes()).c_str(), nullptr);
}

// Evenly spaced along the units' costs from a random start, so a unit's chance is proportional to
// its cost.
std::vector<std::uint64_t> sample_of(const std::vector<std::uint64_t>& units,
                                     const std::vector<double>& costs, double whole,
                                     std::mt19937_64& random) {
  const double spacing = whole / kSamples;
  const double start = std::uniform_real_distribution(0.0, 0.999)(random) * spacing;
  double passed = 0;
  std::vector<std::uint64_t> sample;
  for (std::size_t index = 0; index < units.size(); ++index) {
    passed += costs[index];
    while (sample.size() < kSamples &&
           start + static_cast<double>(sample.size()) * spacing < passed)
      sample.push_back(units[index]);
  }
  return sample;
}

}  // namespace

TimeEstimate estimate_time(const UnitCounter& counter, const std::vector<std::uint64_t>& units,
                           std::uint32_t threads, std::uint64_t seed) {
  std::vector<double> costs;
  costs.reserve(units.size());
  for (const std::uint64_t unit : units)
    costs.push_back(static_cast<double>(counter.costs()[unit]));
  const double whole = std::accumulate(costs.begin(), costs.end(), 0.0);

  // Each sampled unit gives an estimate of the whole, and their mean is unbiased.
  std::mt19937_64 random(seed);
  std::map<std::uint64_t, double> times;
  std::vector<double> totals;
  std::vector<std::uint64_t> sample = sample_of(units, costs, whole, random);
  std::ranges::shuffle(sample, random);  // so that its start is a fair sample too
  const Stopwatch clock;
  for (const std::uint64_t unit : sample) {
    if (totals.size() >= kMinSamples && clock.seconds() > kBudgetSeconds) break;
    show_progress(fmt::format("timing sample {} of {}", totals.size() + 1, kSamples));
    if (!times.contains(unit)) times[unit] = seconds_of(counter, unit);
    log_detail(fmt::format("unit {} takes about {}", unit, readable_time(times[unit])));
    totals.push_back(times[unit] / static_cast<double>(counter.costs()[unit]) * whole);
  }
  show_progress("");
  const Estimate core_seconds = mean_of(totals);
  // In the simulation, each unit strays from its cost as a random one of the sample did.
  for (double& cost : costs) cost *= totals[random() % totals.size()];
  const double efficiency =
      std::accumulate(costs.begin(), costs.end(), 0.0) / (threads * finishing_time(costs, threads));
  return {core_seconds, efficiency, times.size()};
}

}  // namespace qb
