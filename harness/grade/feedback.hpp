// What a student is told. It speaks of their program, and never of qbench's flags.
#pragma once

#include "document/document.hpp"
#include "grade/marks.hpp"

namespace qb {

// "12.5"
std::string points_text(double points);
// Why the program is suspected of storing its answers, if it is.
std::string reason_for_flag(const Mark& mark);

// "The teacher set this mark, where qbench gave 60 points.", or nothing.
std::string overruling_of(const Mark& mark);
// Whether the program would pass, and how near it came to the limits of the groups that are shown.
std::string judges_verdict(const Mark& mark);

enum class FeedbackReader {
  kStudent,
  kResubmitting,  // who must learn nothing of a hidden group, nor how to avoid a flag
};

// The points and the result of each size, and then the first failure. A hidden group shows only its
// points.
Document feedback_for(const Mark& whole, FeedbackReader reader = FeedbackReader::kStudent);

}  // namespace qb
