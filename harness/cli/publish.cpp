#include "cli/publish.hpp"

#include <fmt/format.h>

#include <csignal>

#include "util/log.hpp"

namespace qb {

int publish(const Run& whole, const fs::path& folder, bool with_details) {
  const Run run = without_unreached_sizes(whole);
  const Findings findings(run);
  // The files come first: nobody may be reading standard output any more.
  const ReportFiles files = report_files({findings, full_report(findings)}, folder);
  for (const auto& [name, content] : files.contents) {
    make_folder((folder / name).parent_path());
    replace_file(folder / name, content);
  }
  print_summary(findings, summary(findings, with_details), files.names, folder);
  return findings.exit_code();
}

void print_summary(const Findings& findings, Document document, std::vector<std::string> names,
                   const fs::path& folder) {
  if (names.empty()) names.emplace_back(kJournalName);
  std::signal(SIGPIPE, SIG_DFL);
  for (const std::string& warning : warnings_of(findings)) log_warning(warning);
  document.add(Paragraph{fmt::format("Wrote {} to {}", join(names, ", "), folder.string()), true});
  print_document(document);
}

}  // namespace qb
