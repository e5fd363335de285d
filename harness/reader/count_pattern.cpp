#include "reader/count_pattern.hpp"

#include <algorithm>
#include <cctype>
#include <map>
#include <ranges>

#include "reader/claims.hpp"
#include "reader/words.hpp"
#include "util/parse.hpp"
#include "util/regex.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

constexpr const char* kGroup = R"((-?\d[\d,.]*))";
// These bound the work, so that reading takes linear time.
constexpr std::size_t kSearchedBytes = 1 << 13;
constexpr std::size_t kContextBytes = 100;
constexpr std::size_t kMaxCandidates = 8;

struct Number {
  std::optional<std::uint64_t> value;  // none: a time, a fraction or a size such as 8x8
  std::string_view before, after;      // on its line
  std::string_view line_above;
  bool is_last = false;  // in the output
  bool is_after_boards = false;
  bool is_fraction = false;
};

// One place in the output's text, with the number that each probe has there.
struct Slot {
  std::vector<std::optional<Number>> numbers = {};
  Label label = Label::kNone;
  bool is_bare = false;  // alone on its line
  bool varies = false;
  bool is_doubtful = false;  // it may be the count, but no pattern can be trusted with it

  const Number& example() const {
    return **std::ranges::find_if(numbers.rbegin(), numbers.rend(),
                                  &std::optional<Number>::has_value);
  }
  bool agrees_with(const Slot& other) const {
    return std::ranges::equal(numbers, other.numbers, [](const auto& left, const auto& right) {
      return !left || !right || left->value == right->value;
    });
  }
};

bool is_letter(char byte) { return (byte & 0x80) != 0 || std::isalpha(byte & 0xFF) != 0; }

// Whole characters only, so that a pattern made of them is valid.
std::string_view last_bytes(std::string_view text, std::size_t most) {
  text.remove_prefix(text.size() - std::min(text.size(), most));
  while (!text.empty() && (text.front() & 0xC0) == 0x80) text.remove_prefix(1);
  return text;
}

std::string_view first_bytes(std::string_view text, std::size_t most) {
  while (most > 0 && most < text.size() && (text[most] & 0xC0) == 0x80) --most;
  return text.substr(0, most);
}

const Regex& number_regex() {
  static const Regex number(
      R"((?:\B-)?(?:\d{1,3}(?:,\d{3})+\b|\d+(?:[.:]\d+\.\d+|\.\d+)*(?:[eE][-+]?\d+)?))"
      R"((?:\s?[x×*]\s?\d+|[ \t]*(?:%|[nuµμm]?s\b|(?i:(?:nano|micro|milli|m)?sec\w*|millis|[kmg]i?b\b)|毫?秒|초))?)");
  return number;
}

using Places = std::map<std::string, std::vector<Number>>;

// A place is named by the letters before it on its line, and by the word after it.
void add_places(std::string_view text, bool is_after_boards, bool is_the_end, Places& places) {
  std::string_view above;
  Number* latest = nullptr;
  for (std::size_t start = 0, end = 0; start < text.size(); start = end + 1) {
    end = std::min(text.find('\n', start), text.size());
    const std::string_view line = text.substr(start, end - start);
    if (trim(line).empty()) continue;
    std::string name = is_after_boards ? ">" : "<";
    if (trim(above).ends_with(':') && all_digits(trim(line)))
      std::ranges::copy_if(last_bytes(above, kContextBytes), std::back_inserter(name), is_letter);
    std::size_t named_to = 0;
    latest = nullptr;
    number_regex().for_each_match(line, [&](const Regex::Match& match) {
      const std::size_t offset = offset_in(line, match[0]);
      std::ranges::copy_if(line.substr(named_to, offset - named_to), std::back_inserter(name),
                           is_letter);
      named_to = offset + match[0].size();
      const std::string_view after =
          first_bytes(line.substr(offset + match[0].size()), kContextBytes);
      const std::string_view next = trim(after);
      name = std::string(last_bytes(name, kContextBytes)) + '#';
      const std::string word = next.empty() ? "" : is_letter(next[0]) ? split(next, ' ')[0] : "-";
      std::optional<std::uint64_t> value = whole_number(match[0]);
      if (value == 0 && match[0].size() > 1) value.reset();  // such as 0.00
      latest = &places[name + word.substr(0, 4)].emplace_back(
          Number{value, last_bytes(line.substr(0, offset), kContextBytes), after,
                 last_bytes(above, kContextBytes), false, is_after_boards,
                 match[0].find_first_not_of("0123456789.") == std::string_view::npos});
    });
    above = line;
  }
  if (latest != nullptr && is_the_end) latest->is_last = true;
}

