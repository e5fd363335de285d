// The look-ups of both joins.
// Part of vector_kernels.cpp, which includes it once for each instruction set.

// A slice in registers.
struct Members {
  // g++ compiles a defaulted constructor without the target, and cannot inline NEON's into it.
  HWY_INLINE Members() {}  // NOLINT(modernize-use-equals-default)

  static HWY_INLINE Members at(const std::uint8_t* bytes) {
    Members loaded;
#pragma GCC unroll 4
    for (std::size_t part = 0; part < kStepVectors; ++part)
      loaded.parts[part] = hn::Load(kBytes, bytes + part * kWidth);
    return loaded;
  }

  // Those that are also in the slice at `bytes`.
  HWY_INLINE Members among(const std::uint8_t* bytes) const {
    Members both = at(bytes);
#pragma GCC unroll 4
    for (std::size_t part = 0; part < kStepVectors; ++part)
      both.parts[part] = hn::And(both.parts[part], parts[part]);
    return both;
  }

  HWY_INLINE void store(Slice& slice) const {
#pragma GCC unroll 4
    for (std::size_t part = 0; part < kStepVectors; ++part)
      hn::Store(parts[part], kBytes, &slice.bytes[part * kWidth]);
  }

  Bytes parts[kStepVectors];
};

struct OpenSquare {
  Slice avoiders;
  std::size_t column;
};

// The squares of a row that the selection can use.
HWY_INLINE std::span<const OpenSquare> open_squares(const std::vector<Square>& row,
                                                    const BlockJoin& join,
                                                    std::array<OpenSquare, kMostLines>& room) {
  const Diagonals banned = Diagonals{join.shared} << 32;
  const Slice* const avoiders = join.block.avoiders.data();
  OpenSquare* next = room.data();
  for (std::size_t column = 0; const Square square : row) {
    Members::at(avoiders[square.rising].bytes.data())
        .among(avoiders[square.falling].bytes.data())
        .store(next->avoiders);
    next->column = column++;
    next += (square.diagonals() & banned) == 0 ? 1 : 0;
  }
  return {room.data(), next};
}

void tabulate(const BlockJoin& join) {
  std::array<std::array<OpenSquare, kMostLines>, 2> room;
  Slice* table = join.look_ups;
  for (const RowPair& pair : join.pairs) {
    const std::span lowers = open_squares(pair.lower, join, room[0]);
    for (const OpenSquare& upper : open_squares(pair.upper, join, room[1])) {
      const Members above = Members::at(upper.avoiders.bytes.data());
      Slice* const line = table + upper.column * pair.lower.size();
      for (const OpenSquare& lower : lowers)
        above.among(lower.avoiders.bytes.data()).store(line[lower.column]);
    }
    table += kLookUpSlices;
  }
  for (const Slice& slice : join.next.avoiders) __builtin_prefetch(&slice, 0, kSecondLevel);
}

static_assert(kMostLines <= 2 * 8, "each join has a loop for up to eight look-ups");

// A step is one streamed placement against one block, and tests 512 pairs. Most time goes here.
template <std::size_t kLookUps>
class Steps {
 public:
  HWY_INLINE explicit Steps(const BlockJoin& join)
      : look_ups_(reinterpret_cast<const std::uint8_t*>(join.look_ups)),
        choices_{join.selection.choices[0].data(), join.selection.choices[1].data()} {}

  // Those that share no diagonal with the placement.
  HWY_INLINE Members members(std::size_t step) const {
    Members left = Members::at(look_up(step, 0));
#pragma GCC unroll 8
    for (std::size_t pair = 1; pair < kLookUps; ++pair) left = left.among(look_up(step, pair));
    return left;
  }

 private:
  HWY_INLINE const std::uint8_t* look_up(std::size_t step, std::size_t pair) const {
    // Loading a byte takes fewer instructions than cutting it from its word.
    const std::size_t choice =
        reinterpret_cast<const std::uint8_t*>(choices_[pair / 4] + step)[pair % 4];
    return look_ups_ + choice * kBlockBytes + pair * kLookUpSlices * kBlockBytes;
  }

  const std::uint8_t* look_ups_;
  std::array<const std::uint32_t*, 2> choices_;
};
