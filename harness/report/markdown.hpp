#pragma once

#include "report/document.hpp"

#include <string>

namespace qb {

std::string to_markdown(const Document& document);

}  // namespace qb
