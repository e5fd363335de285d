#include "cli/commands.hpp"
#include "cli/publish.hpp"
#include "io/console.hpp"
#include "journal/format.hpp"
#include "journal/reader.hpp"
#include "report/report_files.hpp"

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
  const Journal journal = read_journal(path);
  publish(journal.history.run, folder_of(path));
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

Command report_command() {
  return {"report",
          "Write the reports again from a run's journal",
          {{"DIR", "", "The run's folder"}},
          report};
}

}  // namespace qb
