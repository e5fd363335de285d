// Gathers lanes into blocks of 512 bits, and turns the blocks sideways: one slice for each
// diagonal, with a bit for each placement that avoids it.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "lanes.hpp"

namespace color_join {

constexpr std::size_t kBlockBytes = 64;
constexpr std::size_t kBlockBits = 8 * kBlockBytes;

struct alignas(64) Slice {
  std::array<std::uint8_t, kBlockBytes> bytes;
};

struct Block {
  // By diagonal number. Number 2N is no diagonal, so every member avoids it.
  std::span<const Slice> avoiders;
  const std::uint32_t* row_starts;  // of each lane
};

// A node of a tree. All its placements, and all below it, use the `shared` diagonals.
struct Branch {
  std::size_t depth;
  Signature shared;
  std::size_t blocks;
};

class Slices {
 public:
  Slices(int n, const Lanes& lanes);

  // Each parent before its children.
  const std::vector<Branch>& branches() const { return branches_; }
  std::size_t blocks() const { return slices_.size() / block_slices_; }
  // They are numbered in the order of their branches.
  Block block(std::size_t index) const {
    return {{&slices_[index * block_slices_], block_slices_}, &row_starts_[index * block_lanes_]};
  }

 private:
  struct Entry {
    Signature shared;
    std::uint32_t lane;
  };

  std::span<Entry> grow(std::span<Entry> entries, std::size_t depth, Signature shared,
                        const Usage& usage, std::vector<std::span<Entry>>& owned);
  Signature best_diagonal(std::span<const Entry> entries, Signature excluded,
                          const Usage& usage) const;
  void add_block(std::span<const Entry> entries, const Lanes& lanes);

  std::size_t block_slices_;
  std::size_t block_lanes_;
  std::vector<Branch> branches_;
  std::vector<Slice> slices_;
  std::vector<std::uint32_t> row_starts_;
};

}  // namespace color_join
