#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace qb {

// What one call of a solver claimed. Nobody has checked it yet.
struct Answer {
  enum class Kind : std::uint32_t { kCount, kBoard, kNone, kText };

  Kind kind = Kind::kCount;
  std::uint64_t count = 0;
  std::span<const std::uint32_t> columns = {};  // 0-based
  std::uint64_t call = 0;                       // how many calls came before it in its process
  std::string_view text = {};                   // what a program printed
};

// Boards are filled with this before a call, so that a row which the solver skips shows.
constexpr std::uint32_t kUnsetColumn = 0xFEFEFEFE;

}  // namespace qb
