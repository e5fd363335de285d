// Values that are read the same way in a config and in a flag.
#pragma once

#include "config/node.hpp"
#include "model/solver.hpp"

namespace qb {

std::uint32_t parse_threads(std::string_view text);  // or "all"
std::string parse_name(std::string_view text);

// Each adds the numbers in `text` to the list.
void add_sizes(std::string_view text, Task task, std::vector<std::uint64_t>& sizes);
void add_threads(std::string_view text, std::vector<std::uint64_t>& threads);
void add_numbers(std::string_view text, std::vector<std::uint64_t>& numbers);

std::string parse_pattern(const std::string& text);

CommandLine read_command_line(const Node& node, const fs::path& folder);
// One command line, or a list of them.
std::vector<CommandLine> read_build(const Node& node, const fs::path& folder);

}  // namespace qb
