#include "reader/board_scanner.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>
#include <charconv>
#include <utility>

#include "model/board.hpp"
#include "reader/words.hpp"
#include "util/parse.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

using Kind = Notation::Kind;

bool is_word(std::string_view text) {
  return text.size() > 2 && std::isalpha(text.front() & 0xFF) != 0;
}

std::u32string symbols_in(std::string_view text) {
  std::u32string codes;
  if (is_word(text)) return codes;
  for_each_character(
      text, [&](std::int32_t code, std::string_view) { codes += static_cast<char32_t>(code); });
  return codes;
}

bool is_in(std::u32string_view codes, std::int32_t code) {
  return codes.find(static_cast<char32_t>(code)) != std::u32string_view::npos;
}

bool is_filler(std::int32_t code) { return is_in(U" \t\r\u00a0\u3000\ufe0e\ufe0f,'\"|│║", code); }

std::optional<std::uint32_t> number_in(std::string_view word) {
  if (!all_digits(word)) return std::nullopt;
  std::uint32_t number = kFarColumn;
  std::from_chars(word.data(), word.data() + word.size(), number);
  return number;
}

// The distance between two columns of a drawing with a queen in each.
std::uint32_t pitch_of(std::span<const std::uint32_t> distances, std::uint32_t n) {
  const auto [least, most] = std::ranges::minmax(distances);
  return std::max(1U, (most - least) / std::max(1U, n - 1));
}

}  // namespace

BoardScanner::BoardScanner(const Notation& notation, std::uint32_t n, Visitor visit)
    : notation_(notation),
      queen_(symbols_in(notation.queen)),
      empty_(symbols_in(notation.empty)),
      n_(n),
      visit_(std::move(visit)) {}

void BoardScanner::feed(std::string_view text) {
  std::string whole = std::exchange(cut_character_, "").append(text);
  std::size_t last = whole.size();
  while (last > 0 && whole.size() - last < 3 && (whole[last - 1] & 0xC0) == 0x80) --last;
  if (!text.empty() && last > 0 && (whole[last - 1] & 0xC0) == 0xC0) {
    cut_character_ = whole.substr(last - 1);
    whole.resize(last - 1);
  }
  for (std::string_view left = whole; !left.empty();) {
    if (is_in_a_plain_list()) left.remove_prefix(take_plain_lines(left));
    const std::string_view line = left.substr(0, std::min(left.find('\n'), left.size() - 1) + 1);
    for_each_character(line,
                       [this](std::int32_t code, std::string_view bytes) { take(code, bytes); });
    left.remove_prefix(line.size());
  }
}

// Whether a line starts here, with nothing but punctuation since the last board.
bool BoardScanner::is_in_a_plain_list() const {
  return notation_.kind == Kind::kColumns && n_ >= 4 && !latest_.empty() && !in_escape_ &&
         rest_.text.ends_with('\n') && rest_.text.size() - rest_.tail < 8 &&
         rest_.text.find_first_not_of(" ,])\r\n", rest_.tail) == std::string::npos;
}

// A shortcut for millions of lines such as "2 4 1 3" or "[2, 4, 1, 3]", which add nothing to the
// rest. Returns their length.
std::size_t BoardScanner::take_plain_lines(std::string_view text) {
  const char* done = text.data();
  const char* const end = done + (text.rfind('\n') + 1);
  for (board_.resize(n_); done != end; latest_.swap(board_)) {
    const char* next = done + (*done == '[' || *done == '(' ? 1 : 0);
    bool is_plain = true;
    for (std::uint32_t& column : board_) {
      // Without a branch on the number of digits, which nothing could predict.
      const auto first = static_cast<std::uint8_t>(next[0] - '0');
      if (first > 9) return static_cast<std::size_t>(done - text.data());
      const auto second = static_cast<std::uint8_t>(next[1] - '0');
      const std::uint32_t has_two = second <= 9 ? 1 : 0;
      column = first + (-has_two & (9U * first + second)) - notation_.base;
      next += 1 + has_two;
      is_plain &= column < n_ && (*next < '0' || *next > '9');
      if (*next == ',') ++next;
      if (*next == ' ') ++next;
    }
    while (*next == ']' || *next == ')' || *next == ',' || *next == '\r') ++next;
    if (!is_plain || *next != '\n') break;
    visit_(board_);
    done = next + 1;
  }
  return static_cast<std::size_t>(done - text.data());
}

