#include "lanes.hpp"

#include <qbench/bits.hpp>

#include <algorithm>
#include <cstring>
#include <numeric>

namespace color_join {
namespace {

static_assert(std::endian::native == std::endian::little,
              "windows are read as little-endian words");

// Only the most central diagonals are shared by enough lanes to fill blocks.
constexpr int kCandidates = 10;

// What any lane costs, as a share of what one that shares no diagonal costs.
constexpr float kFixedCost = 0.05F;

using qbench::count_bits;

// Placements by label, and within a label by their most central diagonals.
struct Sorted {
  std::vector<Diagonals> placements;
  std::vector<std::uint32_t> starts;  // of each label, and then the end
};

Sorted sort_placements(const Placements& placements, const Labels& labels,
                       std::size_t kept_labels) {
  std::vector<Diagonals> found;
  std::vector<std::uint16_t> found_labels;
  placements.for_each([&](const Placement& each) {
    if (labels.of(each.columns) >= kept_labels) return;
    found.push_back(each.diagonals);
    found_labels.push_back(labels.of(each.columns));
  });
  const auto bits = std::bit_width(found.size() / kept_labels | 1);
  const auto key = [&](std::size_t index) {
    return std::size_t{found_labels[index]} << bits | found[index] >> (64 - bits);
  };
  std::vector<std::uint32_t> next((kept_labels << bits) + 1);
  for (std::size_t index = 0; index < found.size(); ++index) ++next[key(index) + 1];
  std::partial_sum(next.begin(), next.end(), next.begin());

  Sorted sorted{std::vector<Diagonals>(found.size() + kLaneBits), {}};
  for (std::size_t label = 0; label <= kept_labels; ++label)
    sorted.starts.push_back(next[label << bits]);
  for (std::size_t index = 0; index < found.size(); ++index)
    sorted.placements[next[key(index)]++] = found[index];
  return sorted;
}

// Starts each lane with the first free placement, and looks for company in a window after it.
class Packer {
 public:
  Packer(const std::vector<Diagonals>& placements, const Usage& usage)
      : placements_(placements),
        usage_(usage),
        stride_(placements.size() / 8 + 8),
        users_((kCandidates + 7) / 8 * 8 * stride_),
        taken_(stride_) {
    for (std::size_t byte = 0; byte < placements.size() / 8; ++byte) {
      for (int first = 0; first < kCandidates; first += 8) {
        const std::uint64_t users = users_by_bit(&placements[8 * byte], 56 - first);
        for (int bit = 0; bit < 8; ++bit) {
          users_[static_cast<std::size_t>(first + 7 - bit) * stride_ + byte] =
              static_cast<std::uint8_t>(users >> 8 * bit);
        }
      }
    }
  }

  void pack(std::size_t first, std::size_t end, std::uint32_t row_start, Lanes& packed) {
    for (std::size_t byte = first / 8; 8 * byte < end;) {
      const std::size_t reach = std::min<std::size_t>(end - 8 * byte, 64);
      const std::uint64_t free = ~window(&taken_[byte]) & ~std::uint64_t{0} >> (64 - reach);
      if ((free & 0xFF) == 0) {
        ++byte;
        continue;
      }
      std::size_t slot = packed.members.size();
      packed.members.resize(slot + kLaneBits, kAbsent);
      std::uint64_t taken = window(&taken_[byte]);
      for (std::uint64_t left = choose(byte, free); left != 0 && slot < packed.members.size();
           left &= left - 1) {
        packed.members[slot++] =
            placements_[8 * byte + static_cast<std::size_t>(std::countr_zero(left))];
        taken |= left & -left;
      }
      std::memcpy(&taken_[byte], &taken, sizeof(taken));
      packed.row_starts.push_back(row_start);
    }
  }

 private:
  static std::uint64_t window(const std::uint8_t* bits) {
    std::uint64_t word = 0;
    std::memcpy(&word, bits, sizeof(word));
    return word;
  }

  // Narrows `free` to the users of one diagonal after another, while that lowers the cost of a
  // member.
  std::uint64_t choose(std::size_t byte, std::uint64_t free) const {
    const Diagonals seed = placements_[8 * byte + static_cast<std::size_t>(std::countr_zero(free))];
    Signature open = signature_of(seed) & ~(~Signature{0} >> kCandidates);
    const auto cost = [](float passing, int members) {
      return (passing + kFixedCost) / static_cast<float>(std::min<int>(members, kLaneBits));
    };
    for (float passing = 1; open != 0;) {
      float best_score = 0;
      int best = 0;
      for (Signature left = open; left != 0; left &= left - 1) {
        const int bit = std::countr_zero(left);
        const float score = static_cast<float>(count_bits(free & users(bit, byte))) /
                            (1 - usage_[static_cast<std::size_t>(bit)]);
        best = score > best_score ? bit : best;
        best_score = std::max(score, best_score);
      }
      const std::uint64_t narrowed = free & users(best, byte);
      const float fewer = passing * (1 - usage_[static_cast<std::size_t>(best)]);
      if (cost(fewer, count_bits(narrowed)) > cost(passing, count_bits(free))) break;
      free = narrowed;
      passing = fewer;
      open ^= Signature{1} << best;
    }
    return free;
  }

  std::uint64_t users(int bit, std::size_t byte) const {
    return window(&users_[static_cast<std::size_t>(31 - bit) * stride_ + byte]);
  }

  const std::vector<Diagonals>& placements_;
  const Usage& usage_;
  std::size_t stride_;
  std::vector<std::uint8_t> users_;  // a bit for each placement, for each candidate diagonal
  std::vector<std::uint8_t> taken_;
};

}  // namespace

Usage usage_in(const SquareClass& squares, int queens) {
  // A little under the chance of a queen on a square, as queens push each other off long diagonals.
  const float share = 0.85F * static_cast<float>(queens) /
                      static_cast<float>(std::max(1, squares.rows() * squares.columns()));
  Usage usage{};
  for (int row = 0; row < squares.rows(); ++row) {
    for (int column = 0; column < squares.columns(); ++column) {
      const Square square = squares.square(row, column);
      for (const std::size_t number : {square.rising, square.falling}) {
        if (number < usage.size()) usage[31 - number] += share;
      }
    }
  }
  return usage;
}

Signature Lanes::shared_by(std::size_t lane) const {
  Diagonals shared = kAbsent;
  for (const Diagonals member : std::span(members).subspan(lane * width, width)) shared &= member;
  return signature_of(shared);
}

void Lanes::add(const Placements& placements, const Labels& labels, std::size_t kept_labels,
                std::size_t first_row) {
  const auto row_start = [&](std::size_t label) {
    return static_cast<std::uint32_t>((first_row + label) * table_stride);
  };
  if (width == 1) {
    placements.for_each([&](const Placement& each) {
      if (labels.of(each.columns) >= kept_labels) return;
      row_starts.push_back(row_start(labels.of(each.columns)));
      members.push_back(each.diagonals);
    });
    return;
  }
  const Sorted sorted = sort_placements(placements, labels, kept_labels);
  Packer packer(sorted.placements, usage);
  for (std::size_t label = 0; label < kept_labels; ++label)
    packer.pack(sorted.starts[label], sorted.starts[label + 1], row_start(label), *this);
}

}  // namespace color_join
