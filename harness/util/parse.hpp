// Reads numbers as people type them. Each function throws a UserError that says what to write.
#pragma once

#include <cstdint>
#include <limits>
#include <string_view>
#include <vector>

namespace qb {

// False for empty text.
bool all_digits(std::string_view text);

// Whether a comma or a point between these two texts could be a thousands separator, as in 99,991.
bool looks_like_digit_groups(std::string_view before, std::string_view after);

struct Bounds {
  std::uint64_t min = 0;
  std::uint64_t max = std::numeric_limits<std::uint64_t>::max();
};

// 8, 010 (ten), 100_000 or 1e6.
std::uint64_t parse_uint(std::string_view text, Bounds bounds = {});
std::int64_t parse_integer(std::string_view text);
double parse_real(std::string_view text);
bool parse_boolean(std::string_view text);

// Adds the numbers of "8", "4..12", "4-12", "8..64 step 8", "10..1000 x10" or "4, 5, 6" to
// `numbers`, which may grow to `longest`.
void parse_ranges(std::string_view text, Bounds bounds, std::size_t longest,
                  std::vector<std::uint64_t>& numbers);

// 10, 10s, 1.5min or 500ms, in seconds.
double parse_seconds(std::string_view text);

// 512MB, 512 MiB or 2g, all powers of 1024.
std::uint64_t parse_bytes(std::string_view text);

// 2% or 0.02.
double parse_fraction(std::string_view text);

}  // namespace qb
