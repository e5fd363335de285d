#include "queens/placement.hpp"

#include <fmt/compile.h>
#include <unistd.h>

#include <algorithm>
#include <bit>
#include <charconv>
#include <cstring>
#include <utility>

#include "util/encoding.hpp"
#include "util/error.hpp"
#include "util/files.hpp"
#include "util/format.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

constexpr std::size_t kMaxWord = 64;
constexpr std::size_t kBufferedBytes = 1 << 16;
constexpr std::uint32_t kShortestLongNumber = 10'000'000;  // whose word needs over eight bytes

bool is_space(char byte) { return byte == ' ' || (byte >= '\t' && byte <= '\r'); }

std::uint32_t column_from(std::uint64_t number) {
  return number > kMaxN + 1 ? kFarColumn : static_cast<std::uint32_t>(number) - 1;
}

[[noreturn]] void refuse_word(std::string_view word) {
  throw UserError("{} is not a column; write whole numbers with only whitespace between them",
                  quote(word));
}

// The columns read so far, which are needed only to name the earlier queen of an attacking pair.
// Full blocks go to a temporary file, since a billion columns would take 4 GB.
class ColumnStore {
 public:
  void add(std::uint32_t column) {
    if (block_.size() == kBlockRows) spill();
    block_.push_back(column);
  }

  std::uint32_t column_of(std::uint32_t row) {
    const std::size_t block = row / kBlockRows;
    if (block == spilled_) return block_[row % kBlockRows];
    if (block != loaded_block_) {
      loaded_.resize(kBlockRows);
      if (pread(file_.get(), loaded_.data(), kBlockBytes,
                static_cast<off_t>(block * kBlockBytes)) != kBlockBytes) {
        fail_with_errno("read", kName);
      }
      loaded_block_ = block;
    }
    return loaded_[row % kBlockRows];
  }

 private:
  static constexpr std::size_t kBlockRows = 1 << 22;
  static constexpr std::size_t kBlockBytes = kBlockRows * sizeof(std::uint32_t);
  static constexpr const char* kName = "a temporary file in TMPDIR";

  void spill() {
    if (!file_) file_ = temporary_file();
    write_all(file_.get(), {reinterpret_cast<const char*>(block_.data()), kBlockBytes}, kName);
    block_.clear();
    ++spilled_;
  }

  std::vector<std::uint32_t> block_;
  Descriptor file_;
  std::size_t spilled_ = 0;
  std::vector<std::uint32_t> loaded_;
  std::optional<std::size_t> loaded_block_;
};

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
      if (word_.size() > kMaxWord) refuse_word(word_);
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
  if (error == std::errc::invalid_argument || after != end) refuse_word(word_);
  saw_minus_one_ = saw_minus_one_ || (negative && number == 1);
  columns_.push_back(negative || error != std::errc() ? kFarColumn : column_from(number));
  ++words_;
  word_.clear();
}

PlacementReading check_placement(TextStream& stream, const Problem& board) {
  const std::uint32_t most_rows = board.n;
  std::optional<std::string> violation;
  std::uint32_t first_column = 0;
  PlacementScanner scanner;
  BoardChecker checker;
  ColumnStore earlier;
  const auto scan = [&](std::string_view text) {
    try {
      return scanner.feed(text);
    } catch (const UserError& error) {
      throw UserError("{}:{}: {}", stream.name(), scanner.line(), error.what());
    }
  };
  const auto fits = [&](std::span<const std::uint32_t> columns) {
    return std::ranges::all_of(columns, [&](std::uint32_t column) {
      if (checker.rows() == most_rows) return false;
      if (checker.rows() == 0) first_column = column;
      if (!checker.is_invalid()) earlier.add(column);
      if (board.constraints && !violation)
        violation = violation_by(board, {checker.rows(), column});
      checker.add(column);
      return true;
    });
  };
  for (bool more = true; more;) {
    const std::string_view text = stream.next();
    more = !text.empty();
    if (!fits(scan(text))) {
      return {false, most_rows + 1, std::nullopt, std::nullopt, first_column};
    }
  }
  return {scanner.says_none(), checker.rows(),
          checker.finish([&](std::uint32_t row) { return earlier.column_of(row); }), violation,
          first_column};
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

BoardWriter::BoardWriter(Problem problem, bool only_unique, Write write,
                         std::function<std::string(std::span<const std::uint32_t>)> draw)
    : problem_(std::move(problem)),
      only_unique_(only_unique),
      write_(std::move(write)),
      draw_(std::move(draw)),
      words_(problem_.n),
      buffer_(kBufferedBytes + sizeof(std::uint64_t) * problem_.n) {
  if (problem_.n >= kShortestLongNumber)
    throw UserError("a list takes boards below N = {}; ask for one solution",
                    grouped(kShortestLongNumber));
  for (std::uint32_t column = 0; std::uint64_t& word : words_) {
    std::array<char, sizeof(word)> letters{};
    fmt::format_to(letters.data(), FMT_COMPILE("{} "), ++column);
    word = std::bit_cast<std::uint64_t>(letters);
  }
}

std::function<void(std::span<const std::uint32_t>)> BoardWriter::visitor() {
  return [this](std::span<const std::uint32_t> columns) { add(columns); };
}

void BoardWriter::add(std::span<const std::uint32_t> columns) {
  if (error_) return;
  if (auto error = why_invalid(problem_, columns)) {
    error_ = std::move(error);
    return;
  }
  if (only_unique_ && !is_canonical(columns)) return;
  if (draw_) return write_(draw_(columns));
  char* end = &buffer_[size_];
  const auto put = [&](std::uint64_t word) {
    std::memcpy(end, &word, sizeof(word));
    static_assert(std::endian::native == std::endian::little);
    end += (std::bit_width(word | 1) + 7) / 8;
  };
  // Many machines make a load wait for the addresses of all earlier stores, so the loads go first.
  const std::uint64_t* const words = words_.data();
  for (; columns.size() >= 4; columns = columns.subspan(4)) {
    const std::uint64_t first = words[columns[0]], second = words[columns[1]],
                        third = words[columns[2]], fourth = words[columns[3]];
    put(first);
    put(second);
    put(third);
    put(fourth);
  }
  for (const std::uint32_t column : columns) put(words[column]);
  end[-1] = '\n';
  size_ = static_cast<std::size_t>(end - buffer_.data());
  if (size_ > kBufferedBytes) finish();
}

std::optional<std::string> BoardWriter::finish() {
  write_({buffer_.data(), std::exchange(size_, 0)});
  return error_;
}

}  // namespace qb
