#pragma once

#include "report/document.hpp"

namespace qb {

// Writes to standard output, fitted to the terminal if that is one.
void print_document(const Document& document);

}  // namespace qb
