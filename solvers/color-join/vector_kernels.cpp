// The kernel in Highway's portable SIMD. foreach_target.h includes this file again for each
// instruction set, and the code is the same for every width of vector.

#include <algorithm>
#include <array>
#include <utility>

#include "kernel.hpp"

// SVE's vectors have no size, and so cannot stand in arrays.
#define HWY_DISABLED_TARGETS \
  (HWY_SSSE3 | HWY_SSE4 | HWY_AVX3 | HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128)
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "vector_kernels.cpp"
#include <hwy/foreach_target.h>
#include <hwy/highway.h>

#if HWY_TARGET == HWY_AVX3_DL || HWY_TARGET == HWY_AVX2 || HWY_TARGET == HWY_NEON
HWY_BEFORE_NAMESPACE();
namespace color_join::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::ScalableTag<std::uint8_t>;
using Bytes = hn::Vec<ByteTag>;
constexpr ByteTag kBytes;
constexpr std::size_t kWidth = hn::MaxLanes(kBytes);

// The positions of the bits of each byte.
constexpr auto kSetBits = [] {
  std::array<std::array<std::uint8_t, 8>, 256> positions{};
  for (std::size_t byte = 0; byte < positions.size(); ++byte) {
    std::size_t found = 0;
    for (std::uint8_t bit = 0; bit < 8; ++bit) {
      if ((byte >> bit & 1) != 0) positions[byte][found++] = bit;
    }
  }
  return positions;
}();

using WordTag = hn::ScalableTag<std::uint32_t>;

#if HWY_TARGET == HWY_AVX3_DL
HWY_INLINE hn::Vec<WordTag> compress(hn::Vec<WordTag> some, hn::Mask<WordTag> keep) {
  return hn::Compress(some, keep);
}
#else
// Highway 1.0.3 has this too, but g++ copies its table to the stack on every call.
HWY_INLINE hn::Vec<WordTag> compress(hn::Vec<WordTag> some, hn::Mask<WordTag> keep) {
  const WordTag words;
  std::array<std::uint8_t, 8> bits;
  hn::StoreMaskBits(words, keep, bits.data());
  const auto order = hn::PromoteTo(
      words, hn::LoadU(hn::Rebind<std::uint8_t, WordTag>(), kSetBits[bits[0]].data()));
  return hn::TableLookupLanes(some, hn::IndicesFromVec(words, order));
}
#endif

void filter(const Selection& from, Signature banned, Selection& to) {
  const WordTag words;
  const Signature* const signatures = from.signatures.data();
  const std::uint32_t* const indices = from.indices.data();
  Signature* const kept_signatures = to.signatures.data();
  std::uint32_t* const kept_indices = to.indices.data();
  const std::size_t size = from.size;
  std::size_t kept = 0;
  std::size_t next = 0;
  for (; next + hn::Lanes(words) <= size; next += hn::Lanes(words)) {
    const auto some = hn::LoadU(words, signatures + next);
    const auto keep = hn::Eq(hn::And(some, hn::Set(words, banned)), hn::Zero(words));
    hn::StoreU(compress(hn::LoadU(words, indices + next), keep), words, kept_indices + kept);
    hn::StoreU(compress(some, keep), words, kept_signatures + kept);
    kept += hn::CountTrue(words, keep);
  }
  for (; next < size; ++next) {
    kept_signatures[kept] = signatures[next];
    kept_indices[kept] = indices[next];
    kept += (signatures[next] & banned) == 0 ? 1U : 0U;
  }
  to.size = kept;
}

HWY_INLINE Bytes avoiding(const Slice* avoiders, Square square, std::size_t part) {
  return hn::And(hn::Load(kBytes, &avoiders[square.rising].bytes[part]),
                 hn::Load(kBytes, &avoiders[square.falling].bytes[part]));
}

void tabulate(const BlockJoin& join) {
  Slice* next = join.look_ups;
  for (const RowPair& pair : join.stream.pairs) {
    const std::size_t columns = pair.lower.size();
    std::array<Slice, kMostLines> lower;
    for (std::size_t column = 0; column < columns; ++column) {
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kBlockBytes; part += kWidth) {
        hn::Store(avoiding(join.block.avoiders, pair.lower[column], part), kBytes,
                  &lower[column].bytes[part]);
      }
    }
    for (const Square square : pair.upper) {
      Bytes upper[kBlockBytes / kWidth];
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kBlockBytes; part += kWidth)
        upper[part / kWidth] = avoiding(join.block.avoiders, square, part);
      for (std::size_t column = 0; column < columns; ++column, ++next) {
#pragma GCC unroll 4
        for (std::size_t part = 0; part < kBlockBytes; part += kWidth) {
          hn::Store(hn::And(upper[part / kWidth], hn::Load(kBytes, &lower[column].bytes[part])),
                    kBytes, &next->bytes[part]);
        }
      }
    }
  }
}

