#pragma once

#include <cstdint>
#include <functional>

#include "kernel.hpp"
#include "units.hpp"

namespace color_join {

// The sum over the unit's terms of weight * white pairs * black pairs. It calls
// `after_even_rows` once for each of the unit's even row sets.
std::uint64_t sum_of(
    int n, const Unit& unit, const Kernel& kernel,
    const std::function<void()>& after_even_rows = [] {});

// Throws qbench::TooLarge if the result does not fit.
std::uint64_t checked_sum(std::uint64_t left, std::uint64_t right);

}  // namespace color_join
