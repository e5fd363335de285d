// Kernel::join_lanes, which counts pairs by the byte.
// Part of vector_kernels.cpp, which includes it once for each instruction set.

template <std::size_t kLookUps>
void tally(const BlockJoin& join) {
  const Steps<kLookUps> steps(join);
  const std::uint32_t* const keys = join.selection.keys.data();
  Slice* const tallies = join.tallies;
  const std::size_t size = join.selection.size;
  const auto label_of = [&](std::size_t step) { return label_in(keys[step]); };
  const auto take = [&](std::size_t step, std::uint32_t label) {
    const Members members = steps.members(step);
#pragma GCC unroll 4
    for (std::size_t part = 0; part < kStepVectors; ++part) {
      std::uint8_t* const sum = &tallies[label].bytes[part * kWidth];
      hn::Store(hn::SaturatedAdd(hn::PopulationCount(members.parts[part]), hn::Load(kBytes, sum)),
                kBytes, sum);
    }
  };
  // The steps leave the memory idle, so the rows that the tallies will go to are fetched meanwhile.
  constexpr std::size_t kStepsForARow = 16;
  std::size_t step = 0;
  for (std::size_t lane = 0; lane < kBlockBytes && step + kStepsForARow <= size; ++lane) {
    const Cell* const row = join.table.cells + join.block.row_starts[lane];
    for (std::size_t column = 0; column < join.table.columns;
         column += sizeof(Slice) / sizeof(Cell))
      __builtin_prefetch(row + column, 1, kSecondLevel);
    for_each_loaded<kAtOnce>(step, step + kStepsForARow, label_of, take);
    step += kStepsForARow;
  }
  for_each_loaded<kAtOnce>(step, size, label_of, take);
}

// Tallies lie by column, and a lane's cells by row, so they are turned first.
void add_to_table(const BlockJoin& join) {
  const Table table = join.table;
  Slice* const tallies = join.tallies;
  Slice* const turned = join.scratch;
  Bytes greatest = hn::Zero(kBytes);
  for (std::size_t column = 0; column < table.columns; column += kTableStep) {
    for (std::size_t part = 0; part < kBlockBytes; part += kWidth) {
      Bytes square[kTableStep];
#pragma GCC unroll 16
      for (std::size_t each = 0; each < kTableStep; ++each) {
        square[each] = hn::Load(kBytes, &tallies[column + each].bytes[part]);
        hn::Store(hn::Zero(kBytes), kBytes, &tallies[column + each].bytes[part]);
        greatest = hn::Max(greatest, square[each]);
      }
      transpose(kBytes, square);
#pragma GCC unroll 16
      for (std::size_t each = 0; each < kTableStep; ++each)
        hn::Store(square[each], kBytes, &turned[column + each].bytes[part]);
    }
  }
  const hn::CappedTag<Cell, kTableStep> cells;
  const hn::Rebind<std::uint8_t, decltype(cells)> narrow;
  const bool none_is_full = hn::AllFalse(kBytes, hn::Eq(greatest, hn::Set(kBytes, kFullTally)));
  for (std::size_t lane = 0; lane < kBlockBytes; ++lane) {
    Cell* const row = table.cells + join.block.row_starts[lane];
    const std::uint8_t* const counts = &turned[lane % kTableStep].bytes[lane - lane % kTableStep];
#pragma GCC unroll 4
    for (std::size_t column = 0; column < table.columns; column += kTableStep) {
#pragma GCC unroll 2
      for (std::size_t part = 0; part < kTableStep; part += hn::MaxLanes(cells)) {
        const auto wide =
            hn::PromoteTo(cells, hn::LoadU(narrow, counts + column * kBlockBytes + part));
        hn::StoreU(hn::SaturatedAdd(wide, hn::LoadU(cells, row + column + part)), cells,
                   row + column + part);
      }
    }
    for (std::size_t column = 0; !none_is_full && column < table.columns; ++column) {
      if (counts[column / kTableStep * kTableStep * kBlockBytes + column % kTableStep] ==
          kFullTally)
        row[column] = kFullCell;
    }
  }
}

void join_lanes(const BlockJoin& join) {
  static constexpr std::array kLoops{tally<1>, tally<2>, tally<3>, tally<4>,
                                     tally<5>, tally<6>, tally<7>, tally<8>};
  tabulate(join);
  kLoops[join.pairs.size() - 1](join);
  add_to_table(join);
}
