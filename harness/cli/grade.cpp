#include <set>

#include "bench/check.hpp"
#include "bench/instructions.hpp"
#include "bench/journal.hpp"
#include "bench/submissions.hpp"
#include "cli/options.hpp"
#include "cli/run.hpp"
#include "report/grades.hpp"
#include "report/reports.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

class Grader {
 public:
  explicit Grader(const Arguments& arguments)
      : arguments_(arguments),
        task_(arguments.parsed("--task", parse_task)),
        convention_(read_convention_options(arguments)) {
    read_setting_options(arguments, settings_);
    require_valgrind(settings_);
    sizes_ = read_sizes(arguments, task_.value_or(Task::kCount));
    if (sizes_.empty()) add_sizes("1..10", Task::kCount, sizes_);
  }

  int run() {
    const std::vector<Submission> submissions = find_submissions();
    check_out_folder(arguments_);
    refuse_foreign_grades();
    defer_interrupts();
    SourceBuilder builder(config_.languages, builds_, settings_.timeout);
    for (const Submission& each : submissions) grades_.push_back(prepare(each, builder));
    if (config_.benchmarks.size() > 1)
      config_.warnings.emplace_back(
          "Some programs count and others find one board, and each is graded on its own task. If "
          "the assignment asks for one, add --task.");

    const fs::path folder = folder_for_run(arguments_, config_);
    if (config_.benchmarks.empty()) {
      const Run nothing{{.started = {},
                         .config = {},
                         .machine = {},
                         .build = {},
                         .plan = {"grade", {}, {}, {}, {}, {}, {}, grades_}},
                        {}};
      return hand_in(Findings(nothing), folder);
    }
    Plan plan = make_plan(config_, registry_);
    plan.roster = grades_;
    AppendFile journal(folder / kJournalName);
    const auto [run, interruption] =
        run_plan(arguments_, config_, plan, registry_, builds_, journal);
    if (interruption) return interruption->exit_code();
    return hand_in(Findings(run), folder);
  }

 private:
  std::vector<Submission> find_submissions() const {
    const fs::path path = arguments_.required(
        "DIR", "`qbench grade DIR` with a file or a folder for each student in DIR");
    open_for_reading(path);
    if (arguments_.has("--gradescope") || !fs::is_directory(path))
      return {one_submission(path, config_.languages)};
    auto submissions = submissions_in(
        path, arguments_.text("--out").value_or(config_.reports_folder), config_.languages);
    if (submissions.empty())
      throw UserError(
          "{} holds no submissions; name a folder with a file or a folder for each student",
          path.string());
    return submissions;
  }

  void refuse_foreign_grades() const {
    const fs::path file = fs::path(arguments_.text("--out").value_or("")) / kGradesFile;
    if (arguments_.has("--out") && !arguments_.has("--force") && !arguments_.has("--resume") &&
        !arguments_.has("--retry") && fs::exists(file))
      throw UserError("{} would be replaced; choose another --out, or add --force", file.string());
  }

  Student prepare(const Submission& submission, SourceBuilder& builder) {
    const fs::path root = *arguments_.text("DIR");
    Student grade{
        .name = submission.student,
        .file = name_text(
            (submission.file == root ? root.filename() : submission.file.lexically_proximate(root))
                .string()),
        .not_graded = submission.problem};
    if (!submission.problem.empty()) return grade;
    grade.language = language_of(submission.file, config_.languages)->name;
    try {
      Solver solver = builder
                          .solvers_of({submission.file,
                                       grade.file,
                                       submission.student,
                                       convention_,
                                       {},
                                       submission.files})
                          .front();
      registry_.add(solver);
      benchmark_for(task_.value_or(own_task(solver)))
          .solvers.push_back({{solver.name, grade.file}, Located{submission.student, grade.file}});
    } catch (const MissingCompiler& error) {
      missing_.insert(grade.not_graded = error.what());
    } catch (const MachineFault&) {
      throw;
    } catch (const UserError& error) {
      grade.not_graded = error.what();
    }
    return grade;
  }

  BenchmarkConfig& benchmark_for(Task task) {
    const auto found = std::ranges::find(config_.benchmarks, task, &BenchmarkConfig::task);
    if (found != config_.benchmarks.end()) return *found;
    return config_.benchmarks.emplace_back(BenchmarkConfig{.place = "--n",
                                                           .name = name_of(task),
                                                           .task = task,
                                                           .boards = boards_of_sizes(task, sizes_),
                                                           .settings = settings_});
  }

  int hand_in(const Findings& findings, const fs::path& folder) const {
    write_reports(findings, folder);
    // Gradescope would record a zero for what is the machine's fault.
    if (const auto file = arguments_.text("--gradescope"); file && missing_.empty())
      replace_file(*file, gradescope_results(findings));
    for (const std::string& warning : config_.warnings) log_warning(warning);
    Document summary = qb::summary(findings);
    summary.add(Paragraph{
        fmt::format("Wrote {}, feedback/ and the reports to {}", kGradesFile, folder.string())});
    print_document(summary);
    for (const std::string& message : missing_)
      log_error(message + ", and grade again with --resume");
    return missing_.empty() ? kSuccess : kBadInput;
  }

  const Arguments& arguments_;
  std::optional<Task> task_;
  ConventionChoice convention_;
  Settings settings_{.repetitions = 1, .min_time = 0};
  std::vector<std::uint64_t> sizes_;
  Config config_{.name = "grade"};
  Registry registry_;
  Builds builds_;
  std::vector<Student> grades_;  // by student
  std::set<std::string> missing_;
};

}  // namespace

Command grade_command() {
  return {
      "grade", "Grade a folder of submissions, and write grades.csv and feedback for each student",
      with_convention_options(with_folder_options({
          {"DIR", "", "A folder with a file or a folder for each student"},
          {"--n", "SIZES", "Exactly these sizes; 1..10 by default", true},
          {"--task", "TASK", "count, find or enumerate; by default the one that each program does"},
          {"--gradescope", "FILE",
           "Take DIR as one submission, and write Gradescope's results.json here"},
      })),
      [](const Arguments& arguments) { return Grader(arguments).run(); }};
}

}  // namespace qb
