#pragma once

#include <string_view>
#include <vector>

#include "model/answer.hpp"
#include "model/problem.hpp"

namespace qb {

// The answer in what a program printed. A board is stored in `columns`. Throws a UserError for
// output that is no answer.
Answer read_printed_answer(std::string_view output, Task task, std::vector<std::uint32_t>& columns);

}  // namespace qb
