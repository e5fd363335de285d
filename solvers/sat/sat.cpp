// Hands the board to the CaDiCaL SAT solver: a variable for each free square, at least one queen on
// each open row and column, and at most one on every line.

#include <cadical.hpp>
#include <qbench/open_board.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <span>
#include <vector>

namespace {

constexpr std::uint32_t kMostOpenRows = 512;
constexpr int kSatisfiable = 10;
constexpr int kUnsatisfiable = 20;

// A clause for each pair propagates best, but their number is quadratic.
constexpr std::size_t kLongestPairwise = 32;
constexpr std::size_t kGroup = 5;

// CaDiCaL learns a clause from each conflict, and tells of its search in no other way.
struct LearnedClauses : CaDiCaL::Learner {
  bool learning(int /*size*/) override {
    ++count;
    return false;
  }
  void learn(int /*literal*/) override {}

  std::uint64_t count = 0;
};

class Formula {
 public:
  Formula() { solver.set("quiet", 1); }

  int new_variable() { return ++variables_; }
  int variables() const { return variables_; }
  std::uint64_t clauses() const { return clauses_; }

  void at_least_one(std::span<const int> literals) {
    for (const int literal : literals) solver.add(literal);
    solver.add(0);
    ++clauses_;
  }

  // A long list is shortened by a new variable that stands for "one of this group".
  void at_most_one(std::vector<int> literals) {
    const bool is_long = literals.size() > kLongestPairwise;
    while (is_long && literals.size() > kGroup + 1) {
      std::vector<int> group(literals.end() - kGroup, literals.end());
      literals.resize(literals.size() - kGroup);
      literals.push_back(new_variable());
      group.push_back(-literals.back());
      at_most_one(group);
    }
    for (std::size_t later = 1; later < literals.size(); ++later) {
      for (const int earlier : std::span(literals).first(later))
        at_least_one(std::array{-earlier, -literals[later]});
    }
  }

  CaDiCaL::Solver solver;

 private:
  int variables_ = 0;
  std::uint64_t clauses_ = 0;
};

bool find(const qbench::Problem& problem, qbench::Columns columns) {
  const qbench::OpenBoard board(problem, kMostOpenRows);
  if (!board.possible()) return false;
  problem.report_note(std::string("CaDiCaL ") + CaDiCaL::Solver::version());

  LearnedClauses learned;
  Formula formula;
  formula.solver.connect_learner(&learned);
  std::vector<qbench_square> squares;  // by variable, from 1
  std::map<std::uint32_t, std::vector<int>> on_row, on_column, on_sum, on_difference;
  for (const std::uint32_t row : board.rows()) {
    for (const std::uint32_t column : board.columns()) {
      if (!board.is_free(row, column)) continue;
      squares.push_back({row, column});
      const int variable = formula.new_variable();
      for (auto* line : {&on_row[row], &on_column[column], &on_sum[row + column],
                         &on_difference[board.difference(row, column)]})
        line->push_back(variable);
    }
  }
  for (const std::uint32_t row : board.rows()) formula.at_least_one(on_row[row]);
  for (const std::uint32_t column : board.columns()) formula.at_least_one(on_column[column]);
  for (const auto* lines : {&on_row, &on_column, &on_sum, &on_difference}) {
    for (const auto& [line, variables] : *lines) formula.at_most_one(variables);
  }

  const int verdict = formula.solver.solve();
  problem.report_counter("variables", formula.variables());
  problem.report_counter("clauses", formula.clauses());
  problem.report_counter("learned clauses", learned.count);
  if (verdict == kUnsatisfiable) return false;
  if (verdict != kSatisfiable) throw qbench::GaveUp("CaDiCaL stopped without a verdict");
  qbench::write_placed_queens(problem, columns);
  for (int variable = 0; const qbench_square square : squares) {
    if (formula.solver.val(++variable) > 0) columns[square.row] = square.column;
  }
  return true;
}

}  // namespace

QBENCH_PLUGIN({
    .name = "sat",
    .description = "A variable for each square, solved by CaDiCaL; up to 512 open rows",
    .find = find,
    .takes_queens = true,
    .takes_blocks = true,
    .takes_diagonals = true,
})