void BoardScanner::add_queen(std::uint64_t row, std::uint64_t column) {
  row -= notation_.base;
  column -= notation_.base;
  if (n_ == 0 && std::max(row, column) < kMaxN)
    likely_n_ = std::max(likely_n_, static_cast<std::uint32_t>(std::max(row, column) + 1));
  if (row < n_) {
    place(static_cast<std::uint32_t>(row),
          column < n_ ? static_cast<std::uint32_t>(column) : kFarColumn);
  } else if (n_ > 0) {
    fragment_ = "a queen's row is off the board";
  }
}

void BoardScanner::finish() {
  feed("");
  in_escape_ = false;
  take('\n', "\n");
  end_run(true);
  if (notation_.kind == Kind::kDrawing && n_ == 0 && !distances_.empty()) {
    std::ranges::sort(distances_);
    distances_.erase(std::ranges::unique(distances_).begin(), distances_.end());
    const auto columns = static_cast<std::uint32_t>(distances_.size());
    // Five queens in a corner of a larger board are no solution.
    if (widest_line_ <= distances_.back() + pitch_of(distances_, columns)) likely_n_ = columns;
  }
  const std::size_t queens = notation_.kind == Kind::kDrawing ? distances_.size() : placed_;
  if (queens > 0) fragment_ = fmt::format("a board has only {} of its {} queens", queens, n_);
}

bool BoardScanner::is_symbol(std::int32_t code) const {
  return is_in(queen_, code) || is_in(empty_, code);
}

void BoardScanner::take(std::int32_t code, std::string_view bytes) {
  const bool is_alphanumeric = code < 0x80 && std::isalnum(code) != 0;
  if (in_escape_ || code == 0x1B) {
    in_escape_ = !is_alphanumeric || std::isdigit(code) != 0;
  } else if (notation_.kind == Kind::kDrawing || notation_.kind == Kind::kPattern) {
    rest_.text += bytes;
    if (notation_.kind == Kind::kDrawing) take_drawn(code);
  } else if (is_alphanumeric || (code == '-' && word_.empty() && !is_symbol(code)) ||
             (code == '.' && !word_.empty() && word_.size() < 20 && all_digits(word_) &&
              !is_symbol(code))) {
    word_ += static_cast<char>(code);  // so that neither -1 nor 0.001 is a cell
    rest_.text += word_.back();
  } else {
    end_word();
    rest_.text += bytes;
    token_size_ = bytes.size();
    take_mark(code);
  }
}

void BoardScanner::take_mark(std::int32_t code) {
  if (is_symbol(code)) return add_cell(is_in(queen_, code) ? 1 : 0);
  if (notation_.kind == Kind::kColumns && rest_.text.ends_with("[]")) ++empty_boards_;
  if (is_filler(code) || (notation_.kind == Kind::kPairs && is_in(U">=:-", code))) return;
  if (code == '\n') {
    if (!notation_.spans_lines() || !line_has_cells_) end_run(true);
    run_follows_word_ = run_follows_word_ && !run_.empty();
    line_has_text_ = line_has_cells_ = false;
  } else if (is_in(U"[](){}", code)) {
    // A grid may have brackets around each cell.
    if (!notation_.is_grid() || (n_ > 0 && run_.size() % n_ == 0)) end_run();
  } else {
    end_run();
    line_has_text_ = true;
    run_follows_word_ = code == '#' || code == '=' || code >= 0x80;
  }
}

void BoardScanner::end_word() {
  if (word_.empty()) return;
  token_size_ = word_.size();
  const bool ends_sentence = word_.ends_with('.');
  const bool is_cells =
      take_cells(std::string_view(word_).substr(0, word_.size() - (ends_sentence ? 1 : 0)));
  word_.clear();
  if (is_cells && (!ends_sentence || notation_.is_grid())) return;
  end_run();
  line_has_text_ = true;
  run_follows_word_ = !is_cells;
}

bool BoardScanner::take_cells(std::string_view word) {
  if (notation_.is_grid()) return take_grid_cells(word);
  if (notation_.kind == Kind::kPairs && !all_digits(word) && word != "-") {
    if (!names_a_coordinate(word)) return false;
    // In "Queen 1: row 1, column 2", the pair starts at "row".
    if (canonical(word) == "row" && run_.size() % 2 == 1) run_.clear();
    return true;
  }
  if (notation_.kind == Kind::kPairs && word == "-") return true;
  if (word == "-1" && notation_.kind != Kind::kChess) {
    add_cell(kUnsetColumn);
    return true;
  }
  const auto number = number_in(notation_.kind == Kind::kChess ? word.substr(1) : word);
  if (!number) return false;
  if (notation_.kind != Kind::kChess) {
    add_cell(*number < notation_.base || *number > kMaxN ? kFarColumn : *number - notation_.base);
    return true;
  }
  const auto file = static_cast<std::uint32_t>(std::tolower(word.front()) - 'a');
  if (std::max(file, *number - 1) >= (n_ > 0 ? n_ : 26)) return false;
  add_cell(*number - 1);
  add_cell(file);
  end_run();
  return true;
}

