#include "cli/run_start.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "io/console.hpp"
#include "journal/format.hpp"
#include "journal/reader.hpp"
#include "journal/writer.hpp"
#include "report/report_files.hpp"
#include "run/environment.hpp"
#include "run/run_folder.hpp"
#include "text/escape.hpp"
#include "text/readable.hpp"

namespace qb {
namespace {

void refuse_foreign_reports(const fs::path& folder) {
  std::error_code absent;
  const std::vector<fs::path> files = reports_in(folder);
  const bool holds_a_run = !fs::is_empty(folder / kJournalName, absent) && !absent;
  if (files.empty() || holds_a_run) return;
  throw UserError(
      "{} belongs to no run, and the reports would replace it; choose another --out, or add "
      "--force",
      files.front().string());
}

// Cuts the journal back to its good records.
void mend(AppendFile& file, const Journal& journal, const std::string& name) {
  const std::string& found = journal.history.run.header.plan.name;
  if (found != name) {
    throw UserError(
        "{} holds a run of another name, {}; resume it with its own config, or choose another "
        "--out",
        file.path().parent_path().string(), quote(found));
  }
  if (journal.damage && !journal.only_torn) {
    const fs::path copy = file.path().string() + utc_now(".damaged-%Y%m%dT%H%M%SZ");
    fs::copy_file(file.path(), copy, fs::copy_options::overwrite_existing);
    log_warning(fmt::format("{}; resuming from the records before it, and keeping the whole as {}",
                            *journal.damage, copy.string()));
  }
  file.keep_only(journal.good_bytes);
}

}  // namespace

fs::path choose_folder(const Arguments& arguments, const Config& config) {
  if (arguments.has("--resume") && arguments.has("--force"))
    throw UserError("--resume keeps a run and --force replaces it; give only one");
  if (const std::optional<std::string> out = arguments.text("--out")) {
    if (out->empty()) throw UserError("--out is empty; name a folder");
    if (!arguments.has("--force")) refuse_foreign_reports(*out);
    make_folder(*out);
    return *out;
  }
  const auto newest = arguments.has("--resume")
                          ? newest_run_in(runs_folder(config.reports_folder, config.name))
                          : std::nullopt;
  return newest ? *newest : make_stamped_folder(config.reports_folder, config.name);
}

void check_may_write(const Arguments& arguments, const AppendFile& journal) {
  if (journal.size() == 0 || arguments.has("--force") || arguments.has("--resume")) return;
  throw UserError(
      "{} already holds a run; add --resume to continue it or --force to replace it, or choose "
      "another --out",
      journal.path().parent_path().string());
}

Run begin_run(const Arguments& arguments, AppendFile& journal, const RunHeader& header) {
  std::optional<Journal> earlier =
      arguments.has("--resume") ? read_journal_if_begun(journal.path()) : std::nullopt;
  if (!earlier) {
    if (arguments.has("--resume")) log_warning("there is no run to resume, so this starts one");
    remove_reports(journal.path().parent_path());
    journal.keep_only(0);
    JournalWriter(journal).add(header);
    return History(header).run;
  }
  mend(journal, *earlier, header.plan.name);
  JournalWriter(journal).add(header);
  Run& run = earlier->history.run;
  const std::size_t finished = finished_cases(run);
  earlier->history.resume(header);
  const std::size_t kept = finished_cases(run);
  log_info(fmt::format(
      "resuming with {} finished{}", plural(kept, "case"),
      kept < finished
          ? fmt::format(
                "; {} more changed, were skipped, or are not selected and stay in the journal",
                finished - kept)
          : ""));
  return std::move(run);
}

}  // namespace qb
