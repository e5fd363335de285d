// What `check` prints.
#pragma once

#include "run/examination.hpp"

namespace qb {

// With a mistake, also a command line that shows it again.
void print_exam(const Exam& exam, const ExamResult& result);

}  // namespace qb