bool BoardScanner::take_grid_cells(std::string_view word) {
  if (word.ends_with(".0")) word.remove_suffix(2);
  if (word == notation_.queen || word == notation_.empty) {
    add_cell(word == notation_.queen ? 1 : 0);
  } else if (notation_.kind == Kind::kNumberedGrid) {
    if (!all_digits(word.substr(word.starts_with('Q') ? 1 : 0))) return false;
    add_cell(1);
  } else {
    if (!std::ranges::all_of(word, [this](char each) { return is_symbol(each); })) return false;
    for (const char each : word) add_cell(is_in(queen_, each) ? 1 : 0);
  }
  return true;
}

void BoardScanner::add_cell(std::uint32_t cell) {
  const std::size_t end = rest_.text.size();
  if (run_.empty()) run_extent_.start = end - token_size_;
  if (run_.size() == 1) inner_extent_.start = end - token_size_;
  inner_extent_.end = std::exchange(run_extent_.end, end);
  run_.push_back(cell);
  line_has_cells_ = true;
}

void BoardScanner::end_run(bool ends_line) {
  if (run_.empty()) return;
  if (n_ == 0) {
    estimate_size();
  } else if (notation_.kind != Kind::kChess && notation_.kind != Kind::kPairs) {
    take_run(ends_line);
  } else {
    take_pairs();
  }
  run_.clear();
  run_follows_word_ = false;
}

void BoardScanner::take_pairs() {
  // The extra number is the one in "Queen 1".
  const auto cells = std::span(run_).subspan(run_.size() == 3 && run_follows_word_ ? 1 : 0);
  if ((cells.size() != 2 && cells.size() % (2 * n_) != 0) || std::ranges::max(cells) >= n_) return;
  for (std::size_t index = 0; index < cells.size(); index += 2)
    place(cells[index], cells[index + 1]);
  remove(run_extent_);
}

void BoardScanner::take_run(bool ends_line) {
  std::span<const std::uint32_t> cells = run_;
  Extent extent = run_extent_;
  // The extra number is the one in "Solution 1", that of a row, or a total after many boards.
  const bool may_number_a_row = notation_.is_grid() && cells.size() == n_ + 1 && n_ > 1 &&
                                std::isdigit(rest_.text[extent.start] & 0xFF) != 0;
  if (cells.size() > 1 && (cells.size() - 1) % n_ == 0 && (run_follows_word_ || may_number_a_row)) {
    cells = cells.subspan(1);
    extent.start = inner_extent_.start;
  }
  if (cells.size() % n_ == 1 && notation_.kind == Kind::kColumnLines && cells.size() > n_ + 1) {
    cells = cells.first(cells.size() - 1);
    extent.end = inner_extent_.end;
  }
  if (cells.size() % n_ != 0) {
    if (notation_.is_grid() || !ends_line || line_has_text_ || cells.size() <= 2) return;
    fragment_ = fmt::format("a board has {} columns for {} rows", cells.size(), n_);
    ++gaps_;
    return;
  }
  // On the smallest boards, a label such as "(1, 20)" has the length of a board.
  if (n_ < 4 && (std::ranges::max(cells) >= std::max(n_, notation_.is_grid() ? 2U : 0U) ||
                 (n_ == 1 && !latest_.empty())))
    return;
  if (n_ == 1) cells = cells.first(1);
  // A long line of dashes is a rule, and not several rows.
  if (cells.size() > n_ && extent.end - extent.start == cells.size() &&
      std::ranges::max(cells) == 0)
    return;
  bool is_taken = false;
  for (; !cells.empty(); cells = cells.subspan(n_)) is_taken |= take_row(cells.first(n_));
  if (is_taken) remove(extent);
}

bool BoardScanner::take_row(std::span<const std::uint32_t> row) {
  if (!notation_.is_grid()) {
    const auto open_rows = static_cast<std::size_t>(std::ranges::count(row, kUnsetColumn));
    if (open_rows == row.size()) {
      ++empty_boards_;
    } else {
      gaps_ += open_rows > 0 ? 1 : 0;
      show(row);
    }
    return true;
  }
  const auto queens = std::ranges::count(row, 1);
  if (queens == 0 && placed_ > 0) ++gaps_;
  empty_rows_ = queens == 0 ? empty_rows_ + 1 : 0;
  if (queens == 0 && empty_rows_ % n_ == 0) ++empty_boards_;
  // A row of many numbers is a list of columns, or the heading of a grid.
  if (queens > 1 && notation_.kind == Kind::kNumberedGrid) return false;
  if (queens == 0) return n_ > 1;
  const auto column = static_cast<std::uint32_t>(std::ranges::find(row, 1) - row.begin());
  latest_.push_back(queens > 1 ? kCrowdedRow : column);
  if (latest_.size() > n_) latest_.erase(latest_.begin());
  place(placed_, latest_.back());
  return true;
}

