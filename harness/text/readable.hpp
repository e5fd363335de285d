// Writes numbers for people, the same in every locale.
#pragma once

#include <cstdint>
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

}  // namespace qb
