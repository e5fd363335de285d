#include "verify/hints.hpp"

#include <fmt/format.h>

#include "text/words.hpp"
#include "verify/references.hpp"

namespace qb {

std::string count_hint(std::uint32_t n, std::uint64_t count) {
  const auto reference = reference_for(n);
  if (!reference || count == reference->total) return "";
  // Any mistake on a tiny board may hit the count of a neighbour.
  constexpr std::uint64_t kLeastTellingCount = 10;
  std::vector<std::string> guesses;
  if (count == reference->unique) {
    guesses.emplace_back("the count of unique solutions (count rotations and reflections too)");
  }
  if (2 * count == reference->total) {
    guesses.emplace_back("half the count (a search of half the first row must double its result)");
  }
  if (count == 2 * reference->total) {
    guesses.emplace_back("double the count (each solution is counted twice)");
  }
  for (const std::uint32_t neighbour : {n - 1, n + 1}) {
    if (const auto other = reference_for(neighbour);
        other && other->total == count && count >= kLeastTellingCount) {
      guesses.push_back(fmt::format("the count for N = {} (a bound is off by one)", neighbour));
    }
  }
  if (static_cast<std::uint32_t>(count) == static_cast<std::uint32_t>(reference->total)) {
    guesses.emplace_back("the count wrapped at 32 bits (use a 64-bit counter)");
  }
  return guesses.empty() ? "" : "that is " + join(guesses, ", or ");
}

}  // namespace qb
