#include "text/choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "text/error.hpp"
#include "text/escape.hpp"
#include "text/words.hpp"

namespace qb {
namespace {

std::size_t edit_distance(std::string_view from, std::string_view to) {
  std::vector<std::size_t> row(to.size() + 1);
  std::iota(row.begin(), row.end(), std::size_t{0});
  for (const char letter : from) {
    std::size_t diagonal = row[0]++;
    for (std::size_t index = 1; index < row.size(); ++index) {
      const std::size_t replaced = diagonal + (letter == to[index - 1] ? 0 : 1);
      diagonal = row[index];
      row[index] = std::min({replaced, row[index] + 1, row[index - 1] + 1});
    }
  }
  return row.back();
}

}  // namespace

std::string suggest(std::string_view name, const std::vector<std::string>& known) {
  constexpr std::size_t kMostListed = 20;
  if (known.empty()) return "there are none to choose from";
  const std::string typed = canonical(name.substr(0, 100));
  const auto distance = [&](const std::string& each) {
    return edit_distance(typed, canonical(each));
  };
  const auto nearest = std::ranges::min_element(known, {}, distance);
  if (distance(*nearest) <=
      std::min(typed.size() / 2, std::max<std::size_t>(2, typed.size() / 3))) {
    return fmt::format("did you mean {}?", quote(*nearest));
  }
  std::vector<std::string> listed = known;
  if (listed.size() > kMostListed) {
    listed.resize(kMostListed);
    listed.emplace_back("...");
  }
  return "choose from " + join(listed, ", ");
}

std::size_t choose(std::string_view name, const std::vector<std::string>& known,
                   std::string_view what) {
  auto found = std::ranges::find(known, name);
  if (found == known.end()) found = std::ranges::find(known, canonical(name), canonical);
  if (found == known.end()) {
    throw UserError("unknown {} {}; {}", what, quote(name), suggest(name, known));
  }
  return static_cast<std::size_t>(found - known.begin());
}

}  // namespace qb