// One streamed placement against one block, which tests 512 pairs. Nearly all the time goes here.
template <std::size_t kLookUps>
class Step {
 public:
  HWY_INLINE Step(const Slice* look_ups, const std::uint16_t* all_offsets, std::size_t index)
      : look_ups_(reinterpret_cast<const std::uint8_t*>(look_ups)) {
#pragma GCC unroll 8
    for (std::size_t each = 0; each <= kLookUps; ++each)
      offsets_[each] = all_offsets[index * (kLookUps + 1) + each];
  }

  HWY_INLINE Bytes members(std::size_t part) const {
    Bytes left = hn::Load(kBytes, look_ups_ + part + offsets_[0] * kOffsetBytes);
#pragma GCC unroll 8
    for (std::size_t pair = 1; pair < kLookUps; ++pair)
      left = hn::And(left, hn::Load(kBytes, look_ups_ + part + offsets_[pair] * kOffsetBytes));
    return left;
  }

  HWY_INLINE std::size_t label_offset() const { return offsets_[kLookUps]; }

 private:
  const std::uint8_t* look_ups_;
  std::array<std::size_t, kLookUps + 1> offsets_;
};

template <std::size_t kLookUps>
void tally(const BlockJoin& join) {
  const Slice* const look_ups = join.look_ups;
  auto* const tallies = reinterpret_cast<std::uint8_t*>(join.tallies);
  const std::uint16_t* const offsets = join.stream.offsets.data();
#pragma GCC unroll 2
  for (const std::size_t index : std::span(join.selection.indices).first(join.selection.size)) {
    const Step<kLookUps> step(look_ups, offsets, index);
#pragma GCC unroll 4
    for (std::size_t part = 0; part < kBlockBytes; part += kWidth) {
      std::uint8_t* const sum = tallies + part + step.label_offset() * kOffsetBytes;
      hn::Store(hn::SaturatedAdd(hn::PopulationCount(step.members(part)), hn::Load(kBytes, sum)),
                kBytes, sum);
    }
  }
}

// The results of some steps, kept so that one loop with few unpredictable branches finds the pairs.
struct Batch {
  static constexpr std::size_t kSteps = 64;
  static constexpr std::size_t kStepWords = kBlockBits / 64;

  alignas(Slice) std::array<std::uint64_t, kSteps * kStepWords> words;
  std::array<std::uint8_t, kSteps> occupied;  // a bit for each word that is not zero
  std::array<std::uint16_t, kSteps> labels;
};

// Takes one pair from each word that has any, and again from those that have more.
void note_pairs(Batch& batch, const BlockJoin& join) {
  Cell* const cells = join.table.cells;
  const std::uint32_t* const row_starts = join.block.row_starts;
  std::array<std::uint16_t, Batch::kSteps * Batch::kStepWords + 8> positions;
  const hn::Full128<std::uint16_t> eight;
  std::size_t left = 0;
  for (std::size_t step = 0; step < Batch::kSteps; ++step) {
    const auto in_step = hn::PromoteTo(
        eight, hn::LoadU(hn::Full64<std::uint8_t>(), kSetBits[batch.occupied[step]].data()));
    hn::StoreU(
        hn::Add(in_step, hn::Set(eight, static_cast<std::uint16_t>(step * Batch::kStepWords))),
        eight, &positions[left]);
    left += hwy::PopCount(batch.occupied[step]);
  }
  while (left > 0) {
    std::array<std::uint32_t, Batch::kSteps * Batch::kStepWords> targets;
    std::array<std::uint8_t, Batch::kSteps * Batch::kStepWords> more;
    for (std::size_t each = 0; each < left; ++each) {
      const std::size_t position = positions[each];
      const std::uint64_t word = batch.words[position];
      const std::size_t member =
          position % Batch::kStepWords * 64 + hwy::Num0BitsBelowLS1Bit_Nonzero64(word);
      targets[each] = row_starts[member] + batch.labels[position / Batch::kStepWords];
      __builtin_prefetch(&cells[targets[each]]);
      batch.words[position] = word & (word - 1);
      more[each] = (word & (word - 1)) != 0;
    }
    for (std::size_t each = 0, end = std::exchange(left, 0); each < end; ++each) {
      add_pair(cells[targets[each]]);
      positions[left] = positions[each];
      left += more[each];
    }
  }
}

