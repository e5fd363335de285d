#include "bench/run_folder.hpp"

#include <sys/stat.h>

#include <cerrno>
#include <utility>

#include "model/json.hpp"
#include "process/resources.hpp"
#include "report/editable_files.hpp"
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

void refuse_foreign_reports(const fs::path& folder, const Config& config) {
  std::error_code absent;
  std::vector<fs::path> files = reports_in(folder, config.formats);
  if (!config.roster.empty() && fs::exists(folder / kGradesFile, absent))
    files.push_back(folder / kGradesFile);
  const bool holds_a_run = !fs::is_empty(folder / kJournalName, absent) && !absent;
  if (files.empty() || holds_a_run) return;
  throw UserError(
      "{} belongs to no run, and the reports would replace it; choose another --out, or add "
      "--force",
      files.front().string());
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

fs::path choose_folder(const std::optional<fs::path>& out, ExistingRun existing,
                       const Config& config) {
  if (out) {
    if (out->empty()) throw UserError("--out is empty; name a folder");
    if (existing != ExistingRun::kReplace) refuse_foreign_reports(*out, config);
    make_folder(*out);
    return *out;
  }
  const fs::path runs =
      config.reports_folder / file_name_for(config.roster.empty() ? config.name : "grade");
  const auto newest = existing == ExistingRun::kResume ? newest_run_in(runs) : std::nullopt;
  return newest ? *newest : make_stamped_folder(runs);
}

}  // namespace

RunFolder::RunFolder(const std::optional<fs::path>& out, ExistingRun existing, const Config& config)
    : path(choose_folder(out, existing, config)), journal(path / kJournalName) {
  if (existing == ExistingRun::kRefuse && journal.size() > 0)
    throw UserError(
        "{} already holds a run; add --resume to continue it or --force to replace it, or choose "
        "another --out",
        path.string());
  if (existing != ExistingRun::kResume) return;
  earlier_ = read_journal_if_begun(journal.path(), &journal);
  if (!earlier_) {
    log_warning("there is no run to resume, so this starts one");
  } else if (const std::string& name = earlier_->history.run.header.plan.name;
             name != config.name &&
             (config.roster.empty() || (name != "grade" && config.name != "grade"))) {
    throw UserError(
        "{} holds a run of another name, {}; resume it with its own config, or choose another "
        "--out",
        path.string(), quote(name));
  }
}

Run RunFolder::begin(const RunHeader& header) {
  std::optional<Journal> earlier = std::exchange(has_begun_, true)
                                       ? read_journal_if_begun(journal.path(), &journal)
                                       : std::move(earlier_);
  // No mark may be left that the journal will contradict, even if this run is killed.
  if (!header.plan.roster.empty() || fs::exists(path / MarkFolder::kManifest))
    MarkFolder(path).clear();
  if (!earlier) {
    std::error_code gone;
    for (const fs::path& file : reports_in(path)) fs::remove(file, gone);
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

void add_fingerprints(Plan& plan, const Registry& solvers, const SolverFiles& files) {
  const std::string cpu = this_machine().cpu;
  std::map<std::string, std::string> hashes;
  for (const SolverRecord& each : plan.solvers)
    hashes[each.name] = files.fingerprint(solvers.at(each.name));
  plan.files = files.checksums();
  std::vector<std::string> own;
  for (const Case& each : plan.cases) {
    Settings settings =
        with_allowance(plan.benchmarks[each.benchmark].settings, solvers.at(each.solver));
    for (const Setting& setting : all_settings()) {
      if (!setting.affects_measurement) setting.member.reset(settings);
    }
    own.push_back(checksum_of(
        json_text({cpu, settings, each.problem, each.published, each.constraints_checksum,
                   hashes.at(each.solver) + (each.is_pinned ? " pinned" : "")})));
  }
  // A ratio needs samples taken side by side, so a case is run again with a changed baseline.
  for (std::size_t index = 0; index < own.size(); ++index) {
    plan.cases[index].fingerprint =
        checksum_of(own[index] + own[plan.cases[index].baseline.value_or(index)]);
  }
}

}  // namespace qb
