#include "bench/resume.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <set>

#include "bench/journal.hpp"
#include "exec/client.hpp"
#include "exec/machine.hpp"
#include "model/json.hpp"
#include "report/reports.hpp"
#include "util/checksum.hpp"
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
    if (!fs::is_empty(folder / kJournalName, absent) && !absent && (!newest || folder > *newest))
      newest = folder;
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

void refuse_foreign_reports(const fs::path& folder, const std::vector<std::string>& formats) {
  std::error_code absent;
  const std::vector<fs::path> files = reports_in(folder, formats);
  const bool holds_a_run = !fs::is_empty(folder / kJournalName, absent) && !absent;
  if (files.empty() || holds_a_run) return;
  throw UserError(
      "{} belongs to no run, and the reports would replace it; choose another --out, or add "
      "--force",
      files.front().string());
}

// Cuts the journal back to its good records.
void truncate_damage(AppendFile& file, const Journal& journal, const std::string& name) {
  const std::string& found = journal.history.run.header.plan.name;
  if (found != name) {
    throw UserError(
        "{} holds a run of another name, {}; resume it with its own config, or choose another "
        "--out",
        file.path().parent_path().string(), quote(found));
  }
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

}  // namespace

fs::path choose_folder(const std::optional<fs::path>& out, const fs::path& reports,
                       const std::string& name, ExistingRun existing,
                       const std::vector<std::string>& formats) {
  if (out) {
    if (out->empty()) throw UserError("--out is empty; name a folder");
    if (existing != ExistingRun::kReplace) refuse_foreign_reports(*out, formats);
    make_folder(*out);
    return *out;
  }
  const fs::path runs = reports / file_name_for(name);
  const auto newest = existing == ExistingRun::kResume ? newest_run_in(runs) : std::nullopt;
  return newest ? *newest : make_stamped_folder(runs);
}

void check_may_write(const AppendFile& journal, ExistingRun existing) {
  if (journal.size() == 0 || existing != ExistingRun::kRefuse) return;
  throw UserError(
      "{} already holds a run; add --resume to continue it or --force to replace it, or choose "
      "another --out",
      journal.path().parent_path().string());
}

Run begin_run(AppendFile& journal, const RunHeader& header, ExistingRun existing) {
  std::optional<Journal> earlier = existing == ExistingRun::kResume
                                       ? read_journal_if_begun(journal.path(), &journal)
                                       : std::nullopt;
  if (!earlier) {
    if (existing == ExistingRun::kResume)
      log_warning("there is no run to resume, so this starts one");
    remove_reports(journal.path().parent_path(), header.plan.formats);
    journal.keep_only(0);
    append_record(journal, header);
    return History(header).run;
  }
  truncate_damage(journal, *earlier, header.plan.name);
  append_record(journal, header);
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

void add_fingerprints(Plan& plan, const Builds& builds, SolverFiles& files) {
  const std::string cpu = this_machine().cpu;
  std::map<std::string, std::string> solvers;
  for (const SolverRecord& each : plan.solvers)
    solvers[each.name] = files.fingerprint(builds.at(each.name).info);
  plan.files = files.checksums();
  std::vector<std::string> own;
  for (const Case& each : plan.cases) {
    Settings settings = plan.benchmarks[each.benchmark].settings;
    for (const Setting& setting : all_settings()) {
      if (!setting.affects_measurement) setting.member.reset(settings);
    }
    own.push_back(checksum_of(json_text({cpu, settings, each.problem, each.published,
                                         each.constraints_checksum, solvers.at(each.solver)})));
  }
  // A ratio needs samples taken side by side, so a case is run again with a changed baseline.
  for (std::size_t index = 0; index < own.size(); ++index) {
    plan.cases[index].fingerprint = checksum_of(own[index] + own[*plan.cases[index].baseline]);
  }
}

}  // namespace qb
