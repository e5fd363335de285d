// Counts the completions of a board with constraints.
//
// A placed queen takes its lines out of every set, and a forbidden square takes placements out of
// its class's lists. No symmetry is used, so every term is computed.
#pragma once

#include <qbench/open_board.hpp>

#include <cstddef>
#include <cstdint>

#include "kernel.hpp"
#include "unit_sum.hpp"

namespace color_join {

std::uint64_t count_completions(const qbench::OpenBoard& board, const Kernel& kernel,
                                std::size_t threads, const Progress& progress);

// From the time of a few rows of each layer. See qbench_solver::estimate.
double estimate_completions(const qbench::OpenBoard& board, const Kernel& kernel, double enough);

}  // namespace color_join