Places places_in(const Remainder& probe) {
  const std::string_view text = probe.rest.text;
  const std::size_t middle =
      probe.boards > 0 ? probe.rest.tail
                       : text.rfind('\n', text.size() - std::min(text.size(), kSearchedBytes)) + 1;
  const std::size_t head = probe.boards > 0               ? probe.rest.head
                           : text.size() > kSearchedBytes ? middle
                                                          : 0;
  Places places;
  add_places(first_bytes(text.substr(0, head), kSearchedBytes), false, false, places);
  if (probe.boards > 0) {
    // What goes on with other values between the boards is the heading of the first one.
    Places between;
    add_places(first_bytes(text.substr(head, middle - std::min(middle, head)), kSearchedBytes),
               false, false, between);
    std::erase_if(places, [&](const auto& each) {
      const auto others = between.find(each.first);
      return others != between.end() && others->second.front().value != each.second.front().value;
    });
  }
  add_places(
      last_bytes(text.substr(head == 0 && probe.boards == 0 ? 0 : std::min(middle, text.size())),
                 2 * kSearchedBytes),
      true, true, places);
  return places;
}

Places places_at_both_ends(std::string_view text) {
  Places places;
  const std::string_view start =
      text.size() <= kSearchedBytes ? text : text.substr(0, text.rfind('\n', kSearchedBytes) + 1);
  std::string_view end = last_bytes(text.substr(start.size()), kSearchedBytes);
  if (start.size() + end.size() < text.size())
    end.remove_prefix(std::min(end.size(), end.find('\n')));
  for (const std::string_view part : {start, end}) add_places(part, false, false, places);
  return places;
}

// Of each probe, the number that comes at this turn, or else its last.
Slot slot_of(const std::vector<std::vector<Number>>& by_probe, std::size_t turn) {
  Slot slot;
  for (const std::vector<Number>& each : by_probe)
    slot.numbers.push_back(each.empty() ? std::nullopt
                                        : std::optional(each[std::min(turn, each.size() - 1)]));
  return slot;
}

// A place that comes as often in every probe is so many slots. One that comes more often in some
// is a slot only if it repeats one value or stays rare, since otherwise it numbers things.
std::vector<Slot> slots_in(std::span<const Remainder> probes) {
  std::map<std::string, std::vector<std::vector<Number>>> places;
  for (std::size_t index = 0; index < probes.size(); ++index) {
    for (auto& [name, numbers] : places_in(probes[index]))
      places.try_emplace(name, probes.size()).first->second[index] = std::move(numbers);
  }
  std::vector<Slot> slots;
  for (const auto& [name, by_probe] : places) {
    const auto absent = std::ranges::count_if(by_probe, &std::vector<Number>::empty);
    if (2 * absent >= std::ssize(probes)) continue;
    const std::size_t most = std::ranges::max(by_probe, {}, &std::vector<Number>::size).size();
    const bool is_steady =
        most < kMaxCandidates / 2 &&
        std::ranges::all_of(
            by_probe, [&](const auto& each) { return each.empty() || each.size() == most; });
    const bool repeats = std::ranges::all_of(by_probe, [](const auto& each) {
      return std::ranges::adjacent_find(each, std::not_equal_to(), &Number::value) == each.end();
    });
    const bool is_doubtful = !repeats && !is_steady && most < kMaxCandidates / 2;
    for (std::size_t turn = 0; turn < (repeats || is_doubtful ? 1 : is_steady ? most : 0); ++turn) {
      slots.push_back(slot_of(by_probe, repeats || is_doubtful ? most : turn));
      slots.back().is_doubtful = is_doubtful;
    }
  }
  return slots;
}

