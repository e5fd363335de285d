#include <csignal>

#include "bench/journal.hpp"
#include "cli/command.hpp"
#include "cli/options.hpp"
#include "cli/publish.hpp"
#include "report/charts.hpp"
#include "report/history.hpp"
#include "report/reports.hpp"
#include "util/log.hpp"
#include "util/parse.hpp"
#include "util/text.hpp"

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

// Only an earlier history may be replaced.
void clear_history_in(const fs::path& folder) {
  std::error_code absent;
  const std::vector<fs::path> files = reports_in(folder);
  const auto is_foreign = [](const fs::path& file) {
    return !is_chart_name(file.filename()) && !has_signature(file, kHistoryTitle);
  };
  if (folder.empty() || fs::exists(folder / kJournalName, absent) ||
      std::ranges::any_of(files, is_foreign))
    throw UserError("--out: {} holds a run or other reports; choose another folder",
                    quote(folder.native()));
  for (const fs::path& file : files) fs::remove(file, absent);
}

int report_history(const Arguments& arguments) {
  const std::vector<std::string> names = arguments.all("DIR");
  if (names.size() < 2 || !arguments.has("--out") || arguments.has("--format") ||
      arguments.text("--out") == kStandardOutput)
    throw UserError(
        "a history takes two or more runs and --out, and no --format, as in `qbench report "
        "reports/mine/* --out history`");
  // Instructions repeat to within 0.02%, so a far smaller step than in time is real.
  const auto threshold = arguments.parsed("--threshold", parse_fraction);
  const Thresholds thresholds =
      threshold ? Thresholds{*threshold} : Thresholds{.instructions = 0.01};
  std::vector<Run> runs;
  std::ranges::transform(names, std::back_inserter(runs), read_whole_run);
  const Timeline timeline(runs, thresholds);
  if (timeline.cases.empty())
    throw UserError(
        "the runs have no case in common; name runs with the same benchmark names, solver labels "
        "and sizes");
  const Document document = history_report(timeline, names, thresholds);
  std::map<std::string, std::string> files = charts_of(document);
  files.insert({{"report.md", to_markdown(document)}, {"report.html", to_html(document)}});
  const fs::path folder = *arguments.text("--out");
  clear_history_in(folder);
  make_folder(folder / kChartFolder);
  for (const auto& [name, content] : files)
    replace_file(folder / name, content, Durability::kLoose);
  Document brief = history_summary(timeline, names, thresholds);
  brief.add(Paragraph{"Wrote report.md, report.html to " + folder.string(), true});
  print_document(brief);
  return kSuccess;
}

int report(const Arguments& arguments, const Publisher& publish) {
  const fs::path path = arguments.required("DIR", "`qbench report DIR` with a run's folder");
  const bool prints = arguments.text("--out") == kStandardOutput;
  if (arguments.all("DIR").size() > 1 || (arguments.has("--out") && !prints) ||
      arguments.has("--threshold"))
    return report_history(arguments);
  Journal journal = read_journal(path);
  if (arguments.has("--format"))
    journal.history.run.header.plan.formats = read_formats(arguments, {});
  publish(journal.history.run, prints ? kStandardOutput : folder_of(path),
          arguments.has("--details"));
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

Command report_command(const Publisher& publisher) {
  return {"report", "Write the reports again from a run's journal, or the history of several runs",
          with_report_options({{"DIR", "", "The run's folder, or several in their order", true},
                               {"--out", "DIR", "Where to write the history"},
                               {"--threshold", "PERCENT",
                                "The least change that a history marks; 1% of the instructions or "
                                "5% of the time by default"}}),
          [publisher](const Arguments& arguments) { return report(arguments, publisher); }};
}

}  // namespace qb
