#include "cli/grade.hpp"

#include <csignal>

#include "cli/publish.hpp"
#include "cli/timed_run.hpp"
#include "grade/absent.hpp"
#include "grade/archive.hpp"
#include "grade/assignment.hpp"
#include "grade/class.hpp"
#include "grade/feedback.hpp"
#include "grade/grades.hpp"
#include "grade/gradescope.hpp"
#include "grade/grading.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// The run that --resume continues: that in --out, or the newest one of this folder, or the newest.
std::optional<std::pair<fs::path, RunHeader>> earlier_run(const Arguments& arguments) {
  std::error_code absent;
  std::set<fs::path, std::greater<>> folders(
      fs::directory_iterator(Config().reports_folder / "grade", absent), {});
  if (const auto out = arguments.text("--out")) folders = {*out};
  std::optional<std::pair<fs::path, RunHeader>> newest;
  for (const fs::path& folder : folders) {
    if (!fs::exists(folder / kJournalName, absent)) continue;
    std::optional<Journal> journal = read_journal_if_begun(folder / kJournalName);
    if (!journal) continue;
    RunHeader& header = journal->history.run.header;
    if (arguments.has("--out") || !arguments.has("DIR") || !header.flags.contains("DIR") ||
        fs::equivalent(header.flags["DIR"].at(0), *arguments.text("DIR"), absent))
      return std::pair(folder, std::move(header));
    if (!newest) newest.emplace(folder, std::move(header));
  }
  return newest;
}

// A flag that is given again replaces the remembered one.
Arguments with_remembered_flags(Arguments arguments,
                                const std::optional<std::pair<fs::path, RunHeader>>& earlier) {
  if (!earlier) return arguments;
  auto flags = earlier->second.flags;
  // An older journal has only its cases.
  if (const Plan& plan = earlier->second.plan; flags.empty() && !plan.cases.empty()) {
    for (const Case& each : plan.cases) flags["--n"].push_back(std::to_string(each.problem.n));
    flags["--timeout"] = {fmt::format("{}", plan.benchmarks.front().settings.timeout)};
  }
  if (arguments.has("--config") &&
      !read_config(*arguments.text("--config"), Settings()).benchmarks.empty())
    std::erase_if(flags,
                  [](const auto& each) { return each.first == "--n" || each.first == "--task"; });
  if (arguments.has("DIR")) flags.erase("--export");
  arguments.values.merge(flags);
  arguments.values["--out"] = {earlier->first};
  return arguments;
}

// Confinement is not remembered, so that leaving it off is a choice each time.
std::map<std::string, std::vector<std::string>> flags_to_remember(Arguments arguments) {
  for (const char* flag : {"--out", "--force", "--resume", "--retry", "--jobs", "--unconfined",
                           "--quiet", "--verbose"})
    arguments.values.erase(flag);
  for (const char* name : {"DIR", "--config", "--gradescope"}) {
    if (std::error_code absent; arguments.has(name) && (fs::exists(*arguments.text(name), absent) ||
                                                        name == std::string("--gradescope")))
      arguments.values[name] = {fs::absolute(*arguments.text(name))};
  }
  return arguments.values;
}

// Puts every student on the roster, and those who have a program among the entrants.
Roster enrol(const Arguments& arguments, Class& students, const StudentEntries& entries,
             const Roster& earlier, Config& config) {
  const fs::path root = arguments.required(
      "DIR", "`qbench grade DIR` with a file or a folder for each student in DIR");
  open_for_reading(root);
  const bool is_one_student =
      arguments.has("--gradescope") || (!fs::is_directory(root) && !is_archive(root));
  const std::vector<Enrolment> all =
      is_one_student
          ? std::vector{students.student_of(root)}
          : students.students_in(root,
                                 {arguments.text("--out").value_or(config.reports_folder),
                                  config.reports_folder, arguments.text("--config").value_or("")},
                                 arguments.parsed("--export", parse_export).value_or(""), earlier);
  if (all.empty())
    throw UserError(
        "{} holds no submissions; name a folder with a file or a folder for each student",
        root.string());

  Roster roster;
  for (const auto& [student, submission, uploads] : all) {
    roster.push_back(student);
    if (student.not_graded.empty())
      config.entrants.push_back({.kind = SolverSpec::Kind::kFile,
                                 .target = submission.file,
                                 .place = student.file,
                                 .name = student.name,
                                 .convention = entries.contains(student.name)
                                                   ? merged(entries.at(student.name).convention,
                                                            read_convention_options(arguments))
                                                   : convention_for(uploads, arguments, config),
                                 .own_files = submission.files,
                                 .shown_file = student.file,
                                 .takes_first_solver = true});
  }
  roster = with_absent(std::move(roster), earlier);
  if (!is_one_student) refuse_strangers(entries, roster);
  apply_decisions(entries, roster);
  config.solvers.clear();
  return roster;
}

