#include "model/program.hpp"

#include <algorithm>

#include "text/escape.hpp"
#include "text/words.hpp"

namespace qb {

std::string fill_in(std::string_view text, const Placeholders& placeholders) {
  std::string filled;
  for (std::size_t close = 0; (close = text.find('}')) != std::string_view::npos;) {
    const std::size_t open = text.rfind('{', close);
    const auto found =
        open == std::string_view::npos
            ? placeholders.end()
            : placeholders.find(std::string(text.substr(open + 1, close - open - 1)));
    if (found == placeholders.end()) {
      filled += text.substr(0, close + 1);
    } else {
      filled.append(text.substr(0, open)).append(found->second);
    }
    text.remove_prefix(close + 1);
  }
  return filled.append(text);
}

CommandLine fill_in(const CommandLine& line, const Placeholders& placeholders) {
  CommandLine filled = line;
  for (std::string& word : filled) word = fill_in(word, placeholders);
  return filled;
}

bool mentions(const CommandLine& line, std::string_view placeholder) {
  return std::ranges::any_of(
      line, [&](const std::string& word) { return word.find(placeholder) != std::string::npos; });
}

std::vector<CommandLine> build_steps(const Program& program) {
  std::vector<CommandLine> steps = program.build;
  for (CommandLine& step : steps) step = fill_in(step, program.placeholders);
  return steps;
}

std::string shell_line(const CommandLine& line) {
  CommandLine words = line;
  for (std::string& word : words) word = shell_word(word);
  return join(words, " ");
}

}  // namespace qb
