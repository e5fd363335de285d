#include "util/format.hpp"

#include <fmt/format.h>

#include <array>
#include <cmath>
#include <ctime>

namespace qb {
namespace {

struct Scale {
  double size;
  double used_below;
  std::string_view unit;
};

std::string scaled(double value, std::initializer_list<Scale> scales, bool shortest) {
  const Scale* scale = scales.begin();
  while (scale + 1 != scales.end() && value / scale->size >= scale->used_below) ++scale;
  const std::string number = three_digits(value / scale->size);
  return fmt::format("{} {}", shortest ? without_trailing_zeros(number) : number, scale->unit);
}

std::string scaled_time(double seconds, bool shortest) {
  return scaled(seconds,
                {{1e-9, 999.5, "ns"},
                 {1e-6, 999.5, "µs"},
                 {1e-3, 999.5, "ms"},
                 {1, 120, "s"},
                 {60, 120, "min"},
                 {3600, 72, "h"},
                 {86400, 730, "days"},
                 {365.25 * 86400, 0, "years"}},
                shortest);
}

}  // namespace

std::string grouped(std::uint64_t number) {
  if (number < 1000) return std::to_string(number);
  return fmt::format("{},{:03}", grouped(number / 1000), number % 1000);
}

std::string three_digits(double value) {
  if (!(value > 1e-9 && value < 1e18)) return fmt::format("{:.3g}", value);
  const double step = std::pow(10, std::floor(std::log10(value)) - 2);
  const double rounded = std::round(value / step) * step;
  if (rounded > 99.99) return grouped(static_cast<std::uint64_t>(std::llround(rounded)));
  const int decimals = 2 - static_cast<int>(std::floor(std::log10(rounded) + 1e-9));
  return fmt::format("{:.{}f}", rounded, decimals);
}

std::string readable_time(double seconds) { return scaled_time(seconds, false); }

std::string readable_limit(double seconds) { return scaled_time(seconds, true); }

std::string readable_bytes(std::uint64_t bytes) {
  return scaled(static_cast<double>(bytes),
                {{1, 1024, "B"}, {0x1p10, 1024, "KB"}, {0x1p20, 1024, "MB"}, {0x1p30, 0, "GB"}},
                true);
}

std::string plural(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", grouped(count), noun, count == 1 ? "" : "s");
}

std::string ranges(const std::vector<std::uint64_t>& numbers, std::size_t most) {
  std::string text;
  for (std::size_t first = 0, end = 0; first < numbers.size(); first = end) {
    if (most-- == 0) return text + ", ...";
    while (end < numbers.size() && numbers[end] - numbers[first] == end - first) ++end;
    text += fmt::format("{}{}", first == 0 ? "" : ", ", numbers[first]);
    if (end - first > 1) text += fmt::format("..{}", numbers[end - 1]);
  }
  return text;
}

std::string without_trailing_zeros(std::string number) {
  if (number.find('.') == std::string::npos) return number;
  number.erase(number.find_last_not_of('0') + 1);
  if (number.ends_with('.')) number.pop_back();
  return number;
}

std::string beside_limit(double ratio, double limit) {
  int decimals = 3;
  while (decimals < 9 && ratio != limit && std::abs(ratio - limit) < 10 * std::pow(10, -decimals))
    ++decimals;
  return fmt::format("{:.{}f}", ratio, decimals);
}

std::string utc_now(const char* format) {
  const std::time_t now = std::time(nullptr);
  std::tm parts{};
  std::array<char, 64> text{};
  return {text.data(), std::strftime(text.data(), text.size(), format, gmtime_r(&now, &parts))};
}

}  // namespace qb
