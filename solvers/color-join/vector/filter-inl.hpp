// Kernel::filter.
// Part of vector_kernels.cpp, which includes it once for each instruction set.

template <std::size_t kLists>
void filter_lists(const Selection& from, Signature banned, Selection& to) {
  const std::array sources{from.keys.data(), from.choices[0].data(), from.choices[1].data()};
  const std::array targets{to.keys.data(), to.choices[0].data(), to.choices[1].data()};
  std::size_t size = 0;
  const auto avoiders = [&](std::size_t vector) {
    return zeros_in(
        hn::And(hn::LoadU(kWords, sources[0] + vector * kWordLanes), hn::Set(kWords, banned)));
  };
  const auto keep = [&](std::size_t vector, std::uint32_t lanes) {
    const Compression kept(lanes);
#pragma GCC unroll 3
    for (std::size_t list = 0; list < kLists; ++list)
      hn::StoreU(kept.of(hn::LoadU(kWords, sources[list] + vector * kWordLanes)), kWords,
                 targets[list] + size);
    size += kept.size;
  };
  const std::size_t whole = from.size / kWordLanes;
  for_each_loaded<kAtOnce>(0, whole, avoiders, keep);
  keep(whole, avoiders(whole) & ((1U << from.size % kWordLanes) - 1));
  to.size = size;
}

void filter(const Selection& from, Signature banned, Selection& to) {
  (from.is_wide ? filter_lists<3> : filter_lists<2>)(from, banned, to);
}