template <std::size_t kLookUps>
void collect(const BlockJoin& join) {
  const hn::ScalableTag<std::uint64_t> words;
  const Slice* const look_ups = join.look_ups;
  const std::uint16_t* const offsets = join.stream.offsets.data();
  Batch batch;
  for (std::size_t first = 0; first < join.selection.size; first += Batch::kSteps) {
    const std::uint32_t* const indices = &join.selection.indices[first];
    const std::size_t steps = std::min(Batch::kSteps, join.selection.size - first);
    batch.occupied = {};
    for (std::size_t each = 0; each < steps; ++each) {
      // A sparse selection jumps through the stream, where the processor cannot guess ahead.
      __builtin_prefetch(offsets + std::size_t{indices[each + kSlack]} * (kLookUps + 1));
      const Step<kLookUps> step(look_ups, offsets, indices[each]);
      unsigned empty = 0;
#pragma GCC unroll 4
      for (std::size_t part = 0; part < kBlockBytes; part += kWidth) {
        const auto members = hn::BitCast(words, step.members(part));
        hn::Store(members, words, &batch.words[each * Batch::kStepWords + part / 8]);
        std::array<std::uint8_t, 8> bits;
        hn::StoreMaskBits(words, hn::Eq(members, hn::Zero(words)), bits.data());
        empty |= unsigned{bits[0]} << part / 8;
      }
      batch.occupied[each] = static_cast<std::uint8_t>(~empty);
      batch.labels[each] = static_cast<std::uint16_t>(step.label_offset() / kSliceOffset);
    }
    note_pairs(batch, join);
  }
}

// Transposes the square that each 16 bytes of the vectors form, by repeated perfect shuffles.
template <class Tag, std::size_t kSide>
HWY_INLINE void transpose(Tag tag, hn::Vec<Tag> (&rows)[kSide]) {
#pragma GCC unroll 4
  for (std::size_t round = 1; round < kSide; round *= 2) {
    hn::Vec<Tag> mixed[kSide];
#pragma GCC unroll 8
    for (std::size_t row = 0; row < kSide / 2; ++row) {
      mixed[2 * row] = hn::InterleaveLower(tag, rows[row], rows[row + kSide / 2]);
      mixed[2 * row + 1] = hn::InterleaveUpper(tag, rows[row], rows[row + kSide / 2]);
    }
#pragma GCC unroll 16
    for (std::size_t row = 0; row < kSide; ++row) rows[row] = mixed[row];
  }
}

// Tallies lie by column, and a lane's cells by row, so they are turned first.
void add_to_table(const BlockJoin& join) {
  const Table table = join.table;
  Slice* const tallies = join.tallies;
  Slice* const turned = join.scratch;
  for (std::size_t column = 0; column < table.columns; column += kTableStep) {
    for (std::size_t part = 0; part < kBlockBytes; part += kWidth) {
      Bytes square[kTableStep];
#pragma GCC unroll 16
      for (std::size_t each = 0; each < kTableStep; ++each) {
        square[each] = hn::Load(kBytes, &tallies[column + each].bytes[part]);
        hn::Store(hn::Zero(kBytes), kBytes, &tallies[column + each].bytes[part]);
      }
      transpose(kBytes, square);
#pragma GCC unroll 16
      for (std::size_t each = 0; each < kTableStep; ++each)
        hn::Store(square[each], kBytes, &turned[column + each].bytes[part]);
    }
  }
  const hn::CappedTag<Cell, kTableStep> cells;
  const hn::Rebind<std::uint8_t, decltype(cells)> narrow;
  for (std::size_t lane = 0; lane < kBlockBytes; ++lane) {
    Cell* const row = table.cells + join.block.row_starts[lane];
    for (std::size_t column = 0; column < table.columns; column += kTableStep) {
      const std::uint8_t* const counts =
          &turned[column + lane % kTableStep].bytes[lane - lane % kTableStep];
#pragma GCC unroll 2
      for (std::size_t part = 0; part < kTableStep; part += hn::MaxLanes(cells)) {
        const auto wide = hn::PromoteTo(cells, hn::LoadU(narrow, counts + part));
        const auto full = hn::VecFromMask(cells, hn::Eq(wide, hn::Set(cells, kFullTally)));
        hn::StoreU(hn::SaturatedAdd(hn::Or(wide, full), hn::LoadU(cells, row + column + part)),
                   cells, row + column + part);
      }
    }
  }
}