void BoardScanner::estimate_size() {
  const auto length = static_cast<std::uint32_t>(run_.size());
  const std::uint32_t lines = std::ranges::max(run_) + 1;
  if (notation_.kind == Kind::kChess || notation_.kind == Kind::kPairs) {
    if (length == 2 && lines <= kMaxN) likely_n_ = std::max(likely_n_, lines);
    return;
  }
  const auto queens = static_cast<std::uint32_t>(std::ranges::count(run_, 1));
  if (length <= longest_run_ || (notation_.is_grid() && queens == 0) ||
      (notation_.kind == Kind::kNumberedGrid && queens > 1))
    return;
  longest_run_ = length;
  // One run may hold several rows of a grid, or several boards.
  if (notation_.is_grid()) {
    likely_n_ = length % queens == 0 ? length / queens : length;
  } else {
    likely_n_ = length % lines == 0 ? lines : length;
  }
}

void BoardScanner::take_drawn(std::int32_t code) {
  if (code == '\n') return end_drawn_line();
  if (is_in(queen_, code)) {
    run_.push_back(distance_);
  } else if (code < 0x80 && std::isalpha(code) != 0) {
    line_has_text_ = true;
  }
  const bool is_digit = code < 0x80 && std::isdigit(code) != 0;
  distance_ = is_digit && run_.empty() && !line_has_cells_ ? 0 : distance_ + 1;
  line_has_cells_ = line_has_cells_ || (!is_digit && code != ' ');
  if (code > ' ' && !is_digit) line_width_ = distance_;
}

void BoardScanner::end_drawn_line() {
  if (!run_.empty() && !line_has_text_ && (n_ != 1 || latest_.empty())) {
    distances_.insert(distances_.end(), run_.begin(), run_.end());
    if (run_.size() > 1) fragment_ = "a row has more than one queen";
    is_crowded_ |= run_.size() > 1;
    widest_line_ = std::max(widest_line_, line_width_);
    remove({line_start_, rest_.text.size()});
  }
  if (n_ > 0 && distances_.size() >= n_) {
    distances_.resize(n_);
    const std::uint32_t pitch = pitch_of(distances_, n_);
    const std::uint32_t margin = std::ranges::min(distances_);
    for (std::uint32_t& each : distances_)
      each = (each - margin) % pitch == 0 ? (each - margin) / pitch : kFarColumn;
    if (std::exchange(is_crowded_, false)) distances_.front() = kCrowdedRow;
    show(distances_);
    distances_.clear();
  }
  run_.clear();
  line_has_text_ = line_has_cells_ = false;
  distance_ = line_width_ = 0;
  line_start_ = rest_.text.size();
}

void BoardScanner::place(std::uint32_t row, std::uint32_t column) {
  if (placed_ == 0) board_.assign(n_, kUnsetColumn);
  board_[row] = board_[row] == kUnsetColumn ? column : kCrowdedRow;
  if (++placed_ < n_) return;
  placed_ = 0;
  show(board_);
}

void BoardScanner::show(std::span<const std::uint32_t> columns) {
  latest_.assign(columns.begin(), columns.end());
  visit_(columns);
}

void BoardScanner::remove(Extent extent) {
  std::string& text = rest_.text;
  const auto skip_back = [&](std::size_t from, std::string_view characters) {
    while (from > 0 && characters.find(text[from - 1]) != std::string_view::npos) --from;
    return from;
  };
  if (notation_.is_grid()) {
    constexpr std::size_t kLongestLabel = 8;
    const std::size_t label = skip_back(extent.start, "0123456789 \t|:[(");
    if (label > 0 && text[label - 1] == '\n' && extent.start - label <= kLongestLabel)
      extent.start = label;
  }
  // Millions of boards must not leave their punctuation behind.
  extent.start = skip_back(extent.start, " \t\r\n,'\"|[](){}");
  text.replace(extent.start, extent.end - extent.start, "\n");
  rest_.head = std::min(rest_.head, extent.start);
  rest_.tail = extent.start + 1;
}

}  // namespace qb
