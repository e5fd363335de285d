#include "bench/profiles.hpp"

#include <ranges>
#include <set>

#include "analysis/findings.hpp"
#include "trial/profile.hpp"

namespace qb {
namespace {

// Valgrind is some fifty times as slow. All solvers get one board, so that they can be compared.
const GridRow& row_to_profile(const Grid& grid, const Registry& solvers) {
  constexpr double kAffordableSeconds = 0.1;
  return *std::ranges::max_element(grid.rows, {}, [&](const GridRow& row) {
    std::size_t solved = 0;
    double longest = 0;
    for (const GridCell& cell : row.cells) {
      if (!cell.is_solved() || why_no_profile(solvers.at(cell.pool->planned->solver))) continue;
      ++solved;
      longest = std::max(longest, cell.pool->seconds());
    }
    return std::pair(solved, longest <= kAffordableSeconds ? longest : -longest);
  });
}

}  // namespace

void profile_solvers(const Run& run, Solvers& solvers, RunFolder& folder) {
  const Findings findings(run);
  for (const Grid& grid : findings.grids) {
    const GridRow& row = row_to_profile(grid, solvers.registry());
    std::set<std::string> labels;  // the first of each has the fewest threads
    for (std::size_t series = 0; series < grid.series.size(); ++series) {
      const Result* result =
          row.cells[series].is_solved() ? row.cells[series].pool : grid.series[series].largest;
      if (result == nullptr || grid.series[series].error != nullptr ||
          !labels.insert(result->planned->label).second || result->outcome->profile)
        continue;
      const Case& planned = *result->planned;
      Job job{solvers.registry().at(planned.solver), planned.problem, result->benchmark->settings};
      // The first seed that was drawn may have failed.
      job.problem.seed = result->timing->samples.front().seed.value_or(planned.problem.seed);
      const double seconds = std::max(result->seconds(), result->timing->cpu_ns * 1e-9);
      folder.journal.append(record_of(
          static_cast<std::size_t>(result->planned - run.header.plan.cases.data()),
          with_profile(*result->outcome, job, planned, seconds, solvers.builds(), folder.path)));
    }
  }
}

}  // namespace qb
