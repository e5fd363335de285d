#include "grade/assignment.hpp"

#include "config/solver_entries.hpp"
#include "util/parse.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

double possible_points(const Config& config) {
  double points = 0;
  for (const BenchmarkConfig& each : config.benchmarks) points += each.points.value_or(0);
  return points > 0 ? points : 100;
}

}  // namespace

Form student_form() {
  return {"a student's entry",
          with_source_keys({{"student", "The student whom this entry is about"},
                            {"file", "Which of the student's files to grade"},
                            {"points", "Points that replace the measured ones"},
                            {"comment", "A remark for the student"}})};
}

StudentEntries student_entries(const Config& config) {
  StudentEntries entries;
  for (const Node& node : config.grading_entries) {
    const Section section(node, student_form());
    StudentEntry entry{node.place, merged(read_convention(section), config.convention)};
    entry.possible_points = possible_points(config);
    section.read("file", entry.file, name_text);
    section.read("comment", entry.comment, std::identity());
    section.read("points", entry.points, [&](const std::string& text) {
      const double points = parse_real(text);
      if (points < 0 || points > possible_points(config))
        throw UserError("{} points cannot be earned; give from 0 to {:g}", text,
                        possible_points(config));
      return points;
    });
    const std::string name = section.require("student", "Ann Abel").parsed(parse_name);
    if (!entries.emplace(name, entry).second)
      throw UserError("{}: {} has two entries; join them", node.place, quote(name));
  }
  return entries;
}

void refuse_strangers(const StudentEntries& entries, const Roster& roster) {
  const std::vector<std::string> names = names_in(roster, &Student::name);
  for (const auto& [name, entry] : entries) {
    if (std::ranges::count(names, name) == 0)
      throw UserError("{}: {} is not in this class; {}", entry.place, quote(name),
                      suggest(name, names));
  }
}

void apply_decisions(const StudentEntries& entries, Roster& roster) {
  for (Student& student : roster) {
    const StudentEntry entry =
        entries.contains(student.name) ? entries.at(student.name) : StudentEntry();
    student.points = entry.points;
    student.possible_points = entry.possible_points;
    student.comment = entry.comment;
  }
}

}  // namespace qb
