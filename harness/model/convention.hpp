// How a program takes N, and how it prints its answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace qb {

enum class Input { kStdin, kArgument, kFile, kCases, kUntilZero, kFunction, kFixed };
enum class Output { kCount, kBoard, kBoards, kLastBoard };

// How a board is written.
struct Notation {
  enum class Kind {
    kColumns,       // 2 4 1 3
    kColumnLines,   // the same over several lines
    kGrid,          // . Q . .
    kChess,         // a2 b4 c1 d3
    kPairs,         // (1, 2) (2, 4) (3, 1) (4, 3)
    kNumberedGrid,  // 0 3 0 0
    kDrawing,       // |   | Q |   |   |
    kPattern,       // a row and a column in each match of the convention's pattern
    kGridLines,     // a grid with each square on a line of its own
  };
  Kind kind = Kind::kColumns;
  std::uint32_t base = 1;  // the number of the first column
  std::string queen = {};  // a grid's symbol, or a word such as True
  std::string empty = {};  // a grid's one or two other symbols, or a word

  bool is_grid() const {
    return kind == Kind::kGrid || kind == Kind::kNumberedGrid || kind == Kind::kGridLines;
  }
  bool spans_lines() const { return kind == Kind::kColumnLines || kind == Kind::kGridLines; }
};

struct Convention {
  Input input = Input::kStdin;
  Output output = Output::kCount;
  Notation notation = {};
  std::string pattern = {};  // finds the count, in the text outside the boards
  std::uint32_t fixed_n = 0;
  bool waits = false;  // for another line before it exits, as after "Press Enter"
  bool uses_output_file = false;
  // No words call the number beside the boards a total, so it may be something else.
  bool total_is_unlabelled = false;

  // Some programs show each board, or the first few, in another notation too.
  std::optional<Notation> second_notation = {};
  bool second_shows_all = false;

  std::vector<std::string> arguments = {};  // with placeholders such as {n}
  // Where its text has numbers when it is watched. A number in another place is not explained.
  std::vector<std::string> known_places = {};

  bool has_total() const { return !pattern.empty() && notation.kind != Notation::Kind::kPattern; }
};

// Finds a number that stands alone on its line.
constexpr std::string_view kBarePattern = R"((?m)^\s*(-?\d[\d,.]*)\s*$)";
// In place of a pattern, this says that no number in the output is the count.
constexpr std::string_view kNoPattern = "none";

// What the user says about a convention. qbench finds the rest.
struct ConventionChoice {
  std::optional<Input> input = {};
  std::optional<Output> output = {};
  std::string pattern = {};
  bool strict = false;        // only the judge's form: N on standard input, and the bare answer
  std::uint32_t only_n = 0;   // the size, if the user gave just one
  std::string encoding = {};  // of the sources
  std::vector<std::string> arguments = {};

  bool names_a_form() const { return input || output || !pattern.empty() || !arguments.empty(); }
};

std::vector<std::string> input_names();
std::vector<std::string> output_names();
std::string name_of(Input input);
std::string name_of(Output output);
std::string name_of(Notation::Kind kind);
Input parse_input(std::string_view text);
Output parse_output(std::string_view text);
// The words of a text such as "{n} {threads}".
std::vector<std::string> parse_arguments(std::string_view text);
bool passes_n(const std::vector<std::string>& arguments);
Notation::Kind parse_notation(std::string_view text);

// "reads N from standard input, and prints the count"
std::string describe(const Convention& convention);
// As they are typed in a shell: "--input stdin --output count --pattern 'Total: (\d+)'"
std::string flags_for(const Convention& convention);
// What a program gets on standard input. Few conventions take more than one size.
std::string standard_input(const Convention& convention, const std::vector<std::uint32_t>& sizes);

}  // namespace qb
