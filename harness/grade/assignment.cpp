#include "grade/assignment.hpp"

namespace qb {

std::map<std::string, ConventionChoice> student_entries(const Config& config) {
  std::map<std::string, ConventionChoice> entries;
  for (const Node& node : config.grading_entries) {
    const Section section = source_section(node);
    entries[section.find("student")->parsed(parse_name)] =
        merged(read_convention(section), config.convention);
  }
  return entries;
}

}  // namespace qb
