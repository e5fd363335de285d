// Carries a solver's answers to the supervisor, which alone judges them.
#pragma once

#include "model/problem.hpp"
#include "util/files.hpp"

namespace qb {

// An answer equal to the
// one before is left out, so a million timed calls are all checked at the price of one.
class AnswerLog {
 public:
  explicit AnswerLog(int descriptor) : descriptor_(descriptor) {}

  void add(const Answer& answer);

 private:
  int descriptor_;
  std::optional<Mapping> written_;
  std::optional<Answer> latest_;  // points into `written_`
  std::size_t latest_offset_ = 0;
};

// The answers point into `log`. One that was cut short is dropped.
std::vector<Answer> read_answers(std::string_view log);

}  // namespace qb