Isolation isolation_for(const Arguments& arguments, std::vector<std::string> private_paths) {
  for (const char* name : {"DIR", "--config", "--out", "--gradescope"})
    std::ranges::copy(arguments.all(name), std::back_inserter(private_paths));
  // An autograder's container holds one student's work, so an unprivileged user is enough there.
  return {Confinement::kFull,
          arguments.has("--gradescope") ? Confinement::kUser : Confinement::kFull,
          std::move(private_paths)};
}

// Leaves these paths to their owner alone for as long as it lasts. Without namespaces, only their
// modes keep the teacher's files from a submission.
class PrivateFiles {
 public:
  explicit PrivateFiles(const std::vector<std::string>& paths) {
    for (const std::string& path : paths) {
      std::error_code error;
      const fs::perms mode = fs::status(path, error).permissions();
      if (error || (mode & fs::perms::owner_all) == mode) continue;
      fs::permissions(path, mode & fs::perms::owner_all, error);
      if (error)
        throw MachineFault("{} cannot be hidden from the submission ({}); let only root read it",
                           path, error.message());
      earlier_modes_.emplace(path, mode);
    }
  }
  PrivateFiles(const PrivateFiles&) = delete;
  PrivateFiles& operator=(const PrivateFiles&) = delete;
  ~PrivateFiles() {
    std::error_code best_effort;
    for (const auto& [path, mode] : earlier_modes_) fs::permissions(path, mode, best_effort);
  }

 private:
  std::map<fs::path, fs::perms> earlier_modes_;
};

fs::path folder_for_marks(const Destination& destination, const Config& config,
                          const std::vector<std::string>& formats) {
  const fs::path runs = config.reports_folder / "grade";
  const fs::path folder = destination.out.value_or(runs);
  std::vector<fs::path> outputs = reports_in(folder, formats);
  if (std::error_code absent; fs::exists(folder / kGradesFile, absent))
    outputs.push_back(folder / kGradesFile);
  return choose_folder(destination, runs, outputs);
}

std::map<std::string, int> scores_in(const Run* run) {
  std::map<std::string, int> scores;
  if (run == nullptr) return scores;
  const Run whole = whole_class(*run);
  const Findings findings(whole);
  for (const Mark& mark : marks_of(findings, students_of(whole.header.plan))) {
    if (mark.has_points()) scores[mark.student.name] = mark.percent();
  }
  return scores;
}

// The folder may hold an older attempt than the one that was graded.
void warn_of_lower_scores(const std::map<std::string, int>& earlier, const Run& run) {
  if (earlier.empty()) return;
  for (const auto& [name, score] : scores_in(&run)) {
    if (earlier.contains(name) && score < earlier.at(name))
      log_warning(fmt::format("the score of {} fell from {} to {}", name, earlier.at(name), score));
  }
}

int grade(const Arguments& given) {
  const auto resumed =
      given.has("--resume") || given.has("--retry") ? earlier_run(given) : std::nullopt;
  const Arguments arguments = with_remembered_flags(given, resumed);
  BenchmarkConfig benchmark{.place = "grade",
                            .task = arguments.parsed("--task", parse_task),
                            .settings = kAssignmentSettings};
  std::vector<std::uint64_t> sizes = read_sizes(arguments, benchmark.task.value_or(Task::kCount));
  if (sizes.empty()) add_sizes("1..10", Task::kCount, sizes);
  benchmark.boards = boards_of_sizes(Task::kCount, sizes);
  Config config{.name = "grade", .benchmarks = {benchmark}};
  const bool has_groups = read_assignment(arguments, kAssignmentSettings, config);
  drop_own_benchmarks(config);
  const Destination destination(arguments);
  if (destination.out == kStandardOutput)
    throw UserError("--out: grade writes several files, so name a folder");
  const std::size_t jobs = with_context(
      "--jobs", [&] { return parse_threads(arguments.text("--jobs").value_or("all")); });
  const std::vector<std::string> formats = read_formats(arguments, config.formats);
  // A later --resume finds the run here, without the config.
  config.reports_folder = Config().reports_folder;
  config.profiles = false;

  defer_interrupts();
  ScratchFolder::remove_abandoned();
  const StudentEntries entries = student_entries(config);
  Class students(config.languages,
                 merged(read_convention_options(arguments), config.convention).encoding, entries);
  const Roster roster = enrol(arguments, students, entries,
                              resumed ? students_of(resumed->second.plan) : Roster(), config);
  config.isolation = isolation_for(arguments, {config.reports_folder, students.scratch()});
  read_run_options(arguments, config);
  fit_to_machine(config);
  const std::optional<std::string> gradescope = arguments.text("--gradescope");
  if (gradescope) make_folder(fs::absolute(*gradescope).parent_path());

  ProcessExecutor executor;
  Grading grading(executor, config, roster);
  RunFolder folder(folder_for_marks(destination, config, formats), destination.existing);
  // A class that was graded without a config may get one, and the other way round.
  if (const Run* earlier = folder.earlier(); earlier != nullptr && config.name != "grade" &&
                                             earlier->header.plan.name != "grade" &&
                                             earlier->header.plan.name != config.name)
    refuse_other_run(folder);
  const bool has_no_view = grading.solvers.confinement() == Confinement::kUser;
  const PrivateFiles private_files(
      has_no_view ? CommandLine{arguments.text("--config").value_or(""), folder.path}
                  : CommandLine());
  std::signal(SIGPIPE, SIG_IGN);  // a closed log must not cost the run
  const std::map<std::string, int> earlier_scores = scores_in(folder.earlier());
  grading.prepare(folder.earlier(), destination.retry, jobs);

  RunHeader header = header_for(grading.plan(!has_groups), config, grading.solvers);
  attach_intake(students.intake(), header.plan);
  if (folder.earlier() != nullptr) attach_absent_results(*folder.earlier(), header.plan);
  header.plan.formats = formats;
  header.retry = destination.retry;
  header.flags = flags_to_remember(arguments);
  mark_files_in(folder.path).clear();
  const auto interruption = keeping_progress(header.plan, folder, [&] {
    execute(header, {.diagnoses = true, .repeats = true, .side_by_side = jobs}, grading.solvers,
            folder);
  });

  const Run run = folder.read();
  publish_with_any_marks(run, folder.path, false);
  if (interruption) return interruption->exit_code();
  warn_of_lower_scores(earlier_scores, run);
  for (const std::string& message : grading.missing_compilers)
    log_error(message + ", and grade again with --resume");
  // Gradescope would record a zero for what is the machine's fault.
  if (!grading.missing_compilers.empty()) return kBadInput;
  if (!gradescope) return kSuccess;
  Roster submitter = roster_of(run.header.plan);
  std::erase_if(submitter, [](const Student& each) { return each.is_absent; });
  if (submitter.empty())
    throw UserError(
        "--resume has kept the earlier mark, which is not this submission's; grade it with "
        "--force");
  replace_file(*gradescope, gradescope_results(marks_of(Findings(run), submitter).front()));
  return kSuccess;
}

}  // namespace

