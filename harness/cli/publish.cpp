#include "cli/publish.hpp"

#include <fmt/format.h>

#include <csignal>

#include "analysis/findings.hpp"
#include "io/console.hpp"
#include "journal/format.hpp"
#include "report/report_files.hpp"
#include "report/run_document.hpp"
#include "report/terminal.hpp"
#include "text/words.hpp"

namespace qb {

bool publish(const Run& run, const fs::path& folder) {
  const Findings findings(run);
  // The files come first: nobody may be reading standard output any more.
  std::vector<std::string> names = write_reports(findings, folder);
  if (names.empty()) names.emplace_back(kJournalName);
  std::signal(SIGPIPE, SIG_DFL);
  for (const std::string& warning : findings.warnings) log_warning(warning);
  Document document = summary(findings);
  document.add(Paragraph{fmt::format("Wrote {} to {}", join(names, ", "), folder.string())});
  print_document(document);
  return findings.faults.empty();
}

}  // namespace qb
