// Checks queens against each other and against the constraints of their board.
#pragma once

#include <array>
#include <functional>

#include "model/problem.hpp"

namespace qb {

struct Conflict {
  Square queen;
  std::optional<Square> attacker;  // none: `queen` is off the board
};

// Stands for a number in text that is negative, or too large for any board.
constexpr std::uint32_t kFarColumn = 0xFFFFFFF0;
// Stands for the columns of a row that has more than one queen.
constexpr std::uint32_t kCrowdedRow = 0xFFFFFFF1;

// Checks a placement in linear time, one row after another, without knowing N in advance.
class BoardChecker {
 public:
  BoardChecker();

  void add(std::uint32_t column);
  std::uint32_t rows() const { return rows_; }
  // Once true, the conflict is settled among the rows so far, and later ones need not be kept.
  bool is_invalid() const { return invalid_; }

  // `column_of` gives back the column of an earlier row; it is asked in rising order.
  std::optional<Conflict> finish(
      const std::function<std::uint32_t(std::uint32_t)>& column_of) const;

 private:
  // Pages are made on first use, so memory follows the board and not the limit on N.
  class Lines {
   public:
    explicit Lines(std::size_t lines) : pages_(lines / kPageBits + 1) {}
    bool claim(std::uint32_t line);

   private:
    static constexpr std::uint32_t kPageBits = 1 << 20;
    using Page = std::array<std::uint64_t, kPageBits / 64>;

    std::vector<std::unique_ptr<Page>> pages_;
  };

  Lines columns_;
  Lines sums_;
  Lines differences_;
  std::uint32_t rows_ = 0;
  bool invalid_ = false;
  Square attacked_;
  Square rightmost_;
};

std::optional<Conflict> find_conflict(std::span<const std::uint32_t> columns);

std::string describe(const Conflict& conflict, std::uint32_t n);

// The constraint that a queen on this square of the board breaks, if any.
std::optional<std::string> violation_by(const Problem& problem, Square queen);

// Whether the square is blocked, or on an excluded diagonal.
bool is_forbidden(const Problem& problem, Square square);

// Why the placed queens alone leave no solution, if they do.
std::optional<std::string> why_impossible(const Problem& problem);

// What is wrong with a board of `problem.n` columns, if anything.
std::optional<std::string> why_invalid(const Problem& problem,
                                       std::span<const std::uint32_t> columns);

// Whether the board is the least of its rotations and reflections, and so stands for them all.
bool is_canonical(std::span<const std::uint32_t> columns);

// Checks a list of boards as they come, in eight bytes for each.
class BoardList {
 public:
  explicit BoardList(Problem problem) : problem_(std::move(problem)) {}

  void add(std::span<const std::uint32_t> columns);
  std::uint64_t size() const { return size_; }
  std::uint64_t valid() const { return valid_; }
  // The first board that is not valid, or else the first board.
  const std::vector<std::uint32_t>& example() const { return example_; }
  // An invalid or a repeated board. Repeats are noticed up to kMaxEnumerateN.
  std::optional<std::string> error();

 private:
  Problem problem_;
  std::uint64_t size_ = 0;
  std::uint64_t valid_ = 0;
  std::vector<std::vector<std::uint64_t>> packed_;  // by their last two columns
  std::vector<std::uint32_t> example_;
  std::optional<std::string> error_;
};

}  // namespace qb
