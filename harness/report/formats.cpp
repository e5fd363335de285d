#include <array>

#include "report/charts.hpp"
#include "report/reports.hpp"
#include "util/strings.hpp"

namespace qb {
namespace {

struct Format {
  const char* name;  // in a config
  const char* file;
  std::string (*render)(const Report&);
  bool links_charts = false;
  // An export is written only on request, and has this near its start.
  const char* signature = nullptr;

  bool is_export() const { return signature != nullptr; }
};

constexpr const char* kGbenchSignature = R"("executable":"qbench")";
constexpr auto kFormats = std::to_array<Format>({
    {"csv", "results.csv", csv_report},
    {"markdown", "report.md", [](const Report& each) { return to_markdown(each.document); }, true},
    {"json", "results.json", json_report},
    {"html", "report.html", [](const Report& each) { return to_html(each.document); }},
    {"junit", "junit.xml", junit_report, false, R"(<testsuites name="qbench: )"},
    {"gbench", "gbench.json", gbench_report, false, kGbenchSignature},
    {"gbench-median", "gbench-median.json", gbench_median_report, false, kGbenchSignature},
});

bool is_own_export(const Format& format, const fs::path& folder) {
  return format.is_export() && has_signature(folder / format.file, format.signature);
}

}  // namespace

std::vector<std::string> format_names() { return names_in(kFormats, &Format::name); }

std::vector<std::string> default_formats() {
  std::vector<std::string> names;
  for (const Format& format : kFormats) {
    if (!format.is_export()) names.emplace_back(format.name);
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

ReportFiles report_files(const Report& report, const fs::path& folder) {
  ReportFiles files;
  for (const Format& format : kFormats) {
    // An earlier export of this run must not go stale.
    if (std::ranges::count(report.findings.run.header.plan.formats, format.name) == 0 &&
        !is_own_export(format, folder))
      continue;
    if (format.links_charts) files.contents.merge(charts_of(report.document));
    files.contents[files.names.emplace_back(format.file)] = format.render(report);
  }
  return files;
}

std::vector<fs::path> reports_in(const fs::path& folder, const std::vector<std::string>& formats) {
  std::error_code absent;
  std::vector<fs::path> files;
  for (const Format& format : kFormats) {
    const bool counts = !format.is_export() || std::ranges::count(formats, format.name) != 0 ||
                        is_own_export(format, folder);
    if (counts && fs::exists(folder / format.file, absent)) files.push_back(folder / format.file);
  }
  for (const auto& file : fs::directory_iterator(folder / kChartFolder, absent)) {
    if (is_chart_name(file.path().filename())) files.push_back(file);
  }
  return files;
}

std::string report_alone(Report report, const std::string& format) {
  const Format& chosen = kFormats[choose(format, format_names(), "format")];
  if (chosen.links_charts)
    std::erase_if(report.document.blocks,
                  [](const Block& each) { return std::holds_alternative<Figure>(each); });
  return chosen.render(report);
}

}  // namespace qb
