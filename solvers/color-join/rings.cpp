#include "rings.hpp"

#include <algorithm>
#include <set>

namespace color_join {

std::vector<Lines> rotations_of(Lines set, int lines) {
  std::vector<Lines> all{set};
  for (Lines next = rotated(set, 1, lines); next != set; next = rotated(next, 1, lines))
    all.push_back(next);
  return all;
}

RingLayer::RingLayer(int size, int queens)
    : n(size), k(queens), lines(size / 2), ranks_(every_line(lines) + 1) {
  for (Lines set = 0; set <= every_line(lines); ++set) {
    if (std::popcount(set) == k && set == necklace_of(set)) necklaces_.push_back(set);
  }
  // A set that equals its reverse wastes half of its work as columns, and sets of a high rank are
  // seldom columns. Periodic sets come first, and make units that are small enough for tests.
  std::vector<std::pair<std::size_t, Lines>> leaders;
  for (const Lines set : necklaces_) {
    const std::vector<Lines> images = images_of(set);
    const bool is_periodic = std::ssize(rotations_of(set, lines)) < lines;
    if (set == std::ranges::min(images))
      leaders.emplace_back(is_periodic ? 0 : images[0] == images[1] ? 2 : 1, set);
  }
  std::ranges::sort(leaders);
  for (std::size_t rank = 0; rank < leaders.size(); ++rank) {
    const std::vector<Lines> images = images_of(leaders[rank].second);
    for (const Lines image : std::set(images.begin(), images.end())) {
      const std::vector<Lines> rotations = rotations_of(image, lines);
      for (const Lines set : rotations) ranks_[set] = rank;
      const Lines reverse = necklace_of(reversed(image, lines));
      if (image <= reverse)
        classes.push_back({image, rotations.size() * (image == reverse ? 1 : 2)});
    }
  }
}

Lines RingLayer::necklace_of(Lines set) const { return std::ranges::min(rotations_of(set, lines)); }

std::vector<Lines> RingLayer::images_of(Lines set) const {
  std::vector<Lines> images{necklace_of(set), necklace_of(reversed(set, lines))};
  if (2 * k != lines) return images;
  const Lines others = set ^ every_line(lines);
  images.push_back(necklace_of(others));
  images.push_back(necklace_of(reversed(others, lines)));
  return images;
}

// Each pair of necklaces is taken once, with the greater rank first. The layer of m - k is the same
// with the colours swapped.
std::vector<WeightedSet> RingLayer::partners(std::size_t rows) const {
  if (rows > 0 && rank_of(rows - 1) == rank_of(rows)) return {};
  const Lines first = classes[rows].set;
  const std::vector<Lines> firsts = images_of(first);
  const std::uint64_t repeats = rotations_of(first, lines).size() * (2 * k == lines ? 1 : 2);
  std::vector<WeightedSet> found;
  for (const Lines second : necklaces_) {
    if (ranks_[second] > rank_of(rows)) continue;
    const std::vector<Lines> seconds = images_of(second);
    std::set<std::pair<Lines, Lines>> pairs;
    for (std::size_t image = 0; image < firsts.size(); ++image)
      pairs.insert({{firsts[image], seconds[image]}, {seconds[image], firsts[image]}});
    if (pairs.lower_bound({first, 0})->second == second)
      found.push_back({second, pairs.size() * repeats});
  }
  return found;
}

std::size_t RingLayer::classes_up_to(std::size_t rows) const {
  std::size_t end = rows;
  while (end < classes.size() && rank_of(end) == rank_of(rows)) ++end;
  return end;
}

std::vector<Lines> RingLayer::sets_up_to(std::size_t rows) const {
  std::vector<Lines> sets;
  for (const Lines necklace : necklaces_) {
    if (ranks_[necklace] <= rank_of(rows))
      std::ranges::copy(rotations_of(necklace, lines), std::back_inserter(sets));
  }
  return sets;
}

// Where the columns have a lower rank than the rows, their transpose is left out.
std::uint64_t RingLayer::column_weight(std::size_t rows, std::size_t first_class,
                                       Lines second_set) const {
  const bool is_lower = std::max(rank_of(first_class), ranks_[second_set]) < rank_of(rows);
  return classes[first_class].weight * (is_lower ? 2 : 1);
}

}  // namespace color_join
