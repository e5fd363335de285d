// Kernel::multiply, interleave and dot: the products of the two colours.
// Part of vector_kernels.cpp, which includes it once for each instruction set.

std::uint64_t multiply(const Table& white, const Table& black, std::vector<Patch>& left) {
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
        const Cell* const line = &white.at(row + each, column);
        some = hn::ReorderWidenMulAccumulate(products, hn::BitCast(factors, hn::LoadU(cells, line)),
                                             hn::BitCast(factors, turned[each]), some, others);
      }
      const auto halves = hn::BitCast(sums, hn::Add(some, others));
      total = hn::Add(
          total, hn::Add(hn::ShiftRight<32>(halves), hn::And(halves, hn::Set(sums, 0xFFFFFFFF))));
    }
  }
  return hn::GetLane(hn::SumOfLanes(sums, total));
}

Cell interleave(std::span<const Cell* const> rows, std::size_t columns, Cell* out) {
  const hn::Full128<Cell> cells;
  const std::size_t width = rows.size();
  auto any_bits = hn::Zero(cells);
  for (std::size_t column = 0; column < columns; column += Patch::kSide) {
    for (std::size_t row = 0; row < width; row += Patch::kSide) {
      hn::Vec<decltype(cells)> square[Patch::kSide];
#pragma GCC unroll 8
      for (std::size_t each = 0; each < Patch::kSide; ++each) {
        square[each] = hn::LoadU(cells, rows[row + each] + column);
        any_bits = hn::Or(any_bits, square[each]);
      }
      transpose(cells, square);
#pragma GCC unroll 8
      for (std::size_t each = 0; each < Patch::kSide; ++each)
        hn::StoreU(square[each], cells, out + (column + each) * width + row);
    }
  }
  std::array<Cell, Patch::kSide> lanes;
  hn::StoreU(any_bits, cells, lanes.data());
  return std::accumulate(lanes.begin(), lanes.end(), Cell{0}, std::bit_or<Cell>());
}

std::uint64_t dot(const Cell* white, const Cell* black, std::span<const Cut> cuts,
                  std::size_t width) {
  constexpr std::size_t kAhead = 16;
  const hn::Full128<Cell> cells;
  const hn::Full128<std::int16_t> factors;
  const hn::Full128<std::int32_t> products;
  const hn::Full128<std::uint64_t> sums;
  auto total = hn::Zero(sums);
  for (std::size_t index = 0; index < cuts.size(); ++index) {
    const Cut ahead = cuts[std::min(index + kAhead, cuts.size() - 1)];
    __builtin_prefetch(white + ahead.white);
    __builtin_prefetch(black + ahead.black);
    auto some = hn::Zero(products);
    auto others = hn::Zero(products);
    for (std::size_t cell = 0; cell < width; cell += Patch::kSide) {
      some = hn::ReorderWidenMulAccumulate(
          products, hn::BitCast(factors, hn::LoadU(cells, white + cuts[index].white + cell)),
          hn::BitCast(factors, hn::LoadU(cells, black + cuts[index].black + cell)), some, others);
    }
    const auto halves = hn::BitCast(sums, hn::Add(some, others));
    total = hn::Add(
        total, hn::Add(hn::ShiftRight<32>(halves), hn::And(halves, hn::Set(sums, 0xFFFFFFFF))));
  }
  return hn::GetLane(hn::SumOfLanes(sums, total));
}
