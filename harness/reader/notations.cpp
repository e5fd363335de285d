#include "reader/notations.hpp"

#include <algorithm>
#include <map>
#include <tuple>

#include "reader/claims.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// Enough to choose a notation by.
constexpr std::size_t kSampledBytes = 1 << 12;
constexpr int kFewestQueens = 4;

// A grid's empty square is among the commonest symbols, and a chessboard has two.
void add_unusual_grids(std::string_view text, std::vector<Notation>& notations) {
  constexpr std::size_t kMaxSymbols = 40;
  std::map<std::string, int> counts;
  for_each_character(text, [&](std::int32_t code, std::string_view bytes) {
    if (code > ' ' && std::string_view(",'\"|[](){}").find(bytes) == std::string_view::npos)
      ++counts[std::string(bytes)];
  });
  std::erase_if(counts, [](const auto& each) { return each.second < kFewestQueens; });
  std::vector<std::string> symbols = names_in(counts, [](const auto& each) { return each.first; });
  std::ranges::stable_sort(symbols, std::greater(),
                           [&](const std::string& each) { return counts[each]; });
  symbols.resize(std::min(symbols.size(), kMaxSymbols));
  if (symbols.size() < 2) return;
  std::vector<std::string> empties(
      symbols.begin(), symbols.begin() + std::min<std::ptrdiff_t>(4, std::ssize(symbols)));
  empties.push_back(symbols[0] + symbols[1]);
  for (const std::string& empty : empties) {
    for (const std::string& queen : symbols) {
      if (empty.find(queen) == std::string::npos)
        notations.push_back({Notation::Kind::kGrid, 0, queen, empty});
    }
  }
}

// Of two that read the same boards, the first wins.
std::vector<Notation> notations_to_try(std::string_view text) {
  using enum Notation::Kind;
  std::vector<Notation> notations{{kGrid, 0, "Q", "."},        {kGrid, 0, "1", "0"},
                                  {kGrid, 0, "Q", ".x"},       {kGrid, 0, "True", "False"},
                                  {kGrid, 0, "true", "false"}, {kChess}};
  for (const auto kind : {kColumns, kColumnLines, kPairs})
    notations.insert(notations.end(), {{kind, 1}, {kind, 0}});
  for (const char* empty : {"0", ".", "-", "_", "*", "-1"})
    notations.push_back({kNumberedGrid, 0, "", empty});
  add_unusual_grids(text, notations);
  for (const char* empty : {".", "-", "_", "*"}) notations.push_back({kGridLines, 0, "Q", empty});
  for (const char* queen : {"Q", "q", "X", "*", "♛", "♕", "👑"}) {
    if (text.find(queen) != std::string_view::npos) notations.push_back({kDrawing, 0, queen});
  }
  return notations;
}

Listing listing_of(std::string_view text, std::uint32_t n, const Notation& notation,
                   const std::string& pattern = "") {
  return listing_in({.kind = AnswerKind::kText, .text = text}, {.n = n}, notation, pattern);
}

// A program that shows its search has its first valid board far down.
bool ends_in_a_solution(const Probe& probe, const Notation& notation) {
  const std::string_view end =
      std::string_view(probe.text)
          .substr(probe.text.size() - std::min(probe.text.size(), kSampledBytes / 2));
  const std::vector<std::uint32_t> board = listing_of(end, probe.n, notation).last_board;
  return board.size() == probe.n && !why_invalid({.n = probe.n}, board);
}

std::uint32_t likely_size(std::string_view text, const Notation& notation) {
  BoardScanner scanner(notation, 0, {});
  scanner.feed(text);
  scanner.finish();
  return scanner.likely_n();
}

}  // namespace

bool is_unmistakable(const Notation& notation) {
  return notation.kind == Notation::Kind::kPattern ||
         (notation.kind == Notation::Kind::kGrid &&
          (notation.queen == "Q" || notation.queen == "♛" || notation.queen == "♕" ||
           (notation.queen == "1" && notation.empty == "0")));
}

std::optional<NotationFit> choose_notation(std::span<const Probe> probes,
                                           const std::string& pattern) {
  using Kind = Notation::Kind;
  const std::string_view sample = std::string_view(probes.back().text).substr(0, kSampledBytes);
  const bool is_in_words = !pattern.empty() && finds_queens(pattern, probes.back().text);
  std::optional<NotationFit> best;
  // Without valid boards, it takes a board's shape in every probe.
  std::tuple<bool, bool, std::uint64_t, std::size_t, bool> best_score{false, false, 0,
                                                                      probes.size() - 1, true};
  if (is_in_words) best = {.notation = {Kind::kPattern}};
  for (const Notation& notation :
       is_in_words ? std::vector<Notation>{{Kind::kPattern, 1}, {Kind::kPattern, 0}}
                   : notations_to_try(sample)) {
    decltype(best_score) score{};
    auto& [has_valid_boards, is_mostly_valid, valid, with_boards, is_plain] = score;
    std::size_t with_valid = 0;
    std::uint64_t boards = 0;
    for (const Probe& probe : probes) {
      const Listing found = listing_of(std::string_view(probe.text).substr(0, kSampledBytes),
                                       probe.n, notation, pattern);
      const bool is_a_trace = found.boards.valid() == 0 &&
                              (found.boards.size() > 0 || probe.text.size() > kSampledBytes) &&
                              ends_in_a_solution(probe, notation);
      with_valid += found.boards.valid() > 0 || is_a_trace ? 1 : 0;
      valid += found.boards.valid();
      with_boards += found.boards.size() > 0 || (found.fragment && notation.is_grid()) ? 1 : 0;
      boards += found.boards.size();
    }
    has_valid_boards = 2 * with_valid > probes.size();
    is_mostly_valid = has_valid_boards && 2 * valid > boards;
    is_plain = !has_valid_boards && is_unmistakable(notation);
    if (!has_valid_boards) valid = 0;
    // The other shapes are easily seen where there are no boards.
    const bool is_telling = has_valid_boards || is_plain || notation.kind == Kind::kColumns;
    if (!is_telling || score <= best_score) continue;
    best = {notation, has_valid_boards};
    best_score = score;
  }
  return best;
}

std::optional<BoardLayout> layout_of(std::string_view text, std::uint32_t n,
                                     std::uint32_t least_n) {
  std::optional<BoardLayout> best;
  const auto score = [](const BoardLayout& each) {
    return std::tuple(each.valid > 0 && each.n > 1, each.n >= 4, each.valid == each.boards,
                      each.n * each.boards, each.valid);
  };
  for (const Notation& notation : notations_to_try(text)) {
    const std::uint32_t size = n > 0 ? n : likely_size(text, notation);
    if (size < least_n || size > text.size()) continue;
    const Listing listing = listing_of(text, size, notation);
    const BoardLayout found{notation, size, listing.boards.size(), listing.boards.valid()};
    if (found.boards > 0 && (!best || score(found) > score(*best))) best = found;
  }
  return best;
}

}  // namespace qb
