#include "verify/placement_text.hpp"

#include <charconv>

#include "model/problem.hpp"
#include "text/encoding.hpp"
#include "text/error.hpp"
#include "text/escape.hpp"
#include "verify/board_checker.hpp"

namespace qb {
namespace {

constexpr std::size_t kLongestWord = 64;

bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

std::uint32_t column_from(std::uint64_t number) {
  return number > kLargestN + 1 ? kFarColumn : static_cast<std::uint32_t>(number) - 1;
}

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

}  // namespace qb
