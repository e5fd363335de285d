// Which terms of the sum are computed, and how many terms each one stands for.
//
// A term is a choice of four sets: the rows and columns of the queens on odd-odd squares, and those
// of the queens on even-even squares. The board's eight symmetries map terms to equal terms.
//
// Checkpoints store sums over these lists, so any change to them needs a new scheme name.
#pragma once

#include <cstdint>
#include <vector>

#include "placements.hpp"

namespace color_join {

// Weights can be thirds, so they and all sums are kept multiplied by this.
constexpr std::uint32_t kScale = 3;

// Positions in the four lists of a layer.
struct Term {
  std::size_t odd_rows = 0;
  std::size_t even_rows = 0;
  std::size_t odd_columns = 0;
  std::size_t even_columns = 0;
};

// The terms with k queens on odd-odd squares.
class Layer {
 public:
  Layer(int size, int queens);

  // With the odd rows at this position, only the sets before these positions are kept.
  Term ends(std::size_t odd_rows_position) const;

  // Of a kept term, times kScale.
  std::uint64_t weight(const Term& term) const;

  // Nearly all terms with the same rows have this weight. The rest have one of the listed columns.
  std::uint64_t usual_weight(const Term& rows) const;
  std::vector<std::size_t> unusual_columns(Parity parity, std::size_t odd_rows_position) const;

  int n;
  int k;
  std::vector<Lines> odd_rows, even_rows, odd_columns, even_columns;

 private:
  std::vector<std::uint64_t> mirror_images_;  // of each odd set, for odd N

  std::size_t sets_of_one_rank_ = 1;
};

// False if no solution can have k queens on odd-odd squares.
bool can_have_solutions(int n, int k);

// The values of k that are kept and can have solutions.
std::vector<int> layers_of(int n);

}  // namespace color_join
