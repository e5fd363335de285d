#include "cli/run_start.hpp"

#include <algorithm>

#include "io/console.hpp"
#include "journal/reader.hpp"
#include "journal/writer.hpp"
#include "report/report_files.hpp"
#include "run/environment.hpp"
#include "run/run_folder.hpp"
#include "text/encoding.hpp"
#include "text/readable.hpp"

namespace qb {
namespace {

// Empty, or with only a part of its header.
bool holds_no_record(const fs::path& journal) {
  const Mapping mapping(open_for_reading(journal).get());
  const std::string_view text = mapping.bytes();
  return text.empty() || (text.starts_with('{') && text.find('\n') == std::string_view::npos &&
                          !text.ends_with("]}}"));
}

// Cuts the journal back to its good records. Returns how many cases had finished.
std::size_t mend(AppendFile& file, const std::string& name) {
  const Journal journal = read_journal(file.path());
  if (journal.run.header.plan.name != name) {
    throw UserError(
        "{} holds a run of another name, {}; resume it with its own config, or choose another "
        "--out",
        file.path().parent_path().string(), quote(journal.run.header.plan.name));
  }
  if (journal.damage && !journal.only_torn) {
    const fs::path copy = file.path().string() + utc_now(".damaged-%Y%m%dT%H%M%SZ");
    fs::copy_file(file.path(), copy, fs::copy_options::overwrite_existing);
    log_warning(fmt::format("{}; resuming from the records before it, and keeping the whole as {}",
                            *journal.damage, copy.string()));
  }
  file.shorten_to(journal.good_bytes);
  if (!journal.ends_its_line) file.append("\n");
  return finished_cases(journal.run);
}

}  // namespace

fs::path choose_folder(const Arguments& arguments, const Config& config) {
  if (arguments.has("--resume") && arguments.has("--force"))
    throw UserError("--resume keeps a run and --force replaces it; give only one");
  if (const std::optional<std::string> out = arguments.text("--out")) {
    if (out->empty()) throw UserError("--out is empty; name a folder");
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
  if (!arguments.has("--resume") || holds_no_record(journal.path())) {
    if (arguments.has("--resume")) log_warning("there is no run to resume, so this starts one");
    journal.shorten_to(0);
    remove_reports(journal.path().parent_path());
    JournalWriter(journal).add(header);
    return {header, std::vector<CaseRecord>(header.plan.cases.size())};
  }
  const std::size_t finished = mend(journal, header.plan.name);
  JournalWriter(journal).add(header);
  // Only the records: a journal's plan lacks the constraints of its boards.
  Run run{header, read_journal(journal.path()).run.records};
  const std::size_t kept = finished_cases(run);
  log_info(fmt::format(
      "resuming with {} finished{}", plural(kept, "case"),
      kept < finished
          ? fmt::format(
                "; {} more changed, were skipped, or are not selected and stay in the journal",
                finished - kept)
          : ""));
  return run;
}

}  // namespace qb
