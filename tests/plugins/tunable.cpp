// A right solver whose work is set by a parameter, and that tells what it was given.
#include <chrono>
#include <string>
#include <thread>

#include "honest.hpp"

namespace {

std::uint64_t repeat(const qbench::Problem& problem) {
  std::uint64_t count = 0;
  for (std::int64_t left = problem.integer("times"); left > 0; --left) {
    // Hides from the optimiser that every pass is the same.
    const volatile std::uint32_t n = problem.n();
    const volatile std::uint64_t pass = honest::count(n);
    count = pass;
  }
  return count;
}

std::uint64_t repeat_and_report(const qbench::Problem& problem) {
  problem.report_nodes(static_cast<std::uint64_t>(problem.integer("times")));
  return repeat(problem);
}

std::uint64_t echo(const qbench::Problem& problem) {
  problem.report_note(std::to_string(problem.threads()) + " " + std::to_string(problem.seed()) +
                      " " + std::to_string(problem.real("share")) + " " +
                      (problem.boolean("loud") ? "loud " : "soft ") +
                      std::string(problem.text("mode")));
  return honest::count(problem.n());
}

}  // namespace

// A unit for each column of the first row. Each takes a while, so that a test can interrupt it.
qbench::Units list_columns(const qbench::Problem& problem) {
  return {"first-row", 1, std::vector<std::uint64_t>(problem.n(), 1)};
}

std::uint64_t count_column(const qbench::Problem& problem) {
  std::this_thread::sleep_for(std::chrono::milliseconds(problem.integer("pause")));
  const std::uint32_t queen = 1U << problem.unit();
  return honest::completions(((1U << problem.n()) - 1) ^ queen, queen << 1, queen >> 1);
}

QBENCH_PLUGIN({.name = "by-columns",
               .count = [](const qbench::Problem& problem) { return honest::count(problem.n()); },
               .parameters = {{"pause", QBENCH_INTEGER, "0", "Milliseconds before each unit"}},
               .list_units = list_columns,
               .count_unit = count_column},
              {.name = "repeats",
               .description = "Counts several times over",
               .count = repeat,
               .count_nodes = repeat_and_report,
               .parameters = {{"times", QBENCH_INTEGER, "1", "How often to count"}}},
              {.name = "echoes",
               .count = echo,
               .min_n = 4,
               .max_n = 9,
               .threaded = true,
               .randomised = true,
               .parameters = {{"share", QBENCH_REAL, "0.5"},
                              {"loud", QBENCH_BOOLEAN, "no"},
                              {"mode", QBENCH_TEXT, "plain", "A choice", "plain|fancy"}}})
