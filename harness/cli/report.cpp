#include "cli/commands.hpp"
#include "cli/publish.hpp"
#include "io/console.hpp"
#include "journal/reader.hpp"

namespace qb {
namespace {

int report(const Arguments& arguments) {
  const fs::path path = arguments.required("DIR", "`qbench report DIR` with a run's folder");
  const Journal journal = read_journal(path);
  publish(journal.history.run, fs::is_directory(path) ? path : fs::absolute(path).parent_path());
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