Command grade_command() {
  return {
      .name = "grade",
      .summary =
          "Grade a folder of submissions, and write grades.csv and feedback for each student",
      .options = with_convention_options(with_folder_options({
          {"DIR", "", "A folder or an archive with a file or a folder for each student"},
          config_option(),
          {"--jobs", "COUNT",
           "How many students to build and check at once; one for each core by default"},
          {"--n", "SIZES", "Exactly these sizes; 1..10 by default", true},
          {"--task", "TASK", "count, find or enumerate; by default the one that each program does"},
          {"--export", "SYSTEM",
           "What named the files: " + alternatives(course_systems()) + " for nothing"},
          {"--gradescope", "FILE",
           "Take DIR as one submission, and write Gradescope's results.json here"},
      })),
      .run = grade,
      .suggestions = {{"SYSTEM", course_systems()}}};
}

const Form& config_with_grading_keys() {
  static const Form student = student_form();
  static const Form config = [] {
    Form form = forms().config;
    std::ranges::find(form.keys, "sources", &Key::name)->variant = &student;
    return form;
  }();
  return config;
}

int print_marks(const Run& run) {
  Roster roster;
  roster.reserve(run.header.plan.solvers.size());
  for (const SolverRecord& each : run.header.plan.solvers) roster.push_back({each.name, each.name});
  const Findings findings(run);
  int exit_code = kSuccess;
  for (const Mark& mark : marks_of(findings, roster)) {
    Document document = feedback_for(mark);
    const Mark shown = without_hidden_groups(mark);
    const Result* failure =
        shown.score.unreadable != nullptr ? shown.score.unreadable : shown.first_failure;
    if (failure != nullptr && !failure->outcome->remedy.empty())
      document.add(Verbatim{failure->outcome->remedy});
    for (const std::string& note : run.header.plan.warnings) document.add(Paragraph{note});
    document.add(Paragraph{judges_verdict(mark)});
    print_document(document);
    exit_code = std::max(exit_code, !mark.is_graded()      ? kBadInput
                                    : mark.percent() < 100 ? kFailure
                                                           : kSuccess);
  }
  return exit_code;
}

int publish_with_any_marks(const Run& run, const fs::path& folder, bool with_details) {
  const Roster roster = roster_of(run.header.plan);
  if (roster.empty()) return publish(run, folder, with_details);
  const Run whole = whole_class(run);
  const Findings findings(whole);
  const std::vector<Mark> marks = marks_of(findings, roster);
  if (folder == kStandardOutput) return print_report({findings, class_report(findings, marks)});
  ReportFiles files = report_files({findings, class_report(findings, marks)}, folder);
  files.names.insert(files.names.begin(), {kGradesFile, kFeedbackFolder});
  files.contents.merge(grade_files(marks));
  mark_files_in(folder).replace_all(files.contents);
  print_summary(findings, with_details ? summary(findings, true) : grade_summary(findings, marks),
                files.names, folder);
  return findings.exit_code();
}

}  // namespace qb
