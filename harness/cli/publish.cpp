#include "cli/publish.hpp"

#include <fmt/format.h>

#include <csignal>
#include <ranges>

#include "analysis/excerpt.hpp"
#include "exec/shipped.hpp"
#include "report/sections.hpp"
#include "report/wording.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {

void require_one_format(const std::vector<std::string>& formats) {
  if (formats.size() != 1)
    throw UserError("--out - writes one report; choose it with one --format, as in --format csv");
}

int print_report(Report report) {
  const std::vector<std::string>& formats = report.findings.run.header.plan.formats;
  require_one_format(formats);
  const Findings& findings = report.findings;
  const std::string text = report_alone(std::move(report), formats.front());
  show_progress("");
  for (const std::string& warning : warnings_of(findings)) log_warning(warning);
  for (const Result* failure : findings.failures | std::views::take(1))
    log_error(fmt::format("{} failed, first {}: {}", plural(findings.failures.size(), "case"),
                          describe(*failure), key_line(failure_message(*failure))));
  std::signal(SIGPIPE, SIG_DFL);
  print(text);
  return findings.exit_code();
}

int publish(const Run& whole, const fs::path& folder, bool with_details) {
  const Run run = without_unreached_sizes(whole);
  const Findings findings(run);
  if (folder == kStandardOutput) return print_report({findings, full_report(findings)});
  // The files come first: nobody may be reading standard output any more.
  const ReportFiles files = report_files({findings, full_report(findings)}, folder);
  for (const auto& [name, content] : files.contents) {
    make_folder((folder / name).parent_path());
    replace_file(folder / name, content);
  }
  Document brief = summary(findings, with_details);
  if (std::ranges::any_of(findings.grids, [](const Grid& each) { return !gaps_of(each).empty(); }))
    add_link_to_methods(brief);
  print_summary(findings, std::move(brief), files.names, folder);
  return findings.exit_code();
}

void add_link_to_methods(Document& document) {
  const fs::path page = manual_folder() / "solvers.md";
  if (std::error_code absent; fs::exists(page, absent))
    document.add(Paragraph{"The built-in methods are explained in " + page.string(), true});
}

void print_summary(const Findings& findings, Document document, std::vector<std::string> names,
                   const fs::path& folder) {
  if (names.empty()) names.emplace_back(kJournalName);
  std::signal(SIGPIPE, SIG_DFL);
  for (const std::string& warning : warnings_of(findings)) log_warning(warning);
  document.add(Paragraph{fmt::format("Wrote {} to {}", list_of(names), folder.string()), true});
  print_document(document);
}

}  // namespace qb