// The words that lead up to a number, from the line above if it stands alone below a colon.
std::string_view words_before(const Number& number) {
  const std::string_view above = trim(number.line_above);
  return trim(number.before).empty() && (above.ends_with(':') || above.ends_with('=')) &&
                 trim(number.after).empty()
             ? above
             : number.before;
}

Label label_of(const Number& number) {
  // Compiling the patterns below takes longer than all the calls of a quick program.
  if (trim(words_before(number)).empty() && trim(number.after).empty()) return Label::kNone;
  static const Regex introduces(R"((?:[:：=]|\bis)\s*$)");
  static const Regex clause(R"((?:[,;|(]\s|\d\s*[,;|]|[.!]\s|:\s+[^:]*\d\s)?((?:[^,;|]|,\S)*)$)");
  static const Regex next_words(R"(^\s*((?:[^\s\d,;:.|=(]+\s*){1,2})(?:$|[^:=]))");
  static const Regex earlier_figure(R"(^(?:.*[:=]\s*|\s*\pL+\s+)\d[\d.]*\w*\s+(\pL))");
  const std::string before = earlier_figure.replaced_in(
      std::string(clause.find_in(words_before(number)).value_or("")), "\\1");
  const Label led = label_in(before);
  const Label followed = label_in(next_words.find_in(number.after).value_or(""));
  if (before.find("ebug") != std::string::npos || before.find("EBUG") != std::string::npos)
    return Label::kStatistic;
  if (introduces.find_in(before)) return led != Label::kNone ? led : followed;
  // In "ways 2 tries 28", each word leads its number.
  static const Regex leads_the_next(R"(^\s*\pL+\s+\d)");
  static const Regex ends_in_a_figure(R"(\d\s*$)");
  if (led != Label::kNone && leads_the_next.find_in(number.after) &&
      ends_in_a_figure.find_in(number.after))
    return led;
  return followed != Label::kNone ? followed : led;
}

// Gives the slot its label, and returns whether it may be the count.
bool classify(Slot& slot, std::span<const Remainder> probes) {
  const Number& example = slot.example();
  bool has_fraction = false;
  bool is_n = true;
  bool is_number_shown = true;
  for (std::size_t index = 0; index < probes.size(); ++index) {
    const std::optional<Number>& number = slot.numbers[index];
    if (!number) continue;
    if (!number->value && !number->is_fraction) return false;
    has_fraction |= !number->value;
    slot.varies |= number->value != example.value;
    is_n &= number->value == probes[index].n;
    is_number_shown &= number->value == probes[index].boards;
  }
  slot.label = label_of(example);
  slot.is_bare = trim(example.before).empty() && trim(example.after).empty();
  if (slot.label == Label::kStatistic) return false;
  const bool has_boards = probes.back().boards > 0;
  const bool is_called_so =
      slot.label != Label::kNone && is_called_the_count(words_before(example), example.after);
  slot.is_doubtful |= has_fraction;
  if (has_fraction) return is_called_so;
  // A wrong answer may be N or a constant, and must not give way to a debugging line.
  const bool stands_as_answer = is_called_so || (example.is_last && trim(example.after).empty() &&
                                                 (slot.is_bare || !has_boards));
  if (is_n) return is_called_so || (stands_as_answer && slot.is_bare);
  // Beside one board, "found 1" says no more than the board does.
  if (has_boards && is_number_shown && !slot.varies && probes.back().boards <= 3)
    return is_called_so && is_called_a_total(words_before(example));
  if (slot.varies) return true;
  if (probes.size() == 1)
    return !has_boards || is_called_so || slot.label != Label::kNone || example.is_after_boards;
  return is_called_so || (slot.is_bare && example.is_after_boards) ||
         (stands_as_answer && (slot.label == Label::kCount || slot.label == Label::kSum));
}

