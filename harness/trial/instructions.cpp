#include "trial/instructions.hpp"

#include <fmt/format.h>

#include <cmath>

#include "trial/callgrind.hpp"
#include "util/format.hpp"

namespace qb {
namespace {

// Counts that differ by less than this share repeat, as when only a process number differs.
constexpr double kTolerance = 2e-4;

CountedTrial count_once(const Job& job, double seconds, Referee& referee) {
  const CallgrindRun run(job, seconds, referee);
  if (run.files.empty()) return {{.problem = run.problem}, run.wrong};
  std::uint64_t instructions = 0;
  std::uint64_t branch_misses = 0;
  for (const fs::path& file : run.files) {
    for_each_cost(file, [&](const LineCost& cost) {
      // The program can write here too, and must not make the sum wrap around.
      instructions = std::max(instructions, instructions + cost.instructions);
      branch_misses += cost.branch_misses;
    });
  }
  if (instructions == 0) return {{.problem = "Callgrind wrote no count"}};
  return {{instructions, branch_misses}};
}

}  // namespace

CountedTrial count_instructions(const Job& job, double seconds, Referee& referee) {
  CountedTrial first = count_once(job, seconds, referee);
  if (!first.count.instructions) return first;
  CountedTrial second = count_once(job, seconds, referee);
  if (!second.count.instructions) return second;
  const double change = std::abs(static_cast<double>(*second.count.instructions) /
                                     static_cast<double>(*first.count.instructions) -
                                 1);
  if (change <= kTolerance) return first;
  return {{.problem = fmt::format("its count does not repeat, but differs by {}%",
                                  three_digits(change * 100))}};
}

}  // namespace qb
