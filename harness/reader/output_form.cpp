#include "reader/output_form.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "reader/claims.hpp"
#include "reader/count_pattern.hpp"
#include "reader/words.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

// What the user could say about the output, to settle a doubt.
struct Offer {
  Output output;
  std::string pattern = {};
};

class OutputForm {
 public:
  OutputForm(std::span<const Probe> probes, const Convention& given, const ConventionChoice& choice)
      : probes_(probes), choice_(choice), reading_{given}, convention_(reading_.convention) {
    if (choice.pattern != kNoPattern) convention_.pattern = choice.pattern;
    read();
    if (reading_.failure) return;
    std::set<std::string> places;
    for (const Probe& probe : probes_)
      std::ranges::move(places_of_numbers(rest_of(claims_of(probe))),
                        std::inserter(places, places.end()));
    convention_.known_places.assign(places.begin(), places.end());
  }

  const Reading& reading() const { return reading_; }
  const std::vector<Offer>& offers() const { return offers_; }

  // Whether each probe has one answer that can be judged. The right answers play no part.
  bool is_readable() const {
    return !reading_.failure && std::ranges::all_of(probes_, [&](const Probe& probe) {
      Claims claims = claims_of(probe);
      if (convention_.output == Output::kCount)
        return claims.counts.size() == 1 && (reading_.follows_n || probes_.size() == 1);
      return claims.counts.size() <= 1 && claims.first.boards.size() > 0 &&
             !claims.first.fragment && !claims.first.boards.error();
    });
  }

 private:
  Claims claims_of(const Probe& probe) const {
    return claims_in({.kind = AnswerKind::kText, .text = probe.text, .convention = &convention_},
                     {.n = probe.n});
  }

  void read() {
    const auto fit = choose_notation(probes_, convention_.pattern);
    if (choice_.output.value_or(Output::kBoards) == Output::kBoards &&
        !(fit && fit->has_valid_boards) && take_copies(fit))
      return;
    // With --output count, the boards are not judged, but their numbers are still no candidates.
    const bool has_boards = fit && (fit->has_valid_boards || choice_.output != Output::kCount);
    convention_.notation = has_boards ? fit->notation : Notation{Notation::Kind::kPattern};
    const std::vector<Listing> listings = take_out(convention_.notation, probes_);
    const bool wants_boards = choice_.output ? choice_.output != Output::kCount : has_boards;
    if (!has_boards) convention_.notation = {};
    if (wants_boards) read_boards(listings, fit);
    if (!reading_.failure) read_count();
    if (!wants_boards) convention_.notation = {};
  }