// The text as pieces of a pattern: words, numbers, marks and spaces.
std::vector<std::string> pieces_of(std::string_view text) {
  if (text.empty()) return {};
  static const Regex piece(R"(\s+|\d[\d.]*|[\pL\pM]+|.)");
  std::vector<std::string> pieces;
  for (const std::string_view each : piece.find_all_in(text)) {
    if (trim(each).empty()) {
      pieces.emplace_back("\\s*");
    } else if (std::isdigit(each[0] & 0xFF) != 0) {
      pieces.emplace_back(each.find('.') == std::string_view::npos ? "\\d+" : "[\\d.]+");
    } else if (is_letter(each[0])) {
      // N = 1 has "1 solution".
      pieces.push_back(std::string(each) + (each.size() > 3 && each.ends_with('s') ? "?" : ""));
    } else {
      pieces.push_back(
          (std::string_view(R"(\.+*?()|[]{}^$)").find(each) != std::string_view::npos ? "\\" : "") +
          std::string(each));
    }
  }
  return pieces;
}

// From the least context to the most. The side with the label comes first, since the other may
// change with the number, as "there are" does.
std::vector<std::string> patterns_for(const Number& number) {
  const std::vector<std::string> before = pieces_of(
      number.before.substr(std::min(number.before.size(), number.before.find_first_not_of(" \t"))));
  const std::vector<std::string> after =
      pieces_of(number.after.substr(0, number.after.find_last_not_of(" \t\r") + 1));
  std::vector<std::string> left;
  std::vector<std::string> right;
  std::string context;
  for (const std::string& piece : before | std::views::reverse) {
    context.insert(0, piece);
    if (is_letter(piece.front())) left.push_back(context + kGroup);
  }
  const std::string line_start = "(?m)^\\s*" + context + kGroup;
  context.clear();
  for (const std::string& piece : after) {
    context += piece;
    if (is_letter(piece.front())) right.push_back(kGroup + context);
  }
  if (is_called_the_count("", number.after)) std::swap(left, right);
  left.insert(left.end(), right.begin(), right.end());
  const std::string whole_line = line_start + context + "\\s*$";
  left.insert(left.end(),
              {whole_line, line_start, whole_line.substr(0, whole_line.size() - 1) + "\\z",
               "\\A" + line_start.substr(5)});
  if (const std::string_view above = trim(number.line_above); !above.empty())
    left.push_back(join(pieces_of(above), "") + line_start.substr(5));
  return left;
}

// The first pattern that finds the slot's number in each probe, and no other.
std::optional<std::string> pattern_for(const Slot& slot, std::span<const Remainder> probes) {
  for (const std::string& pattern : patterns_for(slot.example())) {
    const auto fits = [&](const Remainder& probe, const std::optional<Number>& number) {
      const auto found = numbers_matching(pattern, probe.rest.text);
      return !number ||
             (!found.empty() && std::ranges::count(found, number->value) == std::ssize(found));
    };
    if (std::ranges::equal(probes, slot.numbers, fits)) return pattern;
  }
  return std::nullopt;
}

// Those that all state the count, or none if it is unclear which do.
std::vector<const Slot*> claims_among(const std::vector<Slot>& slots) {
  std::vector<const Slot*> labelled;
  std::vector<const Slot*> all;
  for (const Slot& slot : slots) {
    all.push_back(&slot);
    // A mere "count" may be a note on the way to the answer, unless nothing else follows.
    if (slot.label == Label::kCount ||
        (slot.label == Label::kSum && std::ranges::none_of(slots, [&](const Slot& other) {
           return other.label != Label::kCount && other.label != Label::kSum &&
                  other.example().after.data() > slot.example().after.data();
         })))
      labelled.push_back(&slot);
  }
  std::vector<const Slot*> claims = labelled.empty() ? all : labelled;
  // A number on a line of its own is as likely to be the answer as one with a label.
  for (const Slot* slot : labelled.empty() ? labelled : all) {
    if (slot->is_bare && slot->label == Label::kNone) claims.push_back(slot);
  }
  const bool agree = std::ranges::all_of(claims, [&](const Slot* each) {
    return !each->is_doubtful && each->agrees_with(*claims[0]);
  });
  return agree ? claims : std::vector<const Slot*>();
}

}  // namespace

