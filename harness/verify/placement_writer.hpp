#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string_view>

namespace qb {

// Hands the 1-based columns, one to a line, to `write` in pieces.
void write_placement(std::span<const std::uint32_t> columns,
                     const std::function<void(std::string_view)>& write);

}  // namespace qb
