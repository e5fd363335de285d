#include "borders.hpp"

#include <algorithm>
#include <cstdlib>

namespace bitmask_symmetric {
namespace {

// How far along each edge its queen stands, walking clockwise from the top left corner.
using Offsets = std::array<int, 4>;

std::array<Square, 4> squares_of(const Offsets& offsets, int last) {
  return {{{0, offsets[0]}, {offsets[1], last}, {last, last - offsets[2]}, {last - offsets[3], 0}}};
}

bool attack(Square a, Square b) {
  const int rows = std::abs(a.row - b.row);
  const int columns = std::abs(a.column - b.column);
  return a != b && (rows == 0 || columns == 0 || rows == columns);
}

bool peaceful(const std::array<Square, 4>& queens) {
  return std::ranges::none_of(queens, [&](Square a) {
    return std::ranges::any_of(queens, [&](Square b) { return attack(a, b); });
  });
}

// The size of the border's class if it is the least of that class, and 0 otherwise.
std::uint32_t images_if_least(const Offsets& offsets, int last) {
  const Offsets mirrored{last - offsets[0], last - offsets[3], last - offsets[2],
                         last - offsets[1]};
  std::uint32_t unchanged = 0;
  for (Offsets image : {offsets, mirrored}) {
    for (int turn = 0; turn < 4; ++turn) {
      if (image < offsets) return 0;
      if (image == offsets) ++unchanged;
      image = {image[1], image[2], image[3], image[0]};
    }
  }
  return 8 / unchanged;
}

}  // namespace

std::vector<Border> distinct_borders(int n) {
  const int last = n - 1;
  std::vector<Border> borders;
  // In the least border of a class, no queen is nearer to a corner than the top one.
  for (int top = 0; top <= last - top; ++top) {
    for (int right = top; right <= last - top; ++right) {
      for (int bottom = top; bottom <= last - top; ++bottom) {
        for (int left = top; left <= last - top; ++left) {
          const Offsets offsets{top, right, bottom, left};
          const auto queens = squares_of(offsets, last);
          const std::uint32_t images = peaceful(queens) ? images_if_least(offsets, last) : 0;
          if (images != 0) borders.push_back({queens, images});
        }
      }
    }
  }
  return borders;
}

std::vector<Symmetry> symmetries_for(const Border& border, int n) {
  std::vector<Symmetry> symmetries;
  std::vector<std::array<Square, 4>> images;
  for (int choice = 0; choice < 8; ++choice) {
    const Symmetry symmetry{(choice & 1) != 0, (choice & 2) != 0, (choice & 4) != 0};
    std::array<Square, 4> image = border.queens;
    for (Square& queen : image) queen = symmetry.of(queen, n - 1);
    std::ranges::sort(image);
    if (std::ranges::count(images, image) != 0) continue;
    images.push_back(image);
    symmetries.push_back(symmetry);
  }
  return symmetries;
}

}  // namespace bitmask_symmetric
