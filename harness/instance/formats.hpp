// The two grammars of an instance file.
#pragma once

#include "instance/instance.hpp"
#include "instance/tokens.hpp"

namespace qb {

// Baekjoon 30242: N, and then each row's column or 0.
Instance parse_columns(Tokens& tokens);

// CSPLib: statements such as "letting n = 8".
Instance parse_statements(Tokens& tokens, const std::string& file);

}  // namespace qb