using ByLookUps = std::array<void (*)(const BlockJoin&), kMostLookUps>;

void join_lanes(const BlockJoin& join) {
  static constexpr ByLookUps kLoops{tally<1>, tally<2>, tally<3>, tally<4>,
                                    tally<5>, tally<6>, tally<7>};
  tabulate(join);
  kLoops[join.stream.pairs.size() - 1](join);
  add_to_table(join);
}

void join_bits(const BlockJoin& join) {
  static constexpr ByLookUps kLoops{collect<1>, collect<2>, collect<3>, collect<4>,
                                    collect<5>, collect<6>, collect<7>};
  tabulate(join);
  kLoops[join.stream.pairs.size() - 1](join);
}

std::uint64_t multiply(const Table& white_table, const Table& black_table,
                       std::vector<Patch>& left) {
  const Table white = white_table;  // copies, which the stores below cannot change
  const Table black = black_table;
  const hn::Full128<Cell> cells;
  const hn::Full128<std::int16_t> factors;
  const hn::Full128<std::int32_t> products;
  const hn::Full128<std::uint64_t> sums;
  auto total = hn::Zero(sums);
  for (std::size_t row = 0; row < white.rows; row += Patch::kSide) {
    for (std::size_t column = 0; column < white.columns; column += Patch::kSide) {
      hn::Vec<decltype(cells)> turned[Patch::kSide];
      auto any_bits = hn::Zero(cells);
#pragma GCC unroll 8
      for (std::size_t each = 0; each < Patch::kSide; ++each) {
        turned[each] = hn::LoadU(cells, &black.at(column + each, row));
        any_bits =
            hn::Or(any_bits, hn::Or(turned[each], hn::LoadU(cells, &white.at(row + each, column))));
      }
      if (!hn::AllTrue(cells, hn::Eq(hn::ShiftRight<std::countr_zero(Patch::kLargeCell)>(any_bits),
                                     hn::Zero(cells)))) {
        left.push_back({row, column});
        continue;
      }
      transpose(cells, turned);
      auto some = hn::Zero(products);
      auto others = hn::Zero(products);
#pragma GCC unroll 8
      for (std::size_t each = 0; each < Patch::kSide; ++each) {
        Cell* const line = &white.at(row + each, column);
        some = hn::ReorderWidenMulAccumulate(products, hn::BitCast(factors, hn::LoadU(cells, line)),
                                             hn::BitCast(factors, turned[each]), some, others);
        hn::StoreU(hn::Zero(cells), cells, line);
        hn::StoreU(hn::Zero(cells), cells, &black.at(column + each, row));
      }
      const auto halves = hn::BitCast(sums, hn::Add(some, others));
      total = hn::Add(
          total, hn::Add(hn::ShiftRight<32>(halves), hn::And(halves, hn::Set(sums, 0xFFFFFFFF))));
    }
  }
  return hn::GetLane(hn::SumOfLanes(sums, total));
}

constexpr Kernel kKernel{HWY_TARGET == HWY_AVX3_DL ? "avx512"
                         : HWY_TARGET == HWY_AVX2  ? "avx2"
                                                   : "neon",
                         filter, join_lanes, join_bits, multiply};

}  // namespace
}  // namespace color_join::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();
#endif

#if HWY_ONCE
namespace color_join {

// The features are asked for directly, since Highway's own test is in its shared library.
std::vector<Kernel> vector_kernels() {
  std::vector<Kernel> kernels;
#if HWY_TARGETS & HWY_AVX3_DL
  if (__builtin_cpu_supports("avx512bitalg") && __builtin_cpu_supports("avx512vbmi2") &&
      __builtin_cpu_supports("avx512vbmi") && __builtin_cpu_supports("avx512vpopcntdq") &&
      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq")) {
    kernels.push_back(N_AVX3_DL::kKernel);
  }
#endif
#if HWY_TARGETS & HWY_AVX2
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("bmi2") &&
      __builtin_cpu_supports("fma"))
    kernels.push_back(N_AVX2::kKernel);
#endif
#if HWY_TARGETS & HWY_NEON
  kernels.push_back(N_NEON::kKernel);
#endif
  return kernels;
}

}  // namespace color_join
#endif
