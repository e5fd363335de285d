// Writes numbers for people, the same in every locale.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace qb {

std::string grouped(std::uint64_t number);                       // 1,234,567
std::string three_digits(double value);                          // 0.0123, 1.23, 1,230
std::string readable_time(double seconds);                       // 1.23 ms
std::string readable_limit(double seconds);                      // 500 ms, 1 s
std::string readable_bytes(std::uint64_t bytes);                 // 12.3 MB
std::string plural(std::uint64_t count, std::string_view noun);  // 1 case, 2 cases

// "1..6, 8, 9" for rising numbers, with "..." after `most` items.
std::string ranges(const std::vector<std::uint64_t>& numbers, std::size_t most = 20);

// A ratio with at least three decimals, and enough to show on which side of the limit it lies.
std::string beside_limit(double ratio, double limit);

std::string without_trailing_zeros(std::string number);  // 1.500 becomes 1.5

// "3 ok, 1 wrong"
template <class Kind>
std::string tally(const std::map<Kind, std::size_t>& counts) {
  std::string text;
  for (const auto& [kind, count] : counts)
    text += (text.empty() ? "" : ", ") + grouped(count) + " " + name_of(kind);
  return text;
}

// The current time in UTC, by a strftime format.
std::string utc_now(const char* format);

}  // namespace qb
