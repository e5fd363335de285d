#include "reader/output_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "reader/claims.hpp"
#include "reader/count_pattern.hpp"
#include "reader/words.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

class OutputForm {
 public:
  OutputForm(std::span<const Probe> probes, const Convention& given, const ConventionChoice& choice)
      : probes_(probes), choice_(choice), reading_{given}, convention_(reading_.convention) {
    if (choice.pattern != kNoPattern) convention_.pattern = choice.pattern;
  }

  Reading read() && {
    const auto fit = choose_notation(probes_, convention_.pattern);
    // With --output count, the boards are not judged, but their numbers are still no candidates.
    const bool has_boards = fit && (fit->has_valid_boards || choice_.output != Output::kCount);
    convention_.notation = has_boards ? fit->notation : Notation{Notation::Kind::kPattern};
    const std::vector<Listing> listings = take_out(convention_.notation, probes_);
    const bool wants_boards = choice_.output ? choice_.output != Output::kCount : has_boards;
    if (!has_boards) convention_.notation = {};
    if (!choice_.output && prints_empty_boards())
      refuse("it prints several boards without a queen",
             {flags_with(Output::kBoards, ""), flags_with(Output::kCount, "")});
    if (wants_boards && !reading_.failure) read_boards(listings, fit);
    if (!reading_.failure) read_count();
    if (!wants_boards) convention_.notation = {};
    return std::move(reading_);
  }

 private:
  // Keeps what is left of the texts for the search for the count.
  std::vector<Listing> take_out(const Notation& notation, std::span<const Probe> texts) {
    std::vector<Listing> listings;
    remainders_.resize(texts.size());
    for (const Probe& probe : texts) {
      Remainder& remainder = remainders_[listings.size()];
      const Listing& listing = listings.emplace_back(
          listing_in({.kind = AnswerKind::kText, .text = probe.text}, {.n = probe.n}, notation,
                     choice_.output == Output::kCount ? "" : convention_.pattern));
      // What follows the last board of the first notation keeps its distance from the end.
      const std::size_t after = remainder.rest.text.size() - remainder.rest.tail;
      const Remainder earlier =
          std::exchange(remainder, {probe.n, listing.rest, listing.boards.size()});
      if (earlier.boards == 0) continue;
      Rest& rest = remainder.rest;
      rest.head = std::min(rest.head, earlier.rest.head);
      rest.tail = std::max(rest.tail, rest.text.size() - std::min(rest.text.size(), after + 1));
      remainder.boards = earlier.boards;
    }
    return listings;
  }

  // Some print only the first few boards, and then as many for each size.
  bool lists_all(const std::vector<Listing>& listings) const {
    const auto size = [](const Listing& each) { return each.boards.size(); };
    return size(listings.back()) > 1 &&
           (listings.size() == 1 || size(listings.front()) != size(listings.back()));
  }

  void read_boards(const std::vector<Listing>& listings, const std::optional<NotationFit>& fit) {
    convention_.output =
        choice_.output.value_or(lists_all(listings) ? Output::kBoards : Output::kBoard);
    reading_.holds_an_answer = fit.has_value();
    reading_.follows_n = fit && (fit->has_valid_boards || is_unmistakable(fit->notation));
    if (!fit) {
      if (has_unread_text()) refuse("qbench finds no boards in its output", queen_flags());
      return;
    }
    if (!choice_.output && shows_its_search(listings))
      return refuse("it prints boards that are no solutions, perhaps as steps of its search",
                    {flags_with(Output::kLastBoard, ""), flags_with(Output::kBoards, ""),
                     flags_with(Output::kCount, "")});
    if (!choice_.output && shows_one_board_twice(listings))
      return refuse("it prints one board twice",
                    {flags_with(Output::kLastBoard, ""), flags_with(Output::kBoards, "")});
    if (!choice_.output && !reading_.follows_n)
      return refuse("it prints rows of N numbers, but they are no solutions as qbench reads them",
                    {flags_with(convention_.output, ""), flags_with(Output::kCount, "")});
    if (convention_.output == Output::kLastBoard) return;

    std::vector<Probe> rests;
    rests.reserve(remainders_.size());
    for (const Remainder& each : remainders_) rests.push_back({each.n, each.rest.text});
    const auto second = choose_notation(rests);
    if (!second || (!second->has_valid_boards && !is_unmistakable(second->notation))) return;
    convention_.second_notation = second->notation;
    convention_.second_shows_all = lists_all(take_out(second->notation, rests));
  }

  // One may be the board before the search. More are often solutions that were stored without a
  // copy.
  bool prints_empty_boards() const {
    const Answer text{.kind = AnswerKind::kText, .text = probes_.back().text};
    return std::ranges::any_of(std::array{".", "0", "-", "_"}, [&](const char* empty) {
      const Notation grid{Notation::Kind::kGrid, 0, *empty == '0' ? "1" : "Q", empty};
      const Listing listing = listing_in(text, {.n = probes_.back().n}, grid);
      return listing.empty_boards > 1 && listing.gaps == 0;
    });
  }

