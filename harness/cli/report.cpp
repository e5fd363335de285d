#include <csignal>
#include <set>

#include "analysis/excerpt.hpp"
#include "bench/journal.hpp"
#include "cli/command.hpp"
#include "cli/options.hpp"
#include "cli/publish.hpp"
#include "config/lineup.hpp"
#include "exec/registry.hpp"
#include "report/charts.hpp"
#include "report/editable_files.hpp"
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

// Only what this command wrote may be replaced, and a file that was edited since is kept.
void write_apart_from_the_run(const std::map<std::string, std::string>& files,
                              const fs::path& folder) {
  std::error_code absent;
  const std::vector<fs::path> earlier = fs::exists(folder / EditableFiles::kManifest, absent)
                                            ? std::vector<fs::path>()
                                            : reports_in(folder);
  const auto is_foreign = [](const fs::path& file) {
    return !is_chart_name(file.filename()) && !has_signature(file, kHistoryTitle);
  };
  if (folder.empty() || fs::exists(folder / kJournalName, absent) ||
      std::ranges::any_of(earlier, is_foreign))
    throw UserError("--out: {} holds a run or other reports; choose another folder",
                    quote(folder.native()));
  for (const fs::path& file : earlier) fs::remove(file, absent);
  make_folder(folder);
  EditableFiles(folder).replace_all(files);
}

bool cuts(const Arguments& arguments) {
  return std::ranges::any_of(std::array{"--solver", "--n", "--benchmark", "--baseline", "--title"},
                             [&](const char* flag) { return arguments.has(flag); });
}

// The labels that a flag's names and patterns stand for.
std::set<std::string> labels_named(const Arguments& arguments, const std::string& flag,
                                   const Plan& plan) {
  std::set<std::string> labels;
  for (const std::string& pattern : names_in(arguments.all(flag), composed)) {
    std::set<std::string> all;
    std::set<std::string> meant;
    for (const Case& each : plan.cases) {
      all.insert(each.label);
      if (matches(pattern, each.label) || pattern == each.sweep) meant.insert(each.label);
    }
    if (meant.empty())
      throw UserError("{}: the run has no solver {}; {}", flag, quote(pattern),
                      suggest(pattern, {all.begin(), all.end()}));
    labels.merge(meant);
  }
  return labels;
}

Run excerpt_for(const Arguments& arguments, const Run& run) {
  const Plan& plan = run.header.plan;
  const std::set<std::string> benchmarks =
      selected_benchmarks({.benchmarks = names_in(arguments.all("--benchmark"), composed)},
                          names_in(plan.benchmarks, &Benchmark::name));
  std::set<std::string> labels = labels_named(arguments, "--solver", plan);
  const std::set<std::string> baselines = labels_named(arguments, "--baseline", plan);
  const auto baseline = baselines.empty() ? std::nullopt : std::optional(*baselines.begin());
  if (baseline && !labels.empty()) labels.insert(*baseline);
  const std::vector<std::uint64_t> listed = read_sizes(arguments, Task::kFind);
  const std::set sizes(listed.begin(), listed.end());
  const auto is_wanted = [&](const Case& each) {
    return benchmarks.contains(plan.benchmarks[each.benchmark].name) &&
           (labels.empty() || labels.contains(each.label)) &&
           (sizes.empty() || sizes.contains(each.problem.n));
  };
  if (cuts(arguments) && std::ranges::none_of(plan.cases, is_wanted))
    throw UserError(
        "the flags select no case of this run; see its results.csv for those that it has");
  if (baselines.size() > 1 || (baseline && std::ranges::none_of(plan.cases, [&](const Case& each) {
                                 return each.label == baseline && is_wanted(each);
                               })))
    throw UserError("--baseline: name one solver of the cases that are selected");
  return without_unreached_sizes(excerpt_of(run, is_wanted, baseline));
}

void report_excerpt(const Arguments& arguments, const Run& whole, const fs::path& folder) {
  const Run run = excerpt_for(arguments, whole);
  const Findings findings(run);
  const Report report{findings, full_report(findings, arguments.text("--title").value_or(""))};
  if (folder == kStandardOutput) return static_cast<void>(print_report(report));
  const ReportFiles files = report_files(report, folder);
  write_apart_from_the_run(files.contents, folder);
  print_summary(findings, summary(findings, arguments.has("--details")), files.names, folder);
}

