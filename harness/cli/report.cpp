#include <csignal>

#include "bench/journal.hpp"
#include "cli/command.hpp"
#include "cli/options.hpp"
#include "report/reports.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

fs::path folder_of(const fs::path& journal) {
  if (fs::is_directory(journal)) return journal;
  fs::path folder = fs::absolute(journal).parent_path();
  const std::vector<fs::path> files = reports_in(folder);
  if (journal.filename() == kJournalName || files.empty()) return folder;
  throw UserError(
      "{} may not come from {}, and would be replaced; put the journal in a folder of its own, as "
      "{}",
      files.front().string(), journal.string(), kJournalName);
}

int report(const Arguments& arguments) {
  const fs::path path = arguments.required("DIR", "`qbench report DIR` with a run's folder");
  Journal journal = read_journal(path);
  read_format_option(arguments, journal.history.run.header.plan.formats);
  publish(journal.history.run, folder_of(path), arguments.has("--details"));
  if (!journal.damage) return kSuccess;
  if (journal.only_torn) {
    log_warning(*journal.damage + "; it was cut short when the run ended, and is left out");
    return kSuccess;
  }
  throw UserError(
      "{}; the reports hold the records before it. Repair or delete that line to use "
      "the rest",
      *journal.damage);
}

}  // namespace

int publish(const Run& whole, const fs::path& folder, bool with_details) {
  const Run run = without_unreached_sizes(whole);
  const Findings findings(run);
  // The files come first: nobody may be reading standard output any more.
  std::vector<std::string> names = write_reports(findings, folder);
  if (names.empty()) names.emplace_back(kJournalName);
  std::signal(SIGPIPE, SIG_DFL);
  for (const std::string& warning : warnings_of(findings)) log_warning(warning);
  Document document = summary(findings, with_details);
  document.add(Paragraph{fmt::format("Wrote {} to {}", join(names, ", "), folder.string()), true});
  print_document(document);
  return findings.exit_code();
}

Command report_command() {
  return {"report", "Write the reports again from a run's journal",
          with_report_options({{"DIR", "", "The run's folder"}}), report};
}

}  // namespace qb
