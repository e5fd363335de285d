#include "unit_sum.hpp"

#include <qbench/problem.hpp>

#include <utility>

#include "colour.hpp"

namespace color_join {
namespace {

constexpr const char* kTooLarge = "the sum does not fit in 64 bits";

std::uint64_t checked_product(std::uint64_t left, std::uint64_t right) {
  if (__builtin_mul_overflow(left, right, &left)) throw qbench::TooLarge(kTooLarge);
  return left;
}

// Multiplies the two colours' tables for one choice of rows, and leaves them clear.
class Product {
 public:
  Product(const Layer& layer, Colour& white, Colour& black, const Term& rows)
      : layer_(layer),
        white_(white),
        black_(black),
        whites_(white.table(rows.odd_rows)),
        blacks_(black.table(rows.odd_rows)),
        rows_(rows) {}

  std::uint64_t weighted_sum(const Kernel& kernel) {
    const std::uint64_t unusual = take_unusual_terms();
    std::vector<Patch> patches;
    std::uint64_t usual = kernel.multiply(whites_, blacks_, patches);
    for (const Patch& patch : patches) {
      for (std::size_t odd = patch.row; odd < patch.row + Patch::kSide; ++odd) {
        for (std::size_t even = patch.column; even < patch.column + Patch::kSide; ++even)
          usual = checked_sum(usual, take(odd, even));
      }
    }
    const bool kept = rows_.even_rows < layer_.ends(rows_.odd_rows).even_rows;
    return kept ? checked_sum(unusual, checked_product(usual, layer_.usual_weight(rows_))) : 0;
  }

 private:
  Term term(std::size_t odd, std::size_t even) const {
    return {rows_.odd_rows, rows_.even_rows, odd, even};
  }

  std::uint64_t take(std::size_t odd, std::size_t even) {
    const Cell white = std::exchange(whites_.at(odd, even), 0);
    const Cell black = std::exchange(blacks_.at(even, odd), 0);
    if (white != kFullCell && black != kFullCell) return std::uint64_t{white} * black;
    if (white == 0 || black == 0) return 0;
    return checked_product(white_.pairs(term(odd, even), white),
                           black_.pairs(term(odd, even), black));
  }

  std::uint64_t take_unusual_terms() {
    std::uint64_t sum = 0;
    const auto add = [&](std::size_t odd, std::size_t even) {
      if (const std::uint64_t solutions = take(odd, even))
        sum = checked_sum(sum, checked_product(solutions, layer_.weight(term(odd, even))));
    };
    const Term ends = layer_.ends(rows_.odd_rows);
    for (const std::size_t odd : layer_.unusual_columns(kOdd, rows_.odd_rows)) {
      for (std::size_t even = 0; even < ends.even_columns; ++even) add(odd, even);
    }
    for (const std::size_t even : layer_.unusual_columns(kEven, rows_.odd_rows)) {
      for (std::size_t odd = 0; odd < ends.odd_columns; ++odd) add(odd, even);
    }
    return sum;
  }

  const Layer& layer_;
  const Colour& white_;
  const Colour& black_;
  Table whites_, blacks_;
  Term rows_;
};

}  // namespace

std::uint64_t checked_sum(std::uint64_t left, std::uint64_t right) {
  if (__builtin_add_overflow(left, right, &left)) throw qbench::TooLarge(kTooLarge);
  return left;
}

std::uint64_t sum_of(int n, const Unit& unit, const Kernel& kernel,
                     const std::function<void()>& after_even_rows) {
  const Layer layer(n, unit.k);
  Colour white(Colour::kWhite, layer, unit.odd_rows, kernel);
  Colour black(Colour::kBlack, layer, unit.odd_rows, kernel);
  std::uint64_t sum = 0;
  for (std::size_t even_rows = unit.even_rows.first; even_rows < unit.even_rows.end; ++even_rows) {
    white.join(even_rows);
    black.join(even_rows);
    for (std::size_t odd_rows = unit.odd_rows.first; odd_rows < unit.odd_rows.end; ++odd_rows) {
      sum = checked_sum(sum,
                        Product(layer, white, black, {odd_rows, even_rows}).weighted_sum(kernel));
    }
    after_even_rows();
  }
  return sum;
}

}  // namespace color_join
