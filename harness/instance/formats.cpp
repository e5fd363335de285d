#include "instance/formats.hpp"

#include <fmt/format.h>

#include <set>

#include "text/escape.hpp"
#include "text/readable.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

std::uint32_t take_size(Tokens& tokens) {
  const std::uint64_t line = tokens.line();
  const std::uint32_t n = tokens.take_number("the size of the board");
  if (n < 1 || n > kLargestN)
    tokens.fail(line, fmt::format("the size {} is past the limit; write one from 1 to {}", n,
                                  grouped(kLargestN)));
  return n;
}

// Statements may come in any order, so ranges are checked only when all are read.
class Statements {
 public:
  explicit Statements(Tokens& tokens) : tokens_(tokens) {
    if (tokens_.take_if("language")) {
      tokens_.take();  // its name
      tokens_.take();  // and its version
    }
    while (!tokens_.peek().empty()) read_one();
    if (n_ == 0) tokens_.fail_for_want_of("the size, as 'letting n = 8',");
  }

  Instance instance(const std::string& file) const {
    if (seen_.size() == 1) tokens_.fail_for_want_of("'init', 'blocks' or 'diags'");
    Instance instance{n_, squares(init_, 0, "init"), squares(blocks_, 1, "blocks")};
    if (!seen_.contains("diags") && !promised_) return instance;
    if (promised_.value_or(diags_.size()) != diags_.size()) {
      tokens_.fail(diags_line_,
                   fmt::format("numdiags is {}, but diags lists {}; check that the file is whole",
                               *promised_, diags_.size()));
    }
    instance.place_of_diagonals = fmt::format("{}:{}", file, diags_line_);
    instance.diagonals.emplace();
    for (const auto& [number, kind, line] : diags_) {
      if (number > 2 * n_ - 2 || kind > 1)
        tokens_.fail(
            line,
            fmt::format("[{}, {}] is off the board; write a diagonal from 0 to {}, and then 0 or 1",
                        number, kind, 2 * n_ - 2));
      instance.diagonals->push_back({number, kind == 1});
    }
    return instance;
  }

 private:
  struct Pair {
    std::uint32_t first, second, line;
  };

  void read_one() {
    tokens_.take_if("letting");
    const std::uint64_t line = tokens_.line();
    const std::string name = canonical(tokens_.peek());
    if (name != "n" && name != "init" && name != "blocks" && name != "diags" && name != "numdiags")
      tokens_.fail_for_want_of("n, init, blocks, numdiags or diags");
    if (!seen_.insert(name).second) tokens_.fail(line, quote(name) + " is given twice; keep one");
    tokens_.take();
    if (!tokens_.take_if("be")) tokens_.expect("=");
    if (name.ends_with("diags")) diags_line_ = line;
    if (name == "n") {
      n_ = take_size(tokens_);
    } else if (name == "numdiags") {
      promised_ = tokens_.take_number("the number of diagonals");
    } else {
      read_pairs(name == "init" ? init_ : name == "blocks" ? blocks_ : diags_);
    }
    tokens_.take_if(";");
  }

  void read_pairs(std::vector<Pair>& pairs) {
    tokens_.expect("[");
    while (tokens_.peek() == "[") {
      Pair& pair = pairs.emplace_back(Pair{0, 0, static_cast<std::uint32_t>(tokens_.line())});
      tokens_.take();
      pair.first = tokens_.take_number("a number on the board");
      tokens_.expect(",");
      pair.second = tokens_.take_number("a number on the board");
      tokens_.take_if(",");
      tokens_.expect("]");
      tokens_.take_if(",");
    }
    if (!tokens_.take_if("]"))
      tokens_.fail_for_want_of("a pair such as [1, 2], or the closing ']'");
  }

  std::vector<Square> squares(const std::vector<Pair>& pairs, std::uint32_t base,
                              const char* name) const {
    std::vector<Square> squares;
    squares.reserve(pairs.size());
    for (const auto& [row, column, line] : pairs) {
      if (row - base >= n_ || column - base >= n_) {
        tokens_.fail(
            line,
            fmt::format("[{}, {}] is off the board; in '{}', write rows and columns from {} to {}",
                        row, column, name, base, n_ - 1 + base));
      }
      squares.push_back({row - base, column - base});
    }
    return squares;
  }

  Tokens& tokens_;
  std::set<std::string> seen_;
  std::uint32_t n_ = 0;
  std::optional<std::size_t> promised_;
  std::uint64_t diags_line_ = 0;
  std::vector<Pair> init_, blocks_, diags_;
};

}  // namespace

Instance parse_columns(Tokens& tokens) {
  Instance instance{take_size(tokens)};
  for (std::uint32_t row = 0; row < instance.n; ++row) {
    tokens.take_if(",");
    const std::uint64_t line = tokens.line();
    if (tokens.peek().empty())
      tokens.fail_for_want_of(
          fmt::format("the column of row {} of {}, or 0,", row + 1, instance.n));
    const std::uint32_t column = tokens.take_number("a column");
    if (column > instance.n)
      tokens.fail(line,
                  fmt::format("column {} is off the board; write 1 to {}, or 0 for an open row",
                              column, instance.n));
    if (column != 0) instance.queens.push_back({row, column - 1});
  }
  tokens.take_if(",");
  if (!tokens.peek().empty())
    tokens.fail(tokens.line(),
                fmt::format("{} follows the last of {}; start the file with N, and give N columns",
                            quote(tokens.peek()), plural(instance.n, "row")));
  return instance;
}

Instance parse_statements(Tokens& tokens, const std::string& file) {
  return Statements(tokens).instance(file);
}

}  // namespace qb
