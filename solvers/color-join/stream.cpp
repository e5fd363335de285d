#include "stream.hpp"

#include <algorithm>

namespace color_join {
namespace {

using ChoiceSet = Streamer::ChoiceSet;

std::vector<RowPair> pairs_of(const SquareClass& squares, Lines rows) {
  const auto take_last_row = [&]() -> std::vector<Square> {
    const auto no_diagonal = static_cast<std::uint8_t>(2 * squares.n);
    if (rows == 0) return {{no_diagonal, no_diagonal}};
    std::vector<Square> row(static_cast<std::size_t>(squares.columns()));
    for (int column = 0; Square & square : row)
      square = squares.square(31 - std::countl_zero(rows), column++);
    rows ^= std::bit_floor(rows);
    return row;
  };
  std::vector<RowPair> pairs;
  while (pairs.empty() || rows != 0) {
    RowPair& pair = pairs.emplace_back();
    pair.lower = take_last_row();
    pair.upper = take_last_row();
  }
  return pairs;
}

// Turns the two columns in each byte into their choice.
std::uint64_t choices_of(const Placement& placement, const SquareClass& squares) {
  constexpr std::uint64_t kLower = 0x0F0F0F0F0F0F0F0F;
  return (placement.choices >> 4 & kLower) * static_cast<unsigned>(squares.columns()) +
         (placement.choices & kLower);
}

void insert(std::size_t choice, ChoiceSet& set) {
  set[choice / 64] |= std::uint64_t{1} << choice % 64;
}

// The placements on the last two rows, by their choice. A bit set of those that fit a placement on
// the rows above replaces the two deepest levels of the search.
struct Tails {
  Tails(const SquareClass& squares, Lines rows, Lines rows_above) {
    std::array<ChoiceSet, 64> on_diagonal{};
    Placements(squares, rows).for_each([&](const Placement& each) {
      const std::size_t choice = choices_of(each, squares);
      insert(choice, every);
      signatures[choice] = signature_of(each.diagonals);
      columns[choice] = each.columns;
      for (Diagonals left = each.diagonals; left != 0; left &= left - 1)
        insert(choice, on_diagonal[static_cast<std::size_t>(63 - std::countr_zero(left))]);
    });
    for (; rows_above != 0; rows_above ^= std::bit_floor(rows_above)) {
      auto& row = attacked.emplace_back();
      for (int column = 0; column < squares.columns(); ++column) {
        const Square square = squares.square(31 - std::countl_zero(rows_above), column);
        for (std::size_t word = 0; word < every.size(); ++word)
          row[static_cast<std::size_t>(column)][word] =
              on_diagonal[square.rising][word] | on_diagonal[square.falling][word];
      }
    }
  }

  // One word of those that share no diagonal with the placement.
  std::uint64_t avoiding(const Placement& above, std::size_t word) const {
    std::uint64_t set = every[word];
    for (std::uint64_t left = above.choices; const auto& row : attacked) {
      set &= ~row[left & 15][word];
      left >>= 4;
    }
    return set;
  }

  ChoiceSet every{};
  std::array<Signature, kLookUpSlices> signatures;
  std::array<Lines, kLookUpSlices> columns;
  std::vector<std::array<ChoiceSet, kMostLines>> attacked;  // by each square, from the last row up
};

// A placement on the rows above, with the tails of one word that complete it.
struct Head {
  std::uint64_t tails;
  std::uint64_t choices;  // as if with the word's first tail
  Signature signature;
  Lines columns;
};

}  // namespace

Streamer::Streamer(const SquareClass& squares, int queens, const Labels& labels,
                   std::size_t band_width)
    : squares_(squares),
      bands_((labels.size() + band_width - 1) / band_width),
      banded_labels_(every_line(squares.columns()) + 1),
      completions_(banded_labels_.size()) {
  const auto for_each_column = [](Lines among, bool row_is_missing, const auto& visit) {
    if (row_is_missing) return visit(0, 0U);
    for (; among != 0; among &= among - 1) visit(std::countr_zero(among), among & -among);
  };
  for (std::size_t label = 0; label < labels.size(); ++label) {
    const Lines all = labels.columns(label);
    banded_labels_[all] = static_cast<std::uint16_t>(label / band_width << 8 | label % band_width);
    for_each_column(all, queens < 1, [&](int lower, Lines lower_bit) {
      for_each_column(all ^ lower_bit, queens < 2, [&](int upper, Lines upper_bit) {
        const int choice = upper * squares.columns() + lower;
        insert(static_cast<std::size_t>(choice), completions_[all ^ lower_bit ^ upper_bit]);
      });
    });
  }
}

void Streamer::load(Lines rows, Stream& stream) const {
  stream.pairs = pairs_of(squares_, rows);
  const bool is_wide = stream.pairs.size() > sizeof(std::uint32_t);
  if (stream.bands.size() < bands_) stream.bands.resize(bands_);
  const std::span bands(stream.bands.data(), bands_);
  for (Selection& band : bands) {
    band.size = 0;
    band.is_wide = is_wide;
    band.make_room(0);
  }
  Lines rows_above = rows ^ std::bit_floor(rows);
  rows_above ^= std::bit_floor(rows_above);
  const Tails tails(squares_, rows ^ rows_above, rows_above);

  // A loop over a head's few tails would be mispredicted. So many heads wait together, and a round
  // takes one tail from each.
  constexpr std::size_t kRound = 128;
  std::array<Head, kRound + ChoiceSet().size()> waiting;
  std::size_t count = 0;
  const auto take_round = [&, banded_labels = banded_labels_.data()] {
    for (Selection& band : bands) band.make_room(band.size + count);
    std::size_t kept = 0;
    for (Head head : std::span(waiting).first(count)) {
      const std::uint64_t choices =
          head.choices + static_cast<unsigned>(std::countr_zero(head.tails));
      const std::uint32_t label = banded_labels[head.columns | tails.columns[choices & 0xFF]];
      Selection& band = bands[label >> 8];
      const std::size_t next = band.size++;
      band.keys[next] = head.signature | tails.signatures[choices & 0xFF] | (label & 0xFF);
      band.choices[0][next] = static_cast<std::uint32_t>(choices);
      if (is_wide) band.choices[1][next] = static_cast<std::uint32_t>(choices >> 32);
      head.tails &= head.tails - 1;
      waiting[kept] = head;
      kept += head.tails != 0 ? 1 : 0;
    }
    count = kept;
  };
  const auto possible_tails = static_cast<unsigned>(squares_.columns() * squares_.columns());
  const std::size_t words = (std::max(possible_tails, 1U) + 63) / 64;
  Placements(squares_, rows_above).for_each([&](const Placement& above) {
    for (std::size_t word = 0; word < words; ++word) {
      const std::uint64_t fitting = completions_[above.columns][word] & tails.avoiding(above, word);
      waiting[count] = {fitting, choices_of(above, squares_) << 8 | 64 * word,
                        signature_of(above.diagonals), above.columns};
      count += fitting != 0 ? 1 : 0;
    }
    while (count >= kRound) take_round();
  });
  while (count > 0) take_round();
}

}  // namespace color_join
