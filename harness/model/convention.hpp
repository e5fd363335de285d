// How a program takes N, and how it prints its answer.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace qb {

enum class Input { kStdin, kArgument, kFile, kCases, kUntilZero, kFunction, kFixed };
enum class Output { kCount, kBoard, kBoards };

// How a board is written.
struct Notation {
  enum class Kind {
    kColumns,      // 2 4 1 3
    kColumnLines,  // the same over several lines
    kGrid,         // . Q . .
    kChess,        // a2 b4 c1 d3
    kPairs,        // (1, 2) (2, 4) (3, 1) (4, 3)
  };
  Kind kind = Kind::kColumns;
  std::uint32_t base = 1;  // the number of the first column
  std::string queen = {};  // a grid's symbol
  std::string empty = {};  // a grid's one or two other symbols
};

struct Convention {
  Input input = Input::kStdin;
  Output output = Output::kCount;
  Notation notation = {};
  // Which whole number of the output is the count: 0 is the first, and -1 the last. Boards need
  // none.
  std::optional<int> position = {};
  std::string pattern = {};  // finds the count instead
  std::uint32_t fixed_n = 0;
  bool waits = false;     // for another line before it exits, as after "Press Enter"
  bool is_guess = false;  // no reading of the output gave a right answer

  bool has_total() const { return position || !pattern.empty(); }
};

// What the user says about a convention. qbench finds the rest.
struct ConventionChoice {
  std::optional<Input> input = {};
  std::optional<Output> output = {};
  std::string pattern = {};
  bool strict = false;  // only the judge's form: N on standard input, and the bare answer
};

std::string name_of(Input input);
std::string name_of(Output output);
std::string name_of(Notation::Kind kind);
Input parse_input(std::string_view text);
Output parse_output(std::string_view text);
Notation::Kind parse_notation(std::string_view text);

// "reads N from standard input, and prints the count"
std::string describe(const Convention& convention);
// What a program gets on standard input.
std::string standard_input(const Convention& convention, std::uint32_t n);

}  // namespace qb
