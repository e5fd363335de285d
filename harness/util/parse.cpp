#include "util/parse.hpp"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <optional>

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

bool is_digit(char letter) { return letter >= '0' && letter <= '9'; }

// Drops a leading "+" and each "_" that stands between digits.
std::string bare_number(std::string_view text) {
  text = trim(text);
  if (text.starts_with('+')) text.remove_prefix(1);
  std::string bare;
  for (std::size_t index = 0; index < text.size(); ++index) {
    const bool separator = text[index] == '_' && index > 0 && index + 1 < text.size() &&
                           is_digit(text[index - 1]) && is_digit(text[index + 1]);
    if (!separator) bare += text[index];
  }
  return bare;
}

// The plain digits of a whole number that may have a fraction and an exponent, such as 1.5e3.
std::optional<std::string> whole_digits(std::string_view text) {
  const std::vector<std::string> parts = split(replace_all(bare_number(text), "E", "e"), 'e');
  const std::vector<std::string> mantissa = split(parts[0], '.');
  const std::string exponent = parts.size() == 2 ? bare_number(parts[1]) : "0";
  if (parts.size() > 2 || mantissa.size() > 2 || !std::ranges::all_of(mantissa, all_digits) ||
      !all_digits(exponent) || exponent.size() > 3) {
    return std::nullopt;
  }
  const std::size_t shift = std::stoul(exponent);
  std::string fraction = mantissa.size() == 2 ? mantissa[1] : "";
  if (fraction.find_first_not_of('0', shift) != std::string::npos) return std::nullopt;
  fraction.resize(shift, '0');
  return mantissa[0] + fraction;
}

void refuse_thousands_separator(std::string_view text, bool may_be_a_list) {
  const std::string typed(text);
  for (std::size_t index = 0; index < text.size(); ++index) {
    if (!looks_like_digit_groups(text.substr(0, index), text.substr(index + 1))) continue;
    if (text[index] == ',' && !may_be_a_list)
      throw UserError("{} has a separator; write {}", quote(text),
                      quote(replace_all(typed, ",", "")));
    if (text[index] == ',')
      throw UserError("{} is ambiguous; write {} for one number, or {} for a list", quote(text),
                      quote(replace_all(typed, ",", "")), quote(replace_all(typed, ",", ", ")));
    if (text[index] == '.' && text.find_first_of("eE") == std::string_view::npos)
      throw UserError("{} is ambiguous; write a whole number without a point", quote(text));
  }
}

// How a range gets from one number to the next: "step 8" or "x10" at its end.
struct Stride {
  std::uint64_t step = 1;
  std::uint64_t factor = 1;
  std::size_t start = std::string_view::npos;  // in the text
};

Stride stride_in(std::string_view range) {
  for (const std::string_view word : {"step", "Step", "STEP", "x", "X", "×", "*"}) {
    const std::size_t start = range.find(word);
    if (start == std::string_view::npos ||
        range.substr(0, start).find_first_of(".-") == std::string_view::npos)
      continue;
    const bool adds = word.size() == 4;
    const std::uint64_t amount = with_context(
        fmt::format("the {} of {}", adds ? "step" : "factor", quote(range)),
        [&] { return parse_uint(range.substr(start + word.size()), {adds ? 1U : 2U}); });
    return {adds ? amount : 0, adds ? 1 : amount, start};
  }
  return {};
}

void add_range(std::string_view text, Bounds bounds, std::size_t longest,
               std::vector<std::uint64_t>& numbers) {
  const auto [step, factor, end] = stride_in(text);
  const std::string_view ends = text.substr(0, end);
  const std::size_t dots = ends.find("..");
  const std::size_t mark = dots != std::string_view::npos ? dots : ends.find('-', 1);
  const std::uint64_t first = parse_uint(ends.substr(0, mark), bounds);
  const std::uint64_t last = mark == std::string_view::npos
                                 ? first
                                 : parse_uint(ends.substr(mark + (mark == dots ? 2 : 1)), bounds);
  if (last < first)
    throw UserError("the range {} is reversed; write {}..{}{}", quote(text), last, first,
                    text.substr(trim(ends).size()));
  if (first == 0 && factor > 1)
    throw UserError("the range {} would stay at 0; start it at 1", quote(text));
  for (std::uint64_t number = first;; number = number * factor + step) {
    if (numbers.size() >= longest)
      throw UserError("{} passes the limit of {} cases in a run; list fewer values", quote(text),
                      grouped(longest));
    numbers.push_back(number);
    if (number > last / factor || last - number < step) return;
  }
}

struct Measure {
  double amount;
  std::string unit;
};

std::optional<Measure> read_measure(std::string_view text) {
  const std::string bare = bare_number(text);
  double amount = 0;
  const auto [rest, error] = std::from_chars(bare.data(), bare.data() + bare.size(), amount);
  if (error != std::errc() || !std::isfinite(amount)) return std::nullopt;
  return Measure{amount, canonical(rest)};
}

struct Unit {
  std::string_view spellings;
  double factor;
};

