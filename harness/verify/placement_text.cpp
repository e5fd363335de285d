#include "verify/placement_text.hpp"

#include "model/problem.hpp"
#include "text/encoding.hpp"
#include "text/error.hpp"
#include "text/words.hpp"
#include "verify/board_checker.hpp"

#include <fmt/compile.h>

#include <array>
#include <charconv>
#include <cstring>

namespace qb {
namespace {

constexpr std::size_t kLongestWord = 64;

bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

std::uint32_t column_from(std::uint64_t number) {
  return number > kLargestN + 1 ? kFarColumn : static_cast<std::uint32_t>(number) - 1;
}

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

[[noreturn]] void refuse(std::string_view word) {
  throw UserError("{} is not a column; write whole numbers with only whitespace between them",
                  quote(word));
}

}  // namespace

std::span<const std::uint32_t> PlacementScanner::feed(std::string_view text) {
  columns_.clear();
  if (text.empty()) end_word();
  const char* const end = text.data() + text.size();
  for (const char* next = text.data(); next != end; ++next) {
    if (word_.empty()) {
      // Nearly every word is a few digits and then a space, and needs no copy.
      std::uint32_t number = 0;
      const auto [after, error] = std::from_chars(next, end, number);
      if (error == std::errc() && after != end && is_space(*after)) {
        columns_.push_back(column_from(number));
        ++words_;
        next = after;
      }
    }
    if (!is_space(*next)) {
      word_ += *next;
      if (word_.size() > kLongestWord) refuse(word_);
      if (!word_.ends_with(kNoBreakSpace)) continue;
      word_.resize(word_.size() - kNoBreakSpace.size());
    }
    if (!word_.empty()) end_word();
    if (*next == '\n') ++line_;
  }
  return columns_;
}

void PlacementScanner::end_word() {
  if (word_.empty()) return;
  const bool negative = word_.front() == '-';
  const char* const end = word_.data() + word_.size();
  std::uint64_t number = 0;
  const auto [after, error] =
      std::from_chars(word_.data() + (negative || word_.front() == '+' ? 1 : 0), end, number);
  if (error == std::errc::invalid_argument || after != end) refuse(word_);
  saw_minus_one_ = saw_minus_one_ || (negative && number == 1);
  columns_.push_back(negative || error != std::errc() ? kFarColumn : column_from(number));
  ++words_;
  word_.clear();
}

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
