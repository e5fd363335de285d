// The reports of a run or a comparison, and the formats that they are written in.
#pragma once

#include "analysis/comparison.hpp"
#include "analysis/findings.hpp"
#include "document/document.hpp"
#include "util/files.hpp"

namespace qb {

// What every format is made from.
struct Report {
  const Findings& findings;
  Document document;
};

std::string csv_report(const Report& report);
std::string json_report(const Report& report);
std::string junit_report(const Report& report);
std::string gbench_report(const Report& report);
std::string gbench_median_report(const Report& report);

// The rows of several runs, each after the name of its run and its machine.
std::string csv_of_runs(std::span<const Run> runs, const std::vector<std::string>& names);

// One row of text, which a spreadsheet will not run.
std::string csv_line(const std::vector<std::string>& texts);
std::vector<std::string> format_names();

std::vector<std::string> default_formats();
// Adds the formats that the text names, as format_names() spells them.
void add_formats(std::string_view text, std::vector<std::string>& formats);

struct ReportFiles {
  std::vector<std::string> names;               // for people, without the charts
  std::map<std::string, std::string> contents;  // by their paths in the run's folder
};

// In the formats that the run's plan asks for, and those of earlier exports in `folder`.
ReportFiles report_files(const Report& report, const fs::path& folder);

// One format, as a text that needs no other file.
std::string report_alone(Report report, const std::string& format);

// The files in `folder` that have the name of a report. Another tool's export, such as its
// junit.xml, counts only if it is among `formats`.
std::vector<fs::path> reports_in(const fs::path& folder,
                                 const std::vector<std::string>& formats = {});

std::vector<std::string> warnings_of(const Findings& findings);

// Without a title, it has the name of the run.
Document full_report(const Findings& findings, const std::string& title = "");
// The short form, for the terminal.
Document summary(const Findings& findings, bool with_details = false);

std::string name_of(Change::Verdict verdict);
// Empty unless the solver was built in another way.
std::string change_of_build(const Change& change);
std::vector<std::string> warnings_of(const Comparison& comparison);
Document comparison_document(const Comparison& comparison, double threshold);

// Empty where the column does not apply.
using Field = std::variant<std::monostate, std::string, std::uint64_t, double>;

// A column of results.csv, which is also a key of each case in results.json.
struct ResultColumn {
  const char* name;
  Field (*value)(const Result&);  // of a finished case
};

std::span<const ResultColumn> result_columns();

}  // namespace qb