  static bool shows_one_board_twice(const std::vector<Listing>& listings) {
    return std::ranges::all_of(listings, [](const Listing& each) {
      return each.boards.size() == 2 && each.boards.valid() == 2 &&
             each.boards.example() == each.last_board;
    });
  }

  bool shows_its_search(const std::vector<Listing>& listings) const {
    return std::ranges::equal(listings, probes_, [](const Listing& each, const Probe& probe) {
      const bool ends_well =
          each.last_board.size() == probe.n && !why_invalid({.n = probe.n}, each.last_board);
      return (each.fragment || each.boards.valid() < each.boards.size()) &&
             (ends_well || each.gaps > probe.n);
    });
  }

  void read_count() {
    const bool is_count = convention_.output == Output::kCount;
    const bool reads_queens = convention_.notation.kind == Notation::Kind::kPattern && !is_count;
    if (!choice_.pattern.empty() && !reads_queens) return try_given_pattern();
    const CountPattern count = choose_count(remainders_);
    reading_.holds_an_answer |= !count.pattern.empty() || !count.candidates.empty();
    reading_.follows_n |= count.varies;
    std::vector<std::string> flags = names_in(count.candidates, [&](const std::string& each) {
      return flags_with(convention_.output, each);
    });
    if (!is_count) flags.push_back(flags_with(convention_.output, std::string(kNoPattern)));
    if (!count.candidates.empty())
      return refuse("several of its numbers could be the count", flags);

    if (is_count && !count.is_labelled && !choice_.output && has_unread_text() &&
        (count.pattern.empty() || grows_with_n())) {
      flags = queen_flags();
      if (!count.pattern.empty()) flags.push_back(flags_with(Output::kCount, count.pattern));
      return refuse("qbench finds neither boards nor a count in its output", flags);
    }
    if (count.pattern.empty()) {
      if (is_count) convention_.pattern = kBarePattern;
      return;
    }
    convention_.pattern += (reads_queens ? "|" : "") + count.pattern;
    convention_.total_is_unlabelled = !is_count && !count.is_labelled;
  }

  void try_given_pattern() {
    if (convention_.pattern.empty()) return;
    const auto found = [&](const Remainder& each) {
      return numbers_matching(convention_.pattern, each.rest.text);
    };
    reading_.holds_an_answer |= !found(remainders_.back()).empty();
    reading_.follows_n |= found(remainders_.front()) != found(remainders_.back());
    if (found(remainders_.front()).empty() && found(remainders_.back()).empty() &&
        has_unread_text())
      refuse("the pattern finds no number in its output", {});
  }

  // Printing nothing, or "no solution", is an answer that can be judged.
  bool has_unread_text() const {
    return std::ranges::any_of(remainders_, [](const Remainder& each) {
      const std::string_view text = trim(each.rest.text);
      return text.find_first_not_of("[]") != std::string_view::npos && text != "-1" &&
             (text.size() > 200 || !says_none(text));
    });
  }

  bool grows_with_n() const {
    const auto lines = [](const Remainder& each) {
      return std::ranges::count(each.rest.text, '\n');
    };
    return lines(remainders_.back()) > lines(remainders_.front()) + 1;
  }

  std::vector<std::string> queen_flags() const {
    const auto pattern = pattern_for_queens(probes_.back().text);
    if (!pattern) return {};
    ConventionChoice in_words{.pattern = *pattern};
    const auto fit = choose_notation(probes_, *pattern);
    if (!fit || !fit->has_valid_boards) return {};
    return {flags_for(read_output(probes_, convention_, in_words).convention)};
  }

  std::string flags_with(Output output, const std::string& pattern) const {
    Convention convention = convention_;
    convention.output = output;
    convention.pattern = pattern;
    return flags_for(convention);
  }

  void refuse(const char* why, const std::vector<std::string>& flags) {
    reading_.failure = {
        .status = Status::kUnreadable,
        .message = why,
        .remedy =
            "Say how to read it. A --pattern with one group finds the count, and one with "
            "two groups finds each queen's row and column."};
    if (!flags.empty()) reading_.failure->remedy += " Choose from:\n  " + join(flags, "\n  ");
  }

  std::span<const Probe> probes_;
  const ConventionChoice& choice_;
  Reading reading_;
  Convention& convention_;
  std::vector<Remainder> remainders_;
};

}  // namespace

Reading read_output(std::span<const Probe> probes, const Convention& given,
                    const ConventionChoice& choice) {
  return OutputForm(probes, given, choice).read();
}

}  // namespace qb
