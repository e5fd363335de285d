// The types and shuffles that the loops share.
// Part of vector_kernels.cpp, which includes it once for each instruction set.

namespace hn = hwy::HWY_NAMESPACE;

using ByteTag = hn::ScalableTag<std::uint8_t>;
using Bytes = hn::Vec<ByteTag>;
constexpr ByteTag kBytes;
constexpr std::size_t kWidth = hn::MaxLanes(kBytes);
constexpr std::size_t kStepVectors = kBlockBytes / kWidth;

using WordTag = hn::ScalableTag<std::uint32_t>;
using Words = hn::Vec<WordTag>;
constexpr WordTag kWords;
constexpr std::size_t kWordLanes = hn::MaxLanes(kWords);
constexpr std::uint32_t kEveryLane = (1U << kWordLanes) - 1;

// The cache that a prefetch fills, so as not to push the look-ups out of the first.
constexpr int kSecondLevel = 2;

// Where speculative store bypass is off, as in many sandboxes and virtual machines, a load waits
// until the addresses of all earlier stores are known. So a loop whose stores go to loaded
// addresses first does the loads of several passes.
constexpr std::size_t kAtOnce = 4;

template <std::size_t kGroup, class Load, class Visit>
HWY_INLINE void for_each_loaded(std::size_t first, std::size_t end, const Load& load,
                                const Visit& visit) {
  for (; first + kGroup <= end; first += kGroup) {
    std::array<std::uint32_t, kGroup> loaded;
#pragma GCC unroll 8
    for (std::size_t each = 0; each < kGroup; ++each) loaded[each] = load(first + each);
    std::atomic_signal_fence(std::memory_order_seq_cst);  // or the compiler moves the loads back
#pragma GCC unroll 8
    for (std::size_t each = 0; each < kGroup; ++each) visit(first + each, loaded[each]);
  }
  for (; first < end; ++first) visit(first, load(first));
}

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

// A bit for each lane that is zero.
HWY_INLINE std::uint32_t zeros_in(Words words) {
  std::array<std::uint8_t, 8> bits{};
  hn::StoreMaskBits(kWords, hn::Eq(words, hn::Zero(kWords)), bits.data());
  return bits[0] | std::uint32_t{bits[1]} << 8;
}

// Moves the lanes whose bits are set to the front of a vector.
struct Compression {
  HWY_INLINE explicit Compression(std::uint32_t bits) : size(hwy::PopCount(bits)) {
#if HWY_TARGET == HWY_AVX3_DL
    const auto bytes = std::bit_cast<std::array<std::uint8_t, 8>>(std::uint64_t{bits});
    lanes = hn::CompressBits(hn::Iota(kWords, 0), bytes.data());
#else
    // Highway 1.0.3 can do this too, but g++ copies its table to the stack on every call.
    lanes = hn::PromoteTo(kWords,
                          hn::LoadU(hn::Rebind<std::uint8_t, WordTag>(), kSetBits[bits].data()));
#endif
  }

  HWY_INLINE Words of(Words all) const {
    return hn::TableLookupLanes(all, hn::IndicesFromVec(kWords, lanes));
  }

  Words lanes;
  std::size_t size;
};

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
