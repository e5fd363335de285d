#include "config/values.hpp"

#include "model/plan.hpp"
#include "process/resources.hpp"
#include "util/parse.hpp"
#include "util/regex.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

std::string with_all_as_a_number(std::string_view threads) {
  return canonical(threads) == "all" ? std::to_string(usable_cores()) : std::string(threads);
}

}  // namespace

std::uint32_t parse_threads(std::string_view text) {
  return static_cast<std::uint32_t>(parse_uint(with_all_as_a_number(text), {1, kMaxThreads}));
}

std::string parse_name(std::string_view text) {
  constexpr std::size_t kMaxName = 1000;
  if (trim(text).empty()) throw UserError("the name is empty; write one");
  if (text.size() > kMaxName) {
    throw UserError("the name passes the limit of {} bytes; shorten it", kMaxName);
  }
  return composed(text);
}

void add_sizes(std::string_view text, Task task, std::vector<std::uint64_t>& sizes) {
  parse_ranges(text, {1, max_n_of(task)}, kMaxCases, sizes);
}

void add_threads(std::string_view text, std::vector<std::uint64_t>& threads) {
  for (const std::string& part : split(text, ',')) {
    parse_ranges(with_all_as_a_number(part), {1, kMaxThreads}, kMaxCases, threads);
  }
}

void add_numbers(std::string_view text, std::vector<std::uint64_t>& numbers) {
  parse_ranges(text, {}, kMaxCases, numbers);
}

CommandLine read_command_line(const Node& node, const fs::path& folder) {
  CommandLine line;
  for (const Node& word : node.some_items()) line.push_back(word.scalar());
  if (line.front().empty())
    throw UserError("{}: the program's name is empty; write one", node.place);
  std::error_code unreadable;
  if (line.size() == 1 && line[0].find(' ') != std::string::npos && !line[0].starts_with('{') &&
      !fs::exists(folder / line[0], unreadable)) {
    throw UserError("{}: a command is never passed to a shell; write it as a list: [{}]",
                    node.place, join(split(line[0], ' '), ", "));
  }
  return line;
}

std::vector<CommandLine> read_build(const Node& node, const fs::path& folder) {
  if (node.items().empty()) return {};
  const bool several = node.items().front().kind == Node::Kind::kList;
  std::vector<CommandLine> steps;
  for (const Node& step : several ? node.items() : std::span(&node, 1)) {
    const CommandLine& line = steps.emplace_back(read_command_line(step, folder));
    for (const char* late : {"{n}", "{threads}", "{seed}"}) {
      if (!mentions(line, late)) continue;
      throw UserError("{}: a build runs once, so it cannot use {}; move that to 'run'", step.place,
                      late);
    }
  }
  return steps;
}

std::string parse_pattern(const std::string& text) {
  const Regex valid(text);
  return text;
}

}  // namespace qb