  // A board that comes once for each solution is a list of boards, even if it is empty.
  bool take_copies(const std::optional<NotationFit>& fit) {
    std::vector<Notation> notations{{}, {Notation::Kind::kGrid, 0, "1", "0"}};
    for (const char* empty : {".", "-", "_"})
      notations.push_back({Notation::Kind::kGrid, 0, "Q", empty});
    if (fit) notations.insert(notations.begin(), fit->notation);
    for (const Notation& notation : notations) {
      const auto copies = [&](const Probe& probe) {
        return listing_in({.kind = AnswerKind::kText, .text = probe.text}, {.n = probe.n}, notation)
            .copies();
      };
      const std::uint64_t last = copies(probes_.back());
      if (last < 2 || copies(probes_.front()) < 2) continue;
      if (probes_.size() > 1 && copies(probes_.front()) == last && !choice_.output) {
        refuse("it prints several boards that are alike, and no solutions", {{Output::kCount}});
        return true;
      }
      convention_.notation = notation;
      convention_.output = Output::kBoards;
      return reading_.holds_an_answer = reading_.follows_n = reading_.repeats_one_board = true;
    }
    return false;
  }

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
      if (has_unread_text()) refuse("qbench finds no boards in its output", offers_for_queens());
      return;
    }
    if (!choice_.output && shows_its_search(listings))
      return refuse(
          "it prints boards that are no solutions, and is wrong unless they are steps of its "
          "search",
          {{Output::kLastBoard}, {Output::kCount}});
    if (!choice_.output && shows_one_board_twice(listings))
      return refuse("it prints one board twice", {{Output::kLastBoard}});
    if (!choice_.output && !reading_.follows_n)
      return refuse("it prints rows of N numbers, but they are no solutions as qbench reads them",
                    {{Output::kCount}});
    if (convention_.output == Output::kLastBoard) return;

    std::vector<Probe> rests;
    rests.reserve(remainders_.size());
    for (const Remainder& each : remainders_) rests.push_back({each.n, each.rest.text});
    const auto second = choose_notation(rests);
    if (!second || (!second->has_valid_boards && !is_unmistakable(second->notation))) return;
    convention_.second_notation = second->notation;
    convention_.second_shows_all = lists_all(take_out(second->notation, rests));
  }

  static bool shows_one_board_twice(const std::vector<Listing>& listings) {
    return std::ranges::all_of(listings, [](const Listing& each) {
      return each.boards.size() == 2 && each.boards.valid() == 2 &&
             each.boards.example() == each.last_board;
    });
  }

  // A random search may be lucky or stuck on one of the sizes.
  bool shows_its_search(const std::vector<Listing>& listings) const {
    std::size_t searches = 0;
    for (std::size_t index = 0; index < listings.size(); ++index) {
      const Listing& each = listings[index];
      const std::uint32_t n = probes_[index].n;
      const bool ends_well = each.last_board.size() == n && !why_invalid({.n = n}, each.last_board);
      if ((each.fragment || each.boards.valid() < each.boards.size()) &&
          (ends_well || each.gaps > n))
        ++searches;
    }
    return 2 * searches > listings.size();
  }

  void read_count() {
    const bool is_count = convention_.output == Output::kCount;
    const bool reads_queens = convention_.notation.kind == Notation::Kind::kPattern && !is_count;
    if (!choice_.pattern.empty() && !reads_queens) return try_given_pattern();
    if (const auto pattern = is_count ? pattern_for_the_last_row(remainders_) : std::nullopt) {
      reading_.holds_an_answer = reading_.follows_n = true;
      return refuse("it prints a count for every size up to N", {{Output::kCount, *pattern}});
    }
    const CountPattern count = choose_count(remainders_);
    reading_.holds_an_answer |= !count.pattern.empty() || !count.candidates.empty();
    reading_.follows_n |= count.varies;
    std::vector<Offer> offers;
    offers.reserve(count.candidates.size() + 1);
    for (const std::string& each : count.candidates) offers.push_back({convention_.output, each});
    if (!is_count) offers.push_back({convention_.output, std::string(kNoPattern)});
    if (!count.candidates.empty())
      return refuse("several of its numbers could be the count", offers);

    if (is_count && !count.is_labelled && !choice_.output && has_unread_text() &&
        (count.pattern.empty() || grows_with_n())) {
      offers = offers_for_queens();
      if (!count.pattern.empty()) offers.push_back({Output::kCount, count.pattern});
      return refuse("qbench finds neither boards nor a count in its output", offers);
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

  std::vector<Offer> offers_for_queens() const {
    const auto pattern = pattern_for_queens(probes_.back().text);
    if (!pattern || !choice_.pattern.empty()) return {};
    const Convention in_words =
        OutputForm(probes_, convention_, {.pattern = *pattern}).reading().convention;
    return {{in_words.output, in_words.pattern}};
  }

  void refuse(const char* why, std::vector<Offer> offers) {
    reading_.failure = {Status::kUnreadable, why};
    offers_ = std::move(offers);
  }

  std::span<const Probe> probes_;
  const ConventionChoice& choice_;
  Reading reading_;
  Convention& convention_;
  std::vector<Remainder> remainders_;
  std::vector<Offer> offers_;
};

}  // namespace

Reading read_output(std::span<const Probe> probes, const Convention& given,
                    const ConventionChoice& choice) {
  const OutputForm form(probes, given, choice);
  Reading reading = form.reading();
  if (!reading.failure) return reading;
  std::vector<std::string> flags;
  for (const Offer& offer : form.offers()) {
    ConventionChoice tried = choice;
    tried.output = offer.output;
    tried.pattern = offer.pattern;
    if (!OutputForm(probes, given, tried).is_readable()) continue;
    Convention named = given;
    named.output = offer.output;
    named.pattern = offer.pattern;
    flags.push_back(flags_for(named));
  }
  reading.failure->remedy =
      flags.empty()
          ? kFormNeeded
          : (flags.size() > 1
                 ? "It is readable with each of these. Choose the one that finds its answer:\n  "
                 : "It is readable with:\n  ") +
                join(flags, "\n  ");
  return reading;
}

}  // namespace qb