CountPattern choose_count(std::span<const Remainder> probes) {
  std::vector<Slot> slots;
  for (Slot& slot : slots_in(probes)) {
    if (classify(slot, probes)) slots.push_back(std::move(slot));
  }
  CountPattern found{.varies = std::ranges::any_of(slots, &Slot::varies)};
  const std::vector<const Slot*> claims = claims_among(slots);
  std::vector<std::string> patterns;
  for (const Slot* claim :
       std::span(claims).first(claims.size() > kMaxCandidates ? 0 : claims.size()))
    patterns.push_back(pattern_for(*claim, probes).value_or(""));
  if (!patterns.empty() && std::ranges::count(patterns, "") == 0) {
    patterns.erase(std::ranges::unique(patterns).begin(), patterns.end());
    return {join(patterns, "|"), claims[0]->label != Label::kNone, claims[0]->varies};
  }
  for (const Slot& slot : std::span(slots).first(std::min(slots.size(), kMaxCandidates))) {
    const std::string pattern = pattern_for(slot, probes).value_or(R"((\d+)\D*\z)");
    if (std::ranges::count(found.candidates, pattern) == 0) found.candidates.push_back(pattern);
  }
  return found;
}

std::optional<std::string> pattern_for_the_last_row(std::span<const Remainder> probes) {
  static const Regex row(R"((?m)^[^\d\n]*(\d+)[^\d\n]+\d.*$)");
  std::vector<Remainder> last_rows;
  for (const Remainder& probe : probes) {
    std::vector<Regex::Match> rows;
    row.for_each_match(last_bytes(probe.rest.text, kSearchedBytes),
                       [&](const Regex::Match& match) { rows.push_back(match); });
    const auto last = std::ranges::find(rows, std::to_string(probe.n),
                                        [](const Regex::Match& each) { return each[1]; });
    // The rows of a board may be numbered too, but they change with N.
    if (probes.size() < 2 || last == rows.end() || last == rows.begin() ||
        (*(last - 1))[1] != std::to_string(probe.n - 1) ||
        (!last_rows.empty() && (*(last - 1))[0] != last_rows.back().rest.text))
      return std::nullopt;
    last_rows.push_back({probe.n, {std::string((*last)[0])}});
  }
  const std::string pattern = choose_count(last_rows).pattern;
  if (pattern.empty()) return std::nullopt;
  return "(?:" + pattern + R"().*\s*\z)";
}

std::vector<std::string> places_of_numbers(std::string_view text) {
  return names_in(places_at_both_ends(text), [](const auto& each) { return each.first; });
}

std::vector<Stray> strays_in(std::string_view text, const std::vector<std::string>& known_places) {
  std::vector<Stray> strays;
  for (const auto& [name, numbers] : places_at_both_ends(text)) {
    if (std::ranges::count(known_places, name) != 0) continue;
    for (const Number& number : numbers | std::views::take(kMaxCandidates)) {
      const Label label = number.value ? label_of(number) : Label::kStatistic;
      if (label == Label::kStatistic) continue;
      const bool is_labelled = label == Label::kCount || label == Label::kSum;
      strays.push_back(
          {*number.value, is_labelled && is_called_the_count(words_before(number), number.after),
           std::string(trim(std::string_view(number.before.begin(), number.after.end())))});
    }
  }
  return strays;
}

std::optional<std::string> pattern_for_queens(std::string_view text) {
  static const Regex last_two(R"((?m)\d+([^\d\n]{1,40})\d+[^\d\n]*$)");
  std::map<std::string_view, std::size_t> counts;
  last_two.for_each_match(first_bytes(text, kSearchedBytes),
                          [&](const Regex::Match& match) { ++counts[match[1]]; });
  if (counts.empty()) return std::nullopt;
  const auto& [between, times] =
      *std::ranges::max_element(counts, {}, [](const auto& each) { return each.second; });
  if (times < 4) return std::nullopt;
  return "(\\d+)" + join(pieces_of(between), "") + "(\\d+)";
}

}  // namespace qb
