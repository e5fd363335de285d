#include "slices.hpp"

#include <algorithm>

namespace color_join {
namespace {

// Filtering by a diagonal that fewer placements use costs more than it saves.
constexpr float kLeastUsage = 0.1F;

// Gives each bit of a byte a byte of its own.
constexpr auto kSpread = [] {
  std::array<std::uint64_t, 256> spread{};
  for (std::size_t byte = 1; byte < spread.size(); ++byte)
    spread[byte] = spread[byte / 2] << 8 | byte % 2;
  return spread;
}();

}  // namespace

Slices::Slices(int n, const Lanes& lanes)
    : block_slices_(static_cast<std::size_t>(2 * n + 1)), block_lanes_(kBlockBits / lanes.width) {
  std::vector<Entry> entries;
  entries.reserve(lanes.size());
  for (std::uint32_t lane = 0; lane < lanes.size(); ++lane)
    entries.push_back({lanes.shared_by(lane), lane});
  slices_.reserve((entries.size() / block_lanes_ + 1) * block_slices_);
  row_starts_.reserve(entries.size() + block_lanes_);
  std::vector<std::span<Entry>> owned;  // by each branch
  const std::size_t rest = grow(entries, 0, 0, lanes.usage, owned).size();
  // What fills no block follows the root's own entries, and becomes its last, padded block.
  owned.front() = {owned.front().data(), owned.front().size() + rest};
  for (std::size_t branch = 0; branch < owned.size(); ++branch) {
    for (std::size_t first = 0; first < owned[branch].size(); first += block_lanes_) {
      add_block(owned[branch].subspan(first, std::min(block_lanes_, owned[branch].size() - first)),
                lanes);
      ++branches_[branch].blocks;
    }
  }
}

// The one that saves most and fills a block, judged on a sample that byte counters can hold.
Signature Slices::best_diagonal(std::span<const Entry> entries, Signature excluded,
                                const Usage& usage) const {
  if (entries.size() < block_lanes_) return 0;
  const std::size_t step = (entries.size() - 1) / 255 + 1;
  std::array<std::uint64_t, 4> counters{};
  for (std::size_t index = 0; index < entries.size(); index += step) {
    const Signature open = entries[index].shared & ~excluded;
#pragma GCC unroll 4
    for (std::size_t byte = 0; byte < 4; ++byte) counters[byte] += kSpread[open >> 8 * byte & 0xFF];
  }
  Signature best = 0;
  float best_saving = 0;
  for (std::size_t bit = 0; bit < usage.size(); ++bit) {
    const std::size_t users = (counters[bit / 8] >> 8 * (bit % 8) & 0xFF) * step;
    const float saving = static_cast<float>(users) * usage[bit] * usage[bit];
    if (users < block_lanes_ || usage[bit] < kLeastUsage || saving <= best_saving) continue;
    best = Signature{1} << bit;
    best_saving = saving;
  }
  return best;
}

// Gives the lanes that share the best diagonal to a child, again and again, and keeps whole blocks
// of the others. Those that fill no block are returned to the parent, so only the root pads.
std::span<Slices::Entry> Slices::grow(std::span<Entry> entries, std::size_t depth, Signature shared,
                                      const Usage& usage, std::vector<std::span<Entry>>& owned) {
  owned.emplace_back();
  const std::size_t branch = branches_.size();
  branches_.push_back({depth, shared, 0});
  for (Signature tried = shared, best = 0; (best = best_diagonal(entries, tried, usage)) != 0;
       tried |= best) {
    std::size_t users = 0;
    for (Entry& entry : entries) {  // std::partition, without its unpredictable branches
      const bool uses = (entry.shared & best) != 0;
      std::swap(entry, entries[users]);
      users += uses ? 1 : 0;
    }
    if (users < block_lanes_) continue;
    entries = entries.subspan(
        users - grow(entries.first(users), depth + 1, shared | best, usage, owned).size());
  }
  owned[branch] = entries.first(entries.size() / block_lanes_ * block_lanes_);
  return entries.subspan(owned[branch].size());
}

void Slices::add_block(std::span<const Entry> entries, const Lanes& lanes) {
  std::array<Diagonals, kBlockBits> members;
  auto next = members.begin();
  for (const Entry& entry : entries) {
    for (std::size_t slot = 0; slot < lanes.width; ++slot)
      *next++ = lanes.members[entry.lane * lanes.width + slot];
    row_starts_.push_back(lanes.row_starts[entry.lane]);
  }
  std::fill(next, members.end(), kAbsent);
  row_starts_.resize(row_starts_.size() + block_lanes_ - entries.size());

  std::array<Slice, 64> avoiders;
  for (std::size_t byte = 0; byte < kBlockBytes; ++byte) {
    for (std::size_t first = 0; first < block_slices_; first += 8) {
      const std::uint64_t users = users_by_bit(&members[8 * byte], static_cast<int>(56 - first));
#pragma GCC unroll 8
      for (std::size_t bit = 0; bit < 8; ++bit)
        avoiders[first + 7 - bit].bytes[byte] = static_cast<std::uint8_t>(~users >> 8 * bit);
    }
  }
  slices_.insert(slices_.end(), avoiders.begin(),
                 avoiders.begin() + static_cast<std::ptrdiff_t>(block_slices_));
}

}  // namespace color_join
