// Times calls with Google Benchmark, which no other file includes.
#pragma once

#include <span>

#include "process/pulse.hpp"
#include "registry/call.hpp"

namespace qb {

struct BatchTime {
  double wall_seconds = 0;
  double cpu_seconds = 0;  // of all threads
};

// Makes one call for each of `results`, and stops after one that gives no answer. Every call has
// its own share of `boards`, so that all can be checked once the clock has stopped.
BatchTime time_batch(Call& call, std::span<Call::Result> results, std::span<std::uint32_t> boards,
                     Pulse& pulse);

}  // namespace qb
