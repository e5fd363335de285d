#include "verify/placement_writer.hpp"

#include <fmt/compile.h>

#include <algorithm>
#include <array>
#include <cstring>

namespace qb {
namespace {

// Writes many numbers quickly: the last four digits come from a table, and the others are kept
// from the number before, which often has the same.
class Decimals {
 public:
  Decimals() {
    for (std::uint32_t low = 0; low < kLow; ++low)
      fmt::format_to(&low_digits_[4 * low], FMT_COMPILE("{:04}"), low);
  }

  // May scribble on eight bytes from `out`.
  char* write(std::uint32_t number, char* out) {
    if (number < kLow) return fmt::format_to(out, FMT_COMPILE("{}"), number);
    if (number / kLow != high_) {
      high_ = number / kLow;
      high_length_ =
          fmt::format_to(high_digits_.data(), FMT_COMPILE("{}"), high_) - high_digits_.data();
    }
    std::memcpy(out, high_digits_.data(), high_digits_.size());
    std::memcpy(out + high_length_, &low_digits_[4 * (number % kLow)], 4);
    return out + high_length_ + 4;
  }

 private:
  static constexpr std::uint32_t kLow = 10'000;

  std::array<char, 4 * kLow> low_digits_;
  std::uint32_t high_ = 0;
  std::array<char, 8> high_digits_{};
  std::ptrdiff_t high_length_ = 0;
};

}  // namespace

void write_placement(std::span<const std::uint32_t> columns,
                     const std::function<void(std::string_view)>& write) {
  constexpr std::size_t kRowsAtOnce = 4096;
  std::array<char, kRowsAtOnce * 11 + 8> buffer;
  Decimals decimals;
  while (!columns.empty()) {
    const std::size_t rows = std::min(kRowsAtOnce, columns.size());
    char* end = buffer.data();
    for (const std::uint32_t column : columns.first(rows)) {
      end = decimals.write(column + 1, end);
      *end++ = '\n';
    }
    write({buffer.data(), end});
    columns = columns.subspan(rows);
  }
}

}  // namespace qb
