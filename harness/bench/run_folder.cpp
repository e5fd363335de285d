#include "bench/run_folder.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <utility>

#include "util/error.hpp"
#include "util/format.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// The last of the folders in `runs` in which a run got past its builds.
std::optional<fs::path> newest_run_in(const fs::path& runs) {
  std::optional<fs::path> newest;
  std::error_code absent;
  for (const auto& entry : fs::directory_iterator(runs, absent)) {
    const fs::path& folder = entry.path();
    if (holds_a_run(folder) && (!newest || folder > *newest)) newest = folder;
  }
  return newest;
}

// Its name is a time stamp, with a number if another run has taken that.
fs::path make_stamped_folder(const fs::path& parent) {
  make_folder(parent);
  const std::string stamp = utc_now("%Y%m%dT%H%M%SZ");
  for (int number = 1;; ++number) {
    fs::path folder = parent / (number == 1 ? stamp : fmt::format("{}-{:03}", stamp, number));
    if (mkdir(folder.c_str(), 0777) == 0) return folder;
    if (errno != EEXIST) fail_with_errno("create the folder", folder.string());
  }
}

// Cuts the journal back to its good records.
void truncate_damage(AppendFile& file, const Journal& journal) {
  if (journal.damage && !journal.only_torn) {
    const fs::path copy = file.path().string() + utc_now(".damaged-%Y%m%dT%H%M%SZ");
    replace_file(copy, read_rest(file.rewound(), file.size(), file.path().string()));
    log_warning(fmt::format("{}; resuming from the records before it, and keeping the whole as {}",
                            *journal.damage, copy.string()));
  }
  file.keep_only(journal.good_bytes);
}

std::vector<std::string> changed_files(const Plan& before, const Plan& after) {
  std::vector<std::string> names;
  for (const auto& [name, checksum] : after.files) {
    if (before.files.contains(name) && before.files.at(name) != checksum) names.push_back(name);
  }
  return names;
}

fs::path made(const fs::path& folder) {
  make_folder(folder);
  return folder;
}

}  // namespace

bool holds_a_run(const fs::path& folder) {
  std::error_code absent;
  return !fs::is_empty(folder / kJournalName, absent) && !absent;
}

fs::path folder_among(const fs::path& runs, ExistingRun existing) {
  const auto newest = existing == ExistingRun::kResume ? newest_run_in(runs) : std::nullopt;
  return newest ? *newest : make_stamped_folder(runs);
}

RunFolder::RunFolder(const fs::path& folder, ExistingRun existing)
    : path(made(folder)), journal(path / kJournalName) {
  if (existing == ExistingRun::kRefuse && journal.size() > 0)
    throw UserError(
        "{} already holds a run; add --resume to continue it or --force to replace it, or choose "
        "another --out",
        path.string());
  if (existing != ExistingRun::kResume) return;
  earlier_ = read_journal_if_begun(journal.path(), &journal);
  if (!earlier_) log_warning("there is no run to resume, so this starts one");
}

Run RunFolder::begin(const RunHeader& header) {
  std::optional<Journal> earlier = std::exchange(has_begun_, true)
                                       ? read_journal_if_begun(journal.path(), &journal)
                                       : std::move(earlier_);
  if (!earlier) {
    journal.keep_only(0);
    journal.append(record_of(header));
    return History(header).run;
  }
  truncate_damage(journal, *earlier);
  journal.append(record_of(header));
  Run& run = earlier->history.run;
  const std::size_t finished = finished_cases(run);
  const std::vector<std::string> changed = changed_files(run.header.plan, header.plan);
  earlier->history.resume(header);
  const std::size_t kept = finished_cases(run);
  log_info(fmt::format("resuming with {} finished{}", plural(kept, "case"),
                       kept < finished
                           ? fmt::format("; {} more run again or are not selected", finished - kept)
                           : ""));
  if (kept < finished && !changed.empty())
    log_info("the cases that depend on these files are stale, as their content changed: " +
             some_of(changed));
  return std::move(run);
}

}  // namespace qb
