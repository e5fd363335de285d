#include "constrained.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <chrono>
#include <random>
#include <span>
#include <vector>

#include "join.hpp"
#include "product.hpp"
#include "scheduling.hpp"
#include "symmetry.hpp"
#include "units.hpp"

namespace color_join {
namespace {

using Sets = std::vector<Lines>;
template <class Value>
using ByParity = std::array<Value, 2>;

// The open lines and the free squares, in the numbering of the classes.
struct Classes {
  explicit Classes(const qbench::OpenBoard& board) : n(static_cast<int>(board.n())) {
    const auto parity = [&](std::uint32_t position) {
      return static_cast<Parity>((position + board.n()) % 2);
    };
    for (const Parity row : {kEven, kOdd}) squares[row] = {{{n, row, kEven}, {n, row, kOdd}}};
    for (const std::uint32_t column : board.columns()) columns[parity(column)] |= 1U << column / 2;
    for (const std::uint32_t row : board.rows()) {
      rows[parity(row)] |= 1U << row / 2;
      for (const std::uint32_t column : board.columns()) {
        if (!board.is_free(row, column))
          squares[parity(row)][parity(column)].forbidden[row / 2] |= 1U << column / 2;
      }
    }
    for (const auto [row, column] : board.queens()) ++placed[parity(row)][parity(column)];
  }

  int n;
  ByParity<Lines> rows{}, columns{};
  ByParity<ByParity<SquareClass>> squares{};  // by the parity of the rows, and then of the columns
  ByParity<ByParity<int>> placed{};
};

// In a mixed order, so that any few of them take about their share of the time.
Sets subsets_of(Lines lines, int size) {
  Sets sets;
  for (Lines set = lines;; set = (set - 1) & lines) {
    if (std::popcount(set) == size) sets.push_back(set);
    if (set == 0) break;
  }
  std::ranges::shuffle(sets, std::minstd_rand());
  return sets;
}

// White's sets, with so many more queens on odd-odd squares. Black has the open lines that they
// leave.
struct OpenLayer {
  ByParity<Sets> rows, columns;

  double terms() const {
    return static_cast<double>(rows[kOdd].size() * rows[kEven].size()) *
           static_cast<double>(columns[kOdd].size() * columns[kEven].size());
  }
};

// The largest first.
std::vector<OpenLayer> open_layers(const Classes& board) {
  std::vector<OpenLayer> layers;
  for (int odd = 0; odd <= std::popcount(board.rows[kOdd]); ++odd) {
    const int even = std::popcount(board.rows[kEven]) - (std::popcount(board.columns[kOdd]) - odd);
    if (!can_have_solutions(board.n, odd + board.placed[kOdd][kOdd])) continue;
    OpenLayer layer{{subsets_of(board.rows[kEven], even), subsets_of(board.rows[kOdd], odd)},
                    {subsets_of(board.columns[kEven], even), subsets_of(board.columns[kOdd], odd)}};
    if (layer.terms() > 0) layers.push_back(std::move(layer));
  }
  std::ranges::stable_sort(layers, std::greater(), &OpenLayer::terms);
  return layers;
}

Join colour_of(bool is_black, const Classes& board, const OpenLayer& layer, Range tile,
               const Kernel& kernel) {
  const auto side = [&](Parity rows, Parity columns) {
    const SquareClass& squares = board.squares[rows][columns];
    const Labels labels(squares, layer.columns[columns], is_black ? board.columns[columns] : 0);
    return Side{squares, std::popcount(labels.columns(0)), labels, board.placed[rows][columns]};
  };
  const Parity sliced = is_black ? kEven : kOdd;
  std::vector<TileRows> rows;
  for (const Lines set : std::span(layer.rows[kOdd]).subspan(tile.first, tile.size()))
    rows.push_back({is_black ? set ^ board.rows[kOdd] : set, layer.columns[sliced].size()});
  return {side(kOdd, sliced), side(kEven, is_black ? kOdd : kEven), rows, 1, kernel};
}

Wide sum_of_tile(const Classes& board, const OpenLayer& layer, Range tile,
                 std::span<const Lines> even_rows, const Kernel& kernel, const Progress& progress) {
  Join white = colour_of(false, board, layer, tile, kernel);
  Join black = colour_of(true, board, layer, tile, kernel);
  JoinRoom room;
  Wide sum = 0;
  for (double done = 0; const Lines rows : even_rows) {
    progress(done++ / static_cast<double>(even_rows.size()));
    white.run(rows, 0, room);
    black.run(rows ^ board.rows[kEven], 0, room);
    for (std::size_t position = 0; position < tile.size(); ++position)
      sum += Product(white, black, position).take_the_rest(kernel);
  }
  return sum;
}

std::vector<Range> tiles_of(const OpenLayer& layer, const qbench::OpenBoard& board) {
  return pieces_of(layer.rows[kOdd].size(), largest_tile(static_cast<int>(board.rows().size())));
}

}  // namespace

std::uint64_t count_completions(const qbench::OpenBoard& board, const Kernel& kernel,
                                std::size_t threads, const Progress& progress) {
  if (!board.possible()) return 0;
  const Classes classes(board);
  const std::vector<OpenLayer> layers = open_layers(classes);
  std::vector<std::pair<const OpenLayer*, Range>> jobs;
  std::vector<double> costs;
  for (const OpenLayer& layer : layers) {
    const std::vector<Range> tiles = tiles_of(layer, board);
    for (const Range tile : tiles) jobs.emplace_back(&layer, tile);
    costs.resize(jobs.size(), layer.terms() / static_cast<double>(tiles.size()));
  }
  return narrowed(sum_of_jobs(static_cast<int>(board.rows().size()), costs, threads, progress,
                              [&](std::size_t job, const Progress& own) {
                                const auto [layer, tile] = jobs[job];
                                return sum_of_tile(classes, *layer, tile, layer->rows[kEven],
                                                   kernel, own);
                              }));
}

double estimate_completions(const qbench::OpenBoard& board, const Kernel& kernel, double enough) {
  // Each term has two cells to clear and to multiply, however few placements there are.
  constexpr double kLeastSecondsForATerm = 1e-10;
  constexpr std::size_t kSampledRows = 4;
  const Classes classes(board);
  const std::vector<OpenLayer> layers = open_layers(classes);
  double least = 0;
  for (const OpenLayer& layer : layers) least += layer.terms() * kLeastSecondsForATerm;
  if (least > enough) return least;

  using Clock = std::chrono::steady_clock;
  double seconds = 0;
  for (const OpenLayer& layer : layers) {
    const Range tile = tiles_of(layer, board).front();
    const std::span even_rows(layer.rows[kEven]);
    const std::span sample = even_rows.first(std::min(even_rows.size(), kSampledRows));
    const Clock::time_point start = Clock::now();
    Clock::time_point sliced;
    sum_of_tile(classes, layer, tile, sample, kernel,
                [&](double done) { sliced = done == 0 ? Clock::now() : sliced; });
    const std::chrono::duration<double> of_a_tile = sliced - start +
                                                    (Clock::now() - sliced) *
                                                        static_cast<double>(even_rows.size()) /
                                                        static_cast<double>(sample.size());
    seconds += of_a_tile.count() * static_cast<double>(layer.rows[kOdd].size()) /
               static_cast<double>(tile.size());
    if (seconds > enough) break;
  }
  return seconds;
}

}  // namespace color_join
