#include "bench/submissions.hpp"
#include "cli/request.hpp"
#include "report/grades.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// Puts every student on the roster, and those who have a program among the entrants.
void enrol(const Arguments& arguments, Config& config) {
  const fs::path root = arguments.required(
      "DIR", "`qbench grade DIR` with a file or a folder for each student in DIR");
  const ConventionChoice convention = read_convention_options(arguments);
  open_for_reading(root);
  const std::vector<Submission> submissions =
      arguments.has("--gradescope") || !fs::is_directory(root)
          ? std::vector{one_submission(root, config.languages)}
          : submissions_in(root, arguments.text("--out").value_or(config.reports_folder),
                           config.languages);
  if (submissions.empty())
    throw UserError(
        "{} holds no submissions; name a folder with a file or a folder for each student",
        root.string());
  for (const auto& [name, file, files, problem] : submissions) {
    const std::string shown =
        name_text((file == root ? root.filename() : file.lexically_proximate(root)).string());
    config.roster.push_back(
        {name, shown, problem.empty() ? language_of(file, config.languages)->name : "", problem});
    if (problem.empty())
      config.entrants.push_back({.kind = SolverSpec::Kind::kFile,
                                 .target = file,
                                 .place = shown,
                                 .name = name,
                                 .convention = convention,
                                 .own_files = files});
  }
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

int grade(const Arguments& arguments) {
  const BenchmarkConfig benchmark{.place = "--n",
                                  .task = arguments.parsed("--task", parse_task),
                                  .settings = {.repetitions = 1, .min_time = 0}};
  std::vector<std::uint64_t> sizes = read_sizes(arguments, benchmark.task.value_or(Task::kCount));
  if (sizes.empty()) add_sizes("1..10", Task::kCount, sizes);
  Request request{.config = {.name = "grade", .benchmarks = {benchmark}},
                  .arrange = [&](const Lineup& whole) { return by_task(whole, sizes); },
                  .purpose = Purpose::kGrade};
  read_request_options(arguments, request);
  enrol(arguments, request.config);

  const Execution done = carry_out(request);
  // Gradescope would record a zero for what is the machine's fault.
  if (const auto file = arguments.text("--gradescope");
      file && done.missing_compilers.empty() && !done.interruption)
    replace_file(*file, gradescope_results(Findings(done.run)));
  publish(done.run, done.folder, false);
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
          {"DIR", "", "A folder with a file or a folder for each student"},
          {"--n", "SIZES", "Exactly these sizes; 1..10 by default", true},
          {"--task", "TASK", "count, find or enumerate; by default the one that each program does"},
          {"--gradescope", "FILE",
           "Take DIR as one submission, and write Gradescope's results.json here"},
      })),
      grade};
}

}  // namespace qb
