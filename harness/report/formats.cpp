#include <array>

#include "report/charts.hpp"
#include "report/editable_files.hpp"
#include "report/reports.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

struct Format {
  const char* name;  // in a config
  const char* file;
  std::string (*render)(const Report&);
  bool links_charts = false;
  bool is_export = false;  // written only on request, and says "qbench" near its start
};

constexpr auto kFormats = std::to_array<Format>({
    {"csv", "results.csv", csv_report},
    {"markdown", "report.md", markdown_report, true},
    {"json", "results.json", json_report},
    {"html", "report.html", html_report},
    {"junit", "junit.xml", junit_report, false, true},
    {"gbench", "gbench.json", gbench_report, false, true},
    {"gbench-median", "gbench-median.json", gbench_median_report, false, true},
});

bool is_own_export(const Format& format, const fs::path& folder) {
  std::error_code absent;
  return format.is_export && fs::is_regular_file(folder / format.file, absent) &&
         start_of(folder / format.file, 100).find("qbench") != std::string_view::npos;
}

}  // namespace

std::map<std::string, std::string> charts_of(const Document& document) {
  std::map<std::string, std::string> files;
  for (const Block& block : document.blocks) {
    const Figure* figure = std::get_if<Figure>(&block);
    if (figure != nullptr && !figure->file.empty()) files[figure->file] = figure->svg;
  }
  return files;
}

std::vector<std::string> format_names() { return names_in(kFormats, &Format::name); }

std::vector<std::string> default_formats() {
  std::vector<std::string> names;
  for (const Format& format : kFormats) {
    if (!format.is_export) names.emplace_back(format.name);
  }
  return names;
}

void add_formats(std::string_view text, std::vector<std::string>& formats) {
  for (const std::string& word : split(text, ',')) {
    const auto one = [&] {
      return std::vector<std::string>{
          kFormats[choose(canonical(word) == "md" ? "markdown" : word, format_names(), "format")]
              .name};
    };
    for (const std::string& name : canonical(word) == "all" ? default_formats() : one()) {
      if (std::ranges::count(formats, name) == 0) formats.push_back(name);
    }
  }
}

std::vector<std::string> write_reports(const Findings& findings, const fs::path& folder) {
  const Report report{findings, full_report(findings)};
  const bool is_a_class = !findings.run.header.plan.roster.empty();
  std::vector<std::string> names;
  std::map<std::string, std::string> files;
  if (is_a_class) {
    names = {kGradesFile, kFeedbackFolder};
    files = grade_files(findings);
  }
  for (const Format& format : kFormats) {
    // An earlier export of this run must not go stale.
    if (std::ranges::count(findings.run.header.plan.formats, format.name) == 0 &&
        !is_own_export(format, folder))
      continue;
    if (format.links_charts) files.merge(charts_of(report.document));
    files[names.emplace_back(format.file)] = format.render(report);
  }
  if (is_a_class) {
    MarkFolder(folder).replace_all(files);
    return names;
  }
  for (const auto& [name, content] : files) {
    make_folder((folder / name).parent_path());
    replace_file(folder / name, content);
  }
  return names;
}

std::vector<fs::path> reports_in(const fs::path& folder, const std::vector<std::string>& formats) {
  std::error_code absent;
  std::vector<fs::path> files;
  for (const Format& format : kFormats) {
    const bool counts = !format.is_export || std::ranges::count(formats, format.name) != 0 ||
                        is_own_export(format, folder);
    if (counts && fs::exists(folder / format.file, absent)) files.push_back(folder / format.file);
  }
  for (const auto& file : fs::directory_iterator(folder / kChartFolder, absent)) {
    if (is_chart_name(file.path().filename())) files.push_back(file);
  }
  return files;
}

}  // namespace qb
