// Names the mistakes in typed YAML that the parser lets through, or reports far from their cause.
// Each is thrown as a UserError.
#pragma once

#include <yaml-cpp/exceptions.h>

#include "config/node.hpp"
#include "text/source.hpp"

namespace qb {

std::string place_of(const Source& source, const YAML::Mark& mark);

// What word processors and web pages put in, and YAML would take as part of a value.
void refuse_typography(const Node& scalar, bool quoted);

void refuse_bad_line_starts(const Source& source);

[[noreturn]] void explain(const Source& source, const YAML::Exception& error);

}  // namespace qb
