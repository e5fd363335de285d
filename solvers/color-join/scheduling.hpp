#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "kernel.hpp"
#include "unit_sum.hpp"
#include "units.hpp"

namespace color_join {

// Shares the jobs of a board with n open rows among threads. `progress` gets the share done.
Wide sum_of_jobs(int n, const std::vector<double>& costs, std::size_t threads,
                 const Progress& progress,
                 const std::function<Wide(std::size_t, const Progress&)>& sum_of_job);

// The number of solutions of an empty board.
std::uint64_t count_all_units(int n, Scheme scheme, const Kernel* kernel, std::size_t threads,
                              const Progress& progress);

}  // namespace color_join
