// What a student is told. It speaks of their program, and never of qbench's flags.
#pragma once

#include "document/document.hpp"
#include "grade/marks.hpp"

namespace qb {

// "12.5"
std::string points_text(double points);
// Why the program is suspected of storing its answers, if it is.
std::string reason_for_flag(const Mark& mark);

enum class FeedbackReader {
  kStudent,
  kResubmitting,   // who must not learn how to avoid a flag
  kWithTheConfig,  // from whom no group is hidden
};

// The points and the result of each size, and then the first failure. A hidden group shows only its
// points.
Document feedback_for(const Mark& mark, FeedbackReader reader = FeedbackReader::kStudent);

}  // namespace qb
