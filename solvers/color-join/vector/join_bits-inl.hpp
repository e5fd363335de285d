// Kernel::join_bits, which notes rare pairs one by one.
// Part of vector_kernels.cpp, which includes it once for each instruction set.
//
// A branch on each pair would be mispredicted. So the results of many steps are narrowed down in
// lists: to the vectors that are not zero, to their words that are not, and to a bit of each word.

// Each result has a fixed position, since a store that waits for its address holds up the steps.
struct Batch {
  static constexpr std::size_t kSteps = 128;
  static constexpr std::size_t kVectors = kSteps * kStepVectors;

  alignas(Slice) std::array<std::uint32_t, kVectors * kWordLanes> words;
  std::array<std::uint32_t, kVectors + kWordLanes> zeros;  // of each vector, a bit for each word
};

// Words with pairs that are not yet noted.
struct Backlog {
  // With fewer than this many, another batch is added first.
  static constexpr std::size_t kRound = 256;
  using List = std::array<std::uint32_t, kRound + (Batch::kVectors + 1) * kWordLanes>;

  alignas(Slice) List words;
  // The stream's label in the upper half, and the word's first member in the lower.
  alignas(Slice) List places;
  std::size_t size = 0;
};

template <std::size_t kLookUps>
void take_steps(const BlockJoin& join, std::size_t first, std::size_t count, Batch& batch) {
  const Steps<kLookUps> steps(join);
#pragma GCC unroll 2
  for (std::size_t step = 0; step < count; ++step) {
    const auto members = steps.members(first + step);
#pragma GCC unroll 4
    for (std::size_t part = 0; part < kStepVectors; ++part) {
      const std::size_t vector = step * kStepVectors + part;
      const Words words = hn::BitCast(kWords, members.parts[part]);
      hn::Store(words, kWords, &batch.words[vector * kWordLanes]);
      batch.zeros[vector] = zeros_in(words);
    }
  }
}

void add_to_backlog(Batch& batch, std::span<const std::uint32_t> keys, Backlog& backlog) {
  // The vector's position in the upper half, and its words that are not zero in the lower.
  std::array<std::uint32_t, Batch::kVectors + kWordLanes> occupied;
  std::size_t count = 0;
  const std::size_t vectors = keys.size() * kStepVectors;
  hn::StoreU(hn::Set(kWords, kEveryLane), kWords, &batch.zeros[vectors]);
  Words positions = hn::ShiftLeft<16>(hn::Iota(kWords, 0));
  for (std::size_t first = 0; first < vectors; first += kWordLanes) {
    const Words words =
        hn::Xor(hn::LoadU(kWords, &batch.zeros[first]), hn::Set(kWords, kEveryLane));
    const Compression kept(zeros_in(words) ^ kEveryLane);
    hn::StoreU(kept.of(hn::Or(positions, words)), kWords, &occupied[count]);
    count += kept.size;
    positions = hn::Add(positions, hn::Set(kWords, kWordLanes << 16));
  }

  std::size_t size = backlog.size;
  for_each_loaded<kAtOnce>(
      0, count, [&](std::size_t each) { return occupied[each]; },
      [&](std::size_t /*each*/, std::uint32_t entry) {
        const std::uint32_t vector = entry >> 16;
        const Compression kept(entry & 0xFFFF);
        const auto place = static_cast<std::uint32_t>(label_in(keys[vector / kStepVectors]) << 16 |
                                                      vector % kStepVectors * 8 * kWidth);
        hn::StoreU(kept.of(hn::Load(kWords, &batch.words[vector * kWordLanes])), kWords,
                   &backlog.words[size]);
        hn::StoreU(hn::Add(hn::ShiftLeft<5>(kept.lanes), hn::Set(kWords, place)), kWords,
                   &backlog.places[size]);
        size += kept.size;
      });
  backlog.size = size;
}

// Of each word's only bit, from its exponent as a float.
HWY_INLINE Words position_of_bit(Words bit) {
  const auto real =
      hn::ConvertTo(hn::Rebind<float, WordTag>(), hn::BitCast(hn::RebindToSigned<WordTag>(), bit));
  return hn::Sub(hn::ShiftRight<23>(hn::BitCast(kWords, hn::Abs(real))), hn::Set(kWords, 127));
}

// Notes the lowest pair of each word, and keeps the words that have more.
void note_pairs(Backlog& backlog, const BlockJoin& join) {
  alignas(Slice) Backlog::List pairs;
  const std::size_t count = backlog.size;
  hn::StoreU(hn::Zero(kWords), kWords, &backlog.words[count]);
  hn::StoreU(hn::Zero(kWords), kWords, &backlog.places[count]);
  std::size_t size = 0;
  for (std::size_t first = 0; first < count; first += kWordLanes) {
    const Words words = hn::Load(kWords, &backlog.words[first]);
    const Words places = hn::Load(kWords, &backlog.places[first]);
    const Words others = hn::And(words, hn::Sub(words, hn::Set(kWords, 1)));
    hn::Store(hn::Add(places, position_of_bit(hn::Xor(words, others))), kWords, &pairs[first]);
    const Compression kept(zeros_in(others) ^ kEveryLane);
    hn::StoreU(kept.of(others), kWords, &backlog.words[size]);
    hn::StoreU(kept.of(places), kWords, &backlog.places[size]);
    size += kept.size;
  }
  backlog.size = size;

  // In a loop of their own, many increments can wait for the cache at once.
  Cell* const cells = join.table.cells;
  const std::uint32_t* const row_starts = join.block.row_starts;
#pragma GCC unroll 4
  for (std::size_t each = 0; each < count; ++each)
    pairs[each] = row_starts[pairs[each] & 0xFFFF] + (pairs[each] >> 16);
  for_each_loaded<2 * kAtOnce>(
      0, count, [&](std::size_t each) { return pairs[each]; },
      [&](std::size_t /*each*/, std::uint32_t cell) { add_pair(cells[cell]); });
}

void join_bits(const BlockJoin& join) {
  static constexpr std::array kLoops{take_steps<1>, take_steps<2>, take_steps<3>, take_steps<4>,
                                     take_steps<5>, take_steps<6>, take_steps<7>, take_steps<8>};
  tabulate(join);
  Batch batch;
  Backlog backlog;
  for (std::size_t first = 0; first < join.selection.size; first += Batch::kSteps) {
    const std::size_t count = std::min(Batch::kSteps, join.selection.size - first);
    kLoops[join.pairs.size() - 1](join, first, count, batch);
    add_to_backlog(batch, {&join.selection.keys[first], count}, backlog);
    while (backlog.size >= Backlog::kRound) note_pairs(backlog, join);
  }
  while (backlog.size > 0) note_pairs(backlog, join);
}