std::optional<double> in_base_unit(std::string_view text, std::initializer_list<Unit> units) {
  const auto measure = read_measure(text);
  if (!measure) return std::nullopt;
  for (const Unit& unit : units) {
    if (std::ranges::count(split(unit.spellings, '|'), measure->unit) != 0) {
      return measure->amount * unit.factor;
    }
  }
  return std::nullopt;
}

}  // namespace

bool all_digits(std::string_view text) {
  return !text.empty() && std::ranges::all_of(text, is_digit);
}

bool looks_like_digit_groups(std::string_view before, std::string_view after) {
  return !before.empty() && is_digit(before.back()) && after.size() >= 3 &&
         all_digits(after.substr(0, 3)) && (after.size() == 3 || !is_digit(after[3]));
}

std::uint64_t parse_uint(std::string_view text, Bounds bounds) {
  refuse_thousands_separator(trim(text), false);
  const std::string range = bounds.max == Bounds().max
                                ? fmt::format("from {} up, below 2^64", bounds.min)
                                : fmt::format("from {} to {}", bounds.min, grouped(bounds.max));
  const auto digits = whole_digits(text);
  if (!digits)
    throw UserError("{} is not valid; write a whole number {}", quote(trim(text)), range);
  std::uint64_t value = 0;
  const auto error = std::from_chars(digits->data(), digits->data() + digits->size(), value).ec;
  if (error != std::errc() || value < bounds.min || value > bounds.max) {
    throw UserError("{} is {}; write a whole number {}", quote(trim(text)),
                    error == std::errc() && value < bounds.min ? "too small" : "past the limit",
                    range);
  }
  return value;
}

std::int64_t parse_integer(std::string_view text) {
  text = trim(text);
  const bool negative = text.starts_with('-');
  const std::string_view size = text.substr(negative ? 1 : 0);
  if (!whole_digits(size)) throw UserError("{} is not valid; write a whole number", quote(text));
  const auto value =
      static_cast<std::int64_t>(parse_uint(size, {0, std::numeric_limits<std::int64_t>::max()}));
  return negative ? -value : value;
}

double parse_real(std::string_view text) {
  const auto value = in_base_unit(text, {{"", 1}});
  if (!value) throw UserError("{} is not a number; write one such as 1.05", quote(text));
  return *value;
}

bool parse_boolean(std::string_view text) {
  const std::string word = canonical(text);
  if (word == "true" || word == "yes" || word == "on" || word == "1") return true;
  if (word == "false" || word == "no" || word == "off" || word == "0") return false;
  throw UserError("{} is not valid; write true or false", quote(text));
}

void parse_ranges(std::string_view text, Bounds bounds, std::size_t longest,
                  std::vector<std::uint64_t>& numbers) {
  refuse_thousands_separator(replace_all(std::string(text), "..", " "), true);
  for (const std::string_view mark : {"…", "–", "—", "~"}) {
    if (text.find(mark) != std::string_view::npos)
      throw UserError("{} is not a range; write {}", quote(text),
                      quote(replace_all(std::string(text), mark, "..")));
  }
  for (const std::string& part : split(text, ',')) add_range(trim(part), bounds, longest, numbers);
}

double parse_seconds(std::string_view text) {
  constexpr double kYear = 365 * 86400.0;
  const auto seconds = in_base_unit(text, {{"ns", 1e-9},
                                           {"us|µs|μs", 1e-6},
                                           {"ms|msec", 1e-3},
                                           {"|s|sec|secs|second|seconds", 1},
                                           {"m|min|mins|minute|minutes", 60},
                                           {"h|hr|hour|hours", 3600},
                                           {"d|day|days", 86400}});
  if (!seconds || *seconds < 0 || *seconds > kYear) {
    throw UserError("{} is not a time of up to a year; write one such as 500ms, 10s or 1.5min",
                    quote(text));
  }
  return *seconds;
}

std::uint64_t parse_bytes(std::string_view text) {
  if (in_base_unit(text, {{"", 1}}).value_or(0) > 0) {
    throw UserError("{} is ambiguous without a unit; write {}MB or {}GB", quote(text), trim(text),
                    trim(text));
  }
  const auto bytes = in_base_unit(text, {{"b", 1},
                                         {"k|kb|kib", 0x1p10},
                                         {"m|mb|mib", 0x1p20},
                                         {"g|gb|gib", 0x1p30},
                                         {"t|tb|tib", 0x1p40}});
  if (!bytes || *bytes < 1 || *bytes > 0x1p52) {
    throw UserError("{} is not an amount of memory; write one such as 512MB or 2GB", quote(text));
  }
  return static_cast<std::uint64_t>(*bytes);
}

double parse_fraction(std::string_view text) {
  if (in_base_unit(text, {{"", 1}}).value_or(0) >= 1) {
    throw UserError("{} is ambiguous without a unit; write {}%", quote(text), trim(text));
  }
  const auto fraction = in_base_unit(text, {{"", 1}, {"%", 0.01}});
  if (!fraction || *fraction < 0) {
    throw UserError("{} is not a percentage; write one such as 2%", quote(text));
  }
  return *fraction;
}

}  // namespace qb
