// Finds each student's project in a class's folder or archive, as a course system exports it.
#pragma once

#include "grade/assignment.hpp"
#include "grade/exports.hpp"
#include "grade/roster.hpp"
#include "source/project_files.hpp"

namespace qb {

struct Enrolment {
  Student student;
  ProjectFiles submission = {};
  std::vector<fs::path> uploads = {};
};

// It holds what was unpacked, or given back its name, for as long as it lasts.
class Class {
 public:
  Class(const std::vector<Language>& languages, std::string encoding, const StudentEntries& entries)
      : languages_(languages), encoding_(std::move(encoding)), entries_(entries) {}

  // By name, and no two have the same. The `ignored` folders hold qbench's own files.
  std::vector<Enrolment> students_in(const fs::path& root, const std::vector<fs::path>& ignored,
                                     const std::string& system, const Roster& earlier);
  // Says which system that call recognised, and what became of each file.
  const std::string& intake() const { return intake_; }
  // All that is in `path`, as the work of one student.
  Enrolment student_of(const fs::path& path);

  const fs::path& scratch() const { return scratch_.path(); }

 private:
  fs::path unpacked(const fs::path& archive_file, std::map<fs::path, std::string>& problems);
  void find_project(const Author& author, Enrolment& found);
  Enrolment enrol(const Author& author, const std::map<fs::path, std::string>& problems);
  fs::path new_folder() { return scratch() / std::to_string(++folders_); }

  const std::vector<Language>& languages_;
  std::string encoding_;
  const StudentEntries& entries_;
  std::string intake_;
  ScratchFolder scratch_;
  std::size_t folders_ = 0;
};

}  // namespace qb
