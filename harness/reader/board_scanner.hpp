// Picks the boards of one notation out of text that also has prompts, labels and totals.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "model/convention.hpp"

namespace qb {

// What is left of a text when each board has become a line break.
struct Rest {
  std::string text = {};
  std::size_t head = std::string::npos;  // the length of what stood before the first board
  std::size_t tail = 0;                  // where what stood after the last board starts
};

// The scanner cuts the text into runs of cells: numbers, or a grid's symbols. Spaces, commas,
// quotes and rules stand between the cells of a run, and anything else ends it. A run that has the
// length of a row or of a board is one, and a run of another length is a label.
//
// A drawing has no cells, since its empty squares may be blank. There, each line with a queen is a
// row, and the queens' distances from the left give their columns.
class BoardScanner {
 public:
  using Visitor = std::function<void(std::span<const std::uint32_t> columns)>;

  // With n = 0 it finds no boards, and only estimates their size.
  BoardScanner(const Notation& notation, std::uint32_t n, Visitor visit);

  // Takes UTF-8 text in pieces of any size.
  void feed(std::string_view text);
  // Takes a queen that was found in another way. Its row and column count from the notation's base.
  void add_queen(std::uint64_t row, std::uint64_t column);
  void finish();

  // A part of a board, if the text has one.
  const std::optional<std::string>& fragment() const { return fragment_; }
  // The rows without a queen, and the lists of too few columns, as a search shows on its way.
  std::uint64_t gaps() const { return gaps_; }
  std::uint64_t empty_boards() const { return empty_boards_; }
  // Of a grid, these are its last N queens, whatever unfinished boards came before.
  const std::vector<std::uint32_t>& last_board() const { return latest_; }
  std::uint32_t likely_n() const { return likely_n_; }
  Rest& rest() { return rest_; }

 private:
  struct Extent {  // in the rest
    std::size_t start = 0;
    std::size_t end = 0;
  };

  void take(std::int32_t code, std::string_view bytes);
  bool is_in_a_plain_list() const;
  std::size_t take_plain_lines(std::string_view text);
  void take_mark(std::int32_t code);
  bool is_symbol(std::int32_t code) const;
  void end_word();
  bool take_cells(std::string_view word);
  bool take_grid_cells(std::string_view word);
  void add_cell(std::uint32_t cell);
  void end_run(bool ends_line = false);
  void take_pairs();
  void take_run(bool ends_line);
  void estimate_size();
  bool take_row(std::span<const std::uint32_t> row);
  void take_drawn(std::int32_t code);
  void end_drawn_line();
  void place(std::uint32_t row, std::uint32_t column);
  void show(std::span<const std::uint32_t> columns);
  void remove(Extent extent);

  Notation notation_;
  std::u32string queen_, empty_;
  std::uint32_t n_;
  Visitor visit_;

  Rest rest_;
  std::string cut_character_;  // continues in the next piece
  bool in_escape_ = false;     // such as a colour
  std::string word_;
  std::size_t token_size_ = 0;  // of the word or mark with which the rest ends
  bool line_has_text_ = false;  // other than cells
  bool line_has_cells_ = false;
  std::vector<std::uint32_t> run_;
  bool run_follows_word_ = false;
  Extent run_extent_;
  Extent inner_extent_;  // without the run's first and last cell
  std::vector<std::uint32_t> board_;
  std::uint32_t placed_ = 0;
  std::vector<std::uint32_t> latest_;

  // Of a drawing.
  std::size_t line_start_ = 0;
  std::uint32_t distance_ = 0;  // from the left, or from a row's number
  std::uint32_t line_width_ = 0;
  std::uint32_t widest_line_ = 0;
  bool is_crowded_ = false;               // a line of the board has several queens
  std::vector<std::uint32_t> distances_;  // of the board's queens so far

  std::optional<std::string> fragment_;
  std::uint64_t gaps_ = 0;
  std::uint64_t empty_rows_ = 0;  // since the last queen
  std::uint64_t empty_boards_ = 0;
  std::size_t longest_run_ = 0;
  std::uint32_t likely_n_ = 0;
};

}  // namespace qb
