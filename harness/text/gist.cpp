#include "text/gist.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "text/escape.hpp"
#include "text/words.hpp"

namespace qb {

std::string gist(const std::string& message) {
  constexpr std::size_t kLongestGist = 300;
  const std::vector<std::string> lines = split(message, '\n');
  if (lines.size() == 1) return shortened(message, kLongestGist);
  auto line = std::ranges::find_if(lines, [](const std::string& each) {
    return each.find("error: ") != std::string::npos || each.find("Exception") != std::string::npos;
  });
  if (line == lines.end()) --line;
  if (line == lines.begin()) return shortened(*line, kLongestGist);
  const std::size_t error = line->find("error: ");
  return fmt::format(
      "{}: {}", split(message, ':').front(),
      shortened(trim(line->substr(error == std::string::npos ? 0 : error)), kLongestGist));
}

}  // namespace qb
