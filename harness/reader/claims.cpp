#include "reader/claims.hpp"

#include <algorithm>
#include <cstdlib>

#include "reader/count_pattern.hpp"
#include "reader/words.hpp"
#include "util/parse.hpp"
#include "util/regex.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

Answer as_text(std::string_view text) { return {.kind = AnswerKind::kText, .text = text}; }

// The numbers in the groups of a match, or in all of it if the pattern has no group.
std::vector<std::string_view> numbers_of(const Regex::Match& match) {
  static const Regex number(R"(-?\d[\d,.]*)");
  std::vector<std::string_view> numbers;
  for (const std::string_view group : std::span(match).subspan(match.size() > 1 ? 1 : 0)) {
    if (const auto found = number.find_in(group)) numbers.push_back(*found);
  }
  return numbers;
}

// Hands each match that `wants` to `take`, and leaves a line break in its place.
template <class Take>
Rest without_matches(std::string_view text, const std::string& pattern, const Take& take) {
  Rest rest;
  std::size_t done = 0;
  Regex(pattern).for_each_match(text, [&](const Regex::Match& match) {
    if (!take(numbers_of(match))) return;
    const auto start = static_cast<std::size_t>(match[0].data() - text.data());
    rest.text += text.substr(done, start - done);
    rest.head = std::min(rest.head, rest.text.size());
    rest.tail = (rest.text += '\n').size();
    done = start + match[0].size();
  });
  rest.text += text.substr(done);
  return rest;
}

void add_count(std::uint64_t count, Claims& claims) {
  constexpr std::size_t kMaxCounts = 3;
  if (claims.counts.size() < kMaxCounts && std::ranges::count(claims.counts, count) == 0)
    claims.counts.push_back(count);
}

void add_counts(const std::string& pattern, std::string_view text, Claims& claims) {
  if (pattern.empty()) return;
  for (const std::optional<std::uint64_t> count : numbers_matching(pattern, text)) {
    if (count) add_count(*count, claims);
  }
}

// A number that words call the count is a claim, wherever it stands.
void add_unexplained(const Convention& convention, std::uint32_t n, Claims& claims) {
  const std::vector<Stray> strays = strays_in(rest_of(claims), convention.known_places);
  for (const Stray& each : strays) {
    if (each.is_called_the_count) add_count(each.value, claims);
  }
  if (!claims.counts.empty() || claims.first.boards.size() > 0 || claims.says_none) return;
  for (const Stray& each : strays) {
    if (each.value != n && each.value != 0 && each.value != static_cast<std::uint64_t>(-1))
      claims.unexplained = each.line;
  }
}

}  // namespace

std::optional<std::uint64_t> whole_number(std::string_view text) {
  static const Regex whole(
      R"(^-?(?:(\d+)(?:\.0+)?|(\d{1,3}(?:,\d{3})+|\d{1,3}(?:\.\d{3})+))[,.]*$)");
  const auto found = all_digits(text) ? std::optional(text) : whole.find_in(text);
  if (!found) return std::nullopt;
  std::string digits(*found);
  std::erase_if(digits, [](char each) { return each == ',' || each == '.'; });
  const std::uint64_t size = std::strtoull(digits.c_str(), nullptr, 10);
  return text.starts_with('-') ? -size : size;
}

std::vector<std::optional<std::uint64_t>> numbers_matching(const std::string& pattern,
                                                           std::string_view text) {
  std::vector<std::optional<std::uint64_t>> found;
  const char* line_end = text.data();
  Regex(pattern).for_each_match(text, [&](const Regex::Match& match) {
    const std::vector<std::string_view> numbers = numbers_of(match);
    if (numbers.size() != 1 || numbers.front().data() < line_end) return;
    found.push_back(whole_number(numbers.front()));
    line_end =
        text.data() + std::min(text.size(), text.find('\n', offset_in(text, numbers.front())));
  });
  return found;
}

bool finds_queens(const std::string& pattern, std::string_view text) {
  return without_matches(text, pattern, [](const auto& numbers) {
           return numbers.size() > 1;
         }).tail > 0;
}

Listing listing_in(const Answer& text, const Problem& problem, const Notation& notation,
                   const std::string& pattern) {
  Listing listing{BoardList(problem)};
  BoardScanner scanner(notation, problem.n, [&](std::span<const std::uint32_t> columns) {
    if (listing.boards.size() > 0 && !std::ranges::equal(columns, listing.boards.example()))
      listing.are_all_alike = false;
    listing.boards.add(columns);
  });
  text.for_each_piece([&](std::string_view piece) { scanner.feed(piece); });
  if (notation.kind == Notation::Kind::kPattern && !pattern.empty()) {
    scanner.rest() = without_matches(scanner.rest().text, pattern, [&](const auto& numbers) {
      if (numbers.size() < 2) return false;
      scanner.add_queen(whole_number(numbers[0]).value_or(kFarColumn),
                        whole_number(numbers[1]).value_or(kFarColumn));
      return true;
    });
  }
  scanner.finish();
  listing.fragment = scanner.fragment();
  listing.gaps = scanner.gaps();
  listing.empty_boards = scanner.empty_boards();
  listing.last_board = scanner.last_board();
  listing.rest = std::move(scanner.rest());
  return listing;
}

Claims claims_in(const Answer& answer, const Problem& problem) {
  const Convention& convention = *answer.convention;
  const std::string& pattern = convention.pattern;
  const auto plain = [&] { return listing_in(answer, problem, {Notation::Kind::kPattern}); };
  Claims claims{{BoardList(problem)}};
  if (convention.output == Output::kCount) {
    claims.first = plain();
  } else if (convention.has_total() && problem.n < 4 &&
             (problem.n > 1 || pattern != kBarePattern)) {
    // "Case 1 0" has the length of such a board, so the total goes first.
    const std::string text = plain().rest.text;
    add_counts(pattern, text, claims);
    claims.first =
        listing_in(as_text(without_matches(text, pattern, [](const auto&) { return true; }).text),
                   problem, convention.notation);
  } else {
    claims.first = listing_in(answer, problem, convention.notation, pattern);
  }
  if (const auto& second = convention.second_notation)
    claims.second = listing_in(as_text(claims.first.rest.text), problem, *second);
  const std::string& rest = rest_of(claims);
  add_counts(pattern, rest, claims);
  claims.says_none = says_none(rest);
  claims.insists_on_none = insists_on_none(rest);
  claims.hints_at_none = hints_at_none(rest, problem.n);
  claims.rules_out_none = rules_out_none(rest);
  add_unexplained(convention, problem.n, claims);
  // In "No solution for N = 3", a loose pattern finds N.
  if (claims.says_none && problem.n > 1 && problem.n < 4) std::erase(claims.counts, problem.n);

  if (convention.output == Output::kLastBoard) {
    Listing last{.boards = BoardList(problem), .rest = std::move(claims.first.rest)};
    if (claims.first.last_board.size() == problem.n && !claims.insists_on_none)
      last.boards.add(claims.first.last_board);
    claims.first = std::move(last);
  }
  return claims;
}

}  // namespace qb
