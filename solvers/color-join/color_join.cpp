// Counts solutions in bulk, without visiting them. docs/color-join.md explains the method.
//
// Queens on different colours never share a diagonal, so the colours meet only through rows and
// columns: the idea of ColorSplit (github.com/SergeyChere/colorsplit-nqueens). Each colour is in
// turn a join of two short lists, which is done here on 512 pairs at a time.

#include <qbench/solver.hpp>

#include <string>

#include "scheduling.hpp"
#include "unit_sum.hpp"

namespace color_join {
namespace {

Kernel chosen_kernel(const qbench::Problem& problem) {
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

std::uint64_t count(const qbench::Problem& problem) {
  return count_all_units(size_of(problem), chosen_kernel(problem), problem.threads(),
                         [&](double done) { problem.report_progress(done); });
}

qbench::Units list_units(const qbench::Problem& problem) {
  chosen_kernel(problem);  // a refusal is better now than after a checkpoint is begun
  qbench::Units units{kScheme, kScale, {}};
  for (const Unit& unit : units_of(size_of(problem))) units.costs.push_back(unit.cost);
  return units;
}

std::uint64_t count_unit(const qbench::Problem& problem) {
  const Unit unit = units_of(size_of(problem)).at(problem.unit());
  double steps = 0;
  return sum_of(size_of(problem), unit, chosen_kernel(problem), [&] {
    problem.report_progress(++steps / static_cast<double>(unit.even_rows.size()));
  });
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
                    "auto|avx512|avx2|neon|portable"}},
    .list_units = color_join::list_units,
    .count_unit = color_join::count_unit,
})
