#include "bench/profiles.hpp"

#include <ranges>
#include <set>

#include "analysis/grid.hpp"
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
      if (!cell.is_solved() || why_no_profile(solvers.at(cell.typical().planned->solver))) continue;
      ++solved;
      longest = std::max(longest, cell.typical().seconds());
    }
    return std::pair(solved, longest <= kAffordableSeconds ? longest : -longest);
  });
}

}  // namespace

void profile_solvers(const Run& run, Solvers& solvers, RunFolder& folder) {
  const std::vector<Result> results = results_of(run);
  for (const Grid& grid : grids_of(run.header.plan, results)) {
    const GridRow& row = row_to_profile(grid, solvers.registry());
    std::set<std::string> labels;  // the first of each has the fewest threads
    for (std::size_t series = 0; series < grid.series.size(); ++series) {
      const Result* result = row.cells[series].is_solved() ? &row.cells[series].typical()
                                                           : grid.series[series].largest;
      if (result == nullptr || grid.series[series].error != nullptr ||
          !labels.insert(result->planned->label).second || result->outcome->profile)
        continue;
      const Case& planned = *result->planned;
      const Job job{solvers.registry().at(planned.solver), planned.problem,
                    result->benchmark->settings};
      const double seconds = std::max(result->seconds(), result->timing->cpu_ns * 1e-9);
      folder.journal.append(record_of(
          static_cast<std::size_t>(result - results.data()),
          with_profile(*result->outcome, job, planned, seconds, solvers.builds(), folder.path)));
    }
  }
}

}  // namespace qb