int report_history(const Arguments& arguments) {
  const std::vector<std::string> names = arguments.all("DIR");
  if (names.size() < 2 || !arguments.has("--out"))
    throw UserError(
        "a history takes two or more runs and --out, as in `qbench report reports/mine/* --out "
        "history`");
  const fs::path folder = *arguments.text("--out");
  if (arguments.has("--format") != (folder == kStandardOutput) ||
      (arguments.has("--format") && read_formats(arguments, {}) != std::vector<std::string>{"csv"}))
    throw UserError(
        "a history is written whole; leave --format out and name a folder, or give --format csv "
        "--out -");
  // Instructions repeat to within 0.02%, so a far smaller step than in time is real.
  const auto threshold = arguments.parsed("--threshold", parse_fraction);
  const Thresholds thresholds =
      threshold ? Thresholds{*threshold} : Thresholds{.instructions = 0.01};
  std::vector<Run> runs;
  runs.reserve(names.size());
  for (const std::string& name : names)
    runs.push_back(with_context(
        name, [&, run = read_whole_run(name)] { return excerpt_for(arguments, run); }));
  const std::string csv = csv_of_runs(runs, names);
  if (folder == kStandardOutput) {
    print(csv);
    return kSuccess;
  }
  const Timeline timeline(runs, thresholds);
  if (timeline.cases.empty())
    throw UserError(
        "the runs have no case in common; name runs with the same benchmark names, solver labels "
        "and sizes");

  Document document = history_report(timeline, names, thresholds);
  if (const auto title = arguments.text("--title")) document.blocks.front() = Heading{1, *title};
  std::map<std::string, std::string> files = charts_of(document);
  files.insert({{"results.csv", csv},
                {"report.md", to_markdown(document)},
                {"report.html", to_html(document)}});
  write_apart_from_the_run(files, folder);
  Document brief = history_summary(timeline, names, thresholds);
  brief.add(Paragraph{"Wrote results.csv, report.md, report.html to " + folder.string(), true});
  print_document(brief);
  return kSuccess;
}

int report(const Arguments& arguments, const Publisher& publish) {
  const fs::path path = arguments.required("DIR", "`qbench report DIR` with a run's folder");
  if (arguments.all("DIR").size() > 1 || arguments.has("--threshold"))
    return report_history(arguments);
  const std::optional<fs::path> out = arguments.text("--out");
  if (cuts(arguments) && !out)
    throw UserError("the run's own reports stay whole; say where to write the part with --out DIR");
  Journal journal = read_journal(path);
  Run& run = journal.history.run;
  if (arguments.has("--format")) run.header.plan.formats = read_formats(arguments, {});
  if (out && (out != kStandardOutput || cuts(arguments))) {
    report_excerpt(arguments, run, *out);
  } else {
    publish(run, out ? *out : folder_of(path), arguments.has("--details"));
  }
  if (!journal.damage) return kSuccess;
  if (journal.only_torn) {
    log_warning(*journal.damage + "; it was cut short when the run ended, and is left out");
    return kSuccess;
  }
  throw UserError(
      "{}; the reports hold the records before it. Repair or delete that line to use the rest",
      *journal.damage);
}

}  // namespace

Command report_command(const Publisher& publisher) {
  return {"report", "Write the reports of a run again, of a part of it, or of several runs",
          with_report_options(
              {{"DIR", "", "The run's folder, or several in their order", true},
               {.name = "--out",
                .value = "DIR",
                .help = "Write here, and leave the runs as they are",
                .takes_dash = true},
               {"--solver", "SOLVER", "Keep only this solver or pattern; may be repeated", true},
               {"--n", "SIZES", "Keep only these sizes", true},
               {"--benchmark", "NAME", "Keep only this benchmark; may be repeated", true},
               {"--baseline", "SOLVER", "Compare the others with this solver"},
               {"--title", "TEXT", "The heading of the report"},
               {"--threshold", "PERCENT",
                "The least change that a history marks; 1% of the instructions or "
                "5% of the time by default"}}),
          [publisher](const Arguments& arguments) { return report(arguments, publisher); }};
}

}  // namespace qb
