// Counts solutions in bulk, without visiting them. docs/color-join.md explains the method.
//
// Queens on different colours never share a diagonal, so the colours meet only through rows and
// columns: the idea of ColorSplit (github.com/SergeyChere/colorsplit-nqueens). Each colour is in
// turn a join of two short lists, which is done here on 512 pairs at a time.

#include <qbench/solver.hpp>

#include <optional>
#include <string>

#include "constrained.hpp"
#include "scheduling.hpp"
#include "unit_sum.hpp"

namespace color_join {
namespace {

// None stands for backtracking.
std::optional<Kernel> chosen_kernel(const qbench::Problem& problem) {
  if (problem.text("route") == "backtracking") {
    problem.report_note("backtracking");
    return std::nullopt;
  }
  std::vector<Kernel> kernels = vector_kernels();
  kernels.push_back(portable_kernel());
  const std::string wanted(problem.text("kernel"));
  std::string names = "auto";
  for (const Kernel& kernel : kernels) {
    names.append(", ").append(kernel.name);
    if (wanted != "auto" && wanted != kernel.name) continue;
    problem.report_note(std::string("kernel ") + kernel.name);
    return kernel;
  }
  throw qbench::Unsupported("this processor cannot run the kernel " + wanted + "; choose from " +
                            names);
}

int size_of(const qbench::Problem& problem) { return static_cast<int>(problem.n()); }

Scheme chosen_scheme(const qbench::Problem& problem) {
  if (problem.has_constraints()) throw qbench::Unsupported("only an empty board has units");
  if (problem.scheme().empty()) return fastest_scheme(size_of(problem));
  for (const Scheme scheme : {Scheme::kTiles, Scheme::kRings}) {
    if (problem.scheme() == name_of(scheme)) return scheme;
  }
  throw qbench::Unsupported("there is no scheme " + std::string(problem.scheme()) +
                            "; choose from color-join-1, color-join-2, or use a newer qbench");
}

Kernel kernel_for_constraints(const qbench::Problem& problem) {
  const auto kernel = chosen_kernel(problem);
  if (!kernel)
    throw qbench::Unsupported(
        "the route backtracking takes only empty boards; check with fewest-options");
  return *kernel;
}

double estimate(const qbench::Problem& problem, double enough) {
  if (!problem.has_constraints())
    throw qbench::Unsupported("an empty board has units, which qbench samples itself");
  return estimate_completions({problem, kLargestN}, kernel_for_constraints(problem), enough);
}

std::uint64_t count(const qbench::Problem& problem) {
  const Progress progress = [&](double done) { problem.report_progress(done); };
  if (problem.has_constraints())
    return count_completions({problem, kLargestN}, kernel_for_constraints(problem),
                             problem.threads(), progress);

  // Better now than after years of counting.
  constexpr int kLargestNIn64Bits = 28;
  if (size_of(problem) > kLargestNIn64Bits) throw qbench::TooLarge("");
  const auto kernel = chosen_kernel(problem);
  return count_all_units(size_of(problem), chosen_scheme(problem), kernel ? &*kernel : nullptr,
                         problem.threads(), progress);
}

qbench::Units list_units(const qbench::Problem& problem) {
  chosen_kernel(problem);  // a refusal is better now than after a checkpoint is begun
  const Scheme scheme = chosen_scheme(problem);
  qbench::Units units{name_of(scheme), divisor_of(scheme), {}};
  for (const Unit& unit : units_of(size_of(problem), scheme)) units.costs.push_back(unit.cost);
  return units;
}

std::uint64_t count_unit(const qbench::Problem& problem) {
  const Scheme scheme = chosen_scheme(problem);
  const Unit unit = units_of(size_of(problem), scheme).at(problem.unit());
  const auto kernel = chosen_kernel(problem);
  return sum_of(size_of(problem), scheme, unit, kernel ? &*kernel : nullptr,
                [&](double done) { problem.report_progress(done); });
}

}  // namespace

}  // namespace color_join

QBENCH_PLUGIN({
    .name = "color-join",
    .description = "Splits the board by colour, and joins half-size placements with SIMD",
    .count = color_join::count,
    .max_n = color_join::kLargestN,
    .threaded = true,
    .parameters = {{"kernel", QBENCH_TEXT, "auto", "The instruction set",
                    "auto|avx512|avx2|neon|portable"},
                   {"route", QBENCH_TEXT, "join",
                    "Backtracking is a slow check that shares no join code", "join|backtracking"}},
    .list_units = color_join::list_units,
    .count_unit = color_join::count_unit,
    .takes_queens = true,
    .takes_blocks = true,
    .takes_diagonals = true,
    .estimate = color_join::estimate,
})
