#include "cli/request.hpp"
#include "grade/archive.hpp"
#include "grade/class.hpp"
#include "grade/grades.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// The run that --resume continues: that in --out, or else the newest one of this class.
std::optional<std::pair<fs::path, RunHeader>> earlier_run(const Arguments& arguments) {
  std::error_code absent;
  std::set<fs::path, std::greater<>> folders(
      fs::directory_iterator(Config().reports_folder / "grade", absent), {});
  if (const auto out = arguments.text("--out")) folders = {*out};
  for (const fs::path& folder : folders) {
    if (!fs::exists(folder / kJournalName, absent)) continue;
    std::optional<Journal> journal = read_journal_if_begun(folder / kJournalName);
    if (!journal) continue;
    RunHeader& header = journal->history.run.header;
    if (arguments.has("--out") || !arguments.has("DIR") || !header.flags.contains("DIR") ||
        fs::equivalent(header.flags["DIR"].at(0), *arguments.text("DIR"), absent))
      return std::pair(folder, std::move(header));
  }
  return std::nullopt;
}

// A flag that is given again replaces the remembered one.
Arguments with_remembered_flags(Arguments arguments) {
  const auto earlier =
      arguments.has("--resume") || arguments.has("--retry") ? earlier_run(arguments) : std::nullopt;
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
void enrol(const Arguments& arguments, Class& students, Config& config) {
  const fs::path root = arguments.required(
      "DIR", "`qbench grade DIR` with a file or a folder for each student in DIR");
  open_for_reading(root);
  const std::vector<Enrolment> all =
      arguments.has("--gradescope") || (!fs::is_directory(root) && !is_archive(root))
          ? std::vector{students.student_of(root)}
          : students.students_in(root,
                                 {arguments.text("--out").value_or(config.reports_folder),
                                  config.reports_folder, arguments.text("--config").value_or("")});
  if (all.empty())
    throw UserError(
        "{} holds no submissions; name a folder with a file or a folder for each student",
        root.string());
  for (const auto& [student, submission, uploads] : all) {
    config.roster.push_back(student);
    if (student.not_graded.empty())
      config.entrants.push_back(
          {.kind = SolverSpec::Kind::kFile,
           .target = submission.file,
           .place = student.file,
           .name = student.name,
           .convention = convention_for(student.name, uploads, arguments, config),
           .own_files = submission.files,
           .is_submission = true});
  }
  const std::vector<std::string> names = names_in(config.roster, &Student::name);
  for (const auto& [name, convention] : config.students) {
    if (all.size() > 1 && std::ranges::count(names, name) == 0)
      config.warnings.push_back(
          fmt::format("The config has an entry for {}, who is not in this class; {}", quote(name),
                      suggest(name, names)));
  }
  config.solvers.clear();
}

// Unless the teacher names a task, each program is graded on its own.
std::vector<Lineup> by_task(const Lineup& whole, const std::vector<std::uint64_t>& sizes) {
  std::map<Task, std::vector<Member>> members;
  for (const Member& each : whole.members)
    members[whole.benchmark.task.value_or(own_task(*each.solver))].push_back(each);
  std::vector<Lineup> lineups;
  lineups.reserve(members.size());
  for (const auto& [task, those] : members)
    lineups.push_back(with_task({whole.benchmark, those}, task, sizes));
  return lineups;
}

int grade(const Arguments& given) {
  const Arguments arguments = with_remembered_flags(given);
  BenchmarkConfig benchmark{.place = "grade",
                            .task = arguments.parsed("--task", parse_task),
                            .settings = kGradingSettings};
  std::vector<std::uint64_t> sizes = read_sizes(arguments, benchmark.task.value_or(Task::kCount));
  if (sizes.empty()) add_sizes("1..10", Task::kCount, sizes);
  benchmark.boards = boards_of_sizes(Task::kCount, sizes);
  Request request{
      .config = {.name = "grade", .benchmarks = {benchmark}},
      .arrange = [&](const Lineup& whole) { return by_task(whole, sizes); },
      .purpose = Purpose::kGrade,
      .jobs = with_context("--jobs",
                           [&] { return parse_threads(arguments.text("--jobs").value_or("all")); }),
      .flags = flags_to_remember(arguments)};
  read_assignment(arguments, kGradingSettings, request);
  Config& config = request.config;
  // A later --resume finds the run here, without the config.
  config.reports_folder = Config().reports_folder;
  defer_interrupts();
  Class students(config.languages,
                 merged(read_convention_options(arguments), config.convention).encoding);
  enrol(arguments, students, config);
  config.confinement = Confinement::kFull;
  config.is_autograder = arguments.has("--gradescope");
  config.private_paths = {config.reports_folder, students.scratch()};
  for (const char* name : {"DIR", "--config", "--out", "--gradescope"})
    std::ranges::copy(arguments.all(name), std::back_inserter(config.private_paths));
  read_request_options(arguments, request);

  if (const auto file = arguments.text("--gradescope"))
    make_folder(fs::absolute(*file).parent_path());
  const Execution done = carry_out(request);
  publish(done.run, done.folder, false);
  // Gradescope would record a zero for what is the machine's fault.
  if (const auto file = arguments.text("--gradescope");
      file && done.missing_compilers.empty() && !done.interruption)
    replace_file(*file, gradescope_results(Findings(done.run)));
  if (done.interruption) return done.interruption->exit_code();
  for (const std::string& message : done.missing_compilers)
    log_error(message + ", and grade again with --resume");
  return done.missing_compilers.empty() ? kSuccess : kBadInput;
}

}  // namespace

Command grade_command() {
  return {
      "grade", "Grade a folder of submissions, and write grades.csv and feedback for each student",
      with_convention_options(with_folder_options({
          {"DIR", "", "A folder or an archive with a file or a folder for each student"},
          config_option(),
          {"--jobs", "COUNT",
           "How many students to build and check at once; one for each core by default"},
          {"--n", "SIZES", "Exactly these sizes; 1..10 by default", true},
          {"--task", "TASK", "count, find or enumerate; by default the one that each program does"},
          {"--gradescope", "FILE",
           "Take DIR as one submission, and write Gradescope's results.json here"},
      })),
      grade};
}

}  // namespace qb
