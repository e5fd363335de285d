#pragma once

#include <cstdint>
#include <string>

namespace qb {

// Which common mistakes would give this wrong count of an empty board; empty if none would.
std::string count_hint(std::uint32_t n, std::uint64_t count);

}  // namespace qb
