#pragma once

#include "analysis/results.hpp"
#include "report/document.hpp"

namespace qb {

// The board of a result whose outcome has one, with any two queens that attack each other marked.
Figure board_figure(const Result& result);

}  // namespace qb
