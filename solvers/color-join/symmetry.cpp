#include "symmetry.hpp"

#include <algorithm>
#include <cstdlib>
#include <functional>
#include <numeric>

namespace color_join {
namespace {

// In rising order, but from the middle. The first sets make the smallest units, and these would
// be of no use as samples or tests if they were the extreme ones, which have no solutions.
template <class Keep>
std::vector<Lines> sets_of(int lines, int size, const Keep& keep) {
  std::vector<Lines> sets;
  for (Lines set = 0; set <= every_line(lines); ++set) {
    if (std::popcount(set) == size && keep(set)) sets.push_back(set);
  }
  std::rotate(sets.begin(), sets.begin() + std::ssize(sets) * 3 / 5, sets.end());
  return sets;
}

// The sum of the `count` least or greatest squares of first, first + step, ... up to `last`.
template <class Order>
int extreme_squares(int first, int last, int step, int count, Order order) {
  std::vector<int> squares;
  for (int value = first; value <= last; value += step) squares.push_back(value * value);
  std::ranges::sort(squares, order);
  return std::accumulate(squares.begin(), squares.begin() + count, 0);
}

// Measured from the centre, a queen's diagonals s and d and its lines x and y have
// s^2 + d^2 = 2 (x^2 + y^2). Distinct diagonals need a least such sum, which too many queens of one
// colour cannot reach even on the outermost lines.
bool colour_can_hold(int n, int colour, int on_even_lines, int on_odd_lines) {
  const auto outermost = [n](Parity parity, int count) {  // in half squares
    return extreme_squares(2 * position_of(n, parity, 0) - (n - 1), n - 1, 4, count,
                           std::greater());
  };
  const auto innermost = [&](int parity) {
    return extreme_squares(-2 * n - parity % 2, 2 * n, 2, on_even_lines + on_odd_lines,
                           std::less());
  };
  return outermost(kEven, on_even_lines) + outermost(kOdd, on_odd_lines) >=
         innermost(colour) + innermost(colour + n - 1);
}

}  // namespace

// Even N. The half turn and the transpositions permute the four sets, with the odd ones reversed,
// so that each can be the odd rows: keep the terms where that one has the greatest rank. A mirror
// also complements the sets and turns k into N / 2 - k: keep the greater k. Where the two are
// equal, a set and its complement share a rank, and the odd rows take only the first.
//
// Odd N. The symmetries reverse the odd rows, reverse the odd columns, and swap the two. Keep one
// of each set and its reverse, and the terms where the rows have the greater rank.
Layer::Layer(int size, int queens) : n(size), k(queens) {
  const int lines = lines_of(n, kOdd);
  if (n % 2 == 1) {
    odd_rows = odd_columns =
        sets_of(lines, k, [&](Lines set) { return set <= reversed(set, lines); });
    even_rows = even_columns = sets_of(lines - 1, k - 1, [](Lines) { return true; });
    for (const Lines set : odd_columns)
      mirror_images_.push_back(set == reversed(set, lines) ? 1 : 2);
    return;
  }
  const bool paired = 2 * k == lines;
  sets_of_one_rank_ = paired ? 2 : 1;
  for (const Lines set :
       sets_of(lines, k, [&](Lines each) { return !paired || each >> (lines - 1) == 0; })) {
    odd_rows.push_back(reversed(set, lines));
    even_rows.push_back(set);
    if (paired) even_rows.push_back(set ^ every_line(lines));
  }
  even_columns = even_rows;
  for (const Lines set : even_rows) odd_columns.push_back(reversed(set, lines));
}

Term Layer::ends(std::size_t odd_rows_position) const {
  const std::size_t ranks = odd_rows_position + 1;
  if (n % 2 == 1) return {ranks, even_rows.size(), ranks, even_columns.size()};
  const std::size_t sets = ranks * sets_of_one_rank_;
  return {ranks, sets, sets, sets};
}

std::uint64_t Layer::weight(const Term& term) const {
  const auto ties = [&](std::size_t position) {
    return position / sets_of_one_rank_ == term.odd_rows ? 1U : 0U;
  };
  if (n % 2 == 0) {
    return kScale * 8 /
           (1 + ties(term.even_rows) + ties(term.odd_columns) + ties(term.even_columns));
  }
  return kScale * mirror_images_[term.odd_rows] * mirror_images_[term.odd_columns] *
         (2 - ties(term.odd_columns));
}

std::uint64_t Layer::usual_weight(const Term& rows) const {
  if (n % 2 == 1) return kScale * mirror_images_[rows.odd_rows] * 4;
  return weight({rows.odd_rows, rows.even_rows, odd_columns.size(), even_columns.size()});
}

std::vector<std::size_t> Layer::unusual_columns(Parity parity,
                                                std::size_t odd_rows_position) const {
  std::vector<std::size_t> positions;
  if (n % 2 == 1 && parity == kEven) return positions;
  for (std::size_t position = 0; position < ends(odd_rows_position).odd_columns; ++position) {
    if (position / sets_of_one_rank_ == odd_rows_position ||
        (n % 2 == 1 && mirror_images_[position] == 1))
      positions.push_back(position);
  }
  return positions;
}

bool can_have_solutions(int n, int k) {
  const int black = lines_of(n, kOdd) - k;
  return k >= n % 2 && black >= 0 && colour_can_hold(n, 0, k - n % 2, k) &&
         colour_can_hold(n, 1, black, black);
}

std::vector<int> layers_of(int n) {
  const int lines = lines_of(n, kOdd);
  std::vector<int> layers;
  for (int k = n % 2 == 0 ? (lines + 1) / 2 : 1; k <= lines; ++k) {
    if (can_have_solutions(n, k)) layers.push_back(k);
  }
  return layers;
}

}  // namespace color_join
