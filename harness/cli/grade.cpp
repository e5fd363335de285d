#include "bench/submissions.hpp"
#include "cli/request.hpp"
#include "report/grades.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// An entry of the config's `sources` that names one of the student's files has the last word.
ConventionChoice convention_for(const std::vector<std::string>& files,
                                const ConventionChoice& shared,
                                const std::vector<SolverSpec>& sources) {
  for (const SolverSpec& source : sources) {
    std::error_code absent;
    const fs::path named = fs::weakly_canonical(source.target, absent);
    const auto is_named = [&](const std::string& file) {
      return is_within(fs::weakly_canonical(file, absent), named);
    };
    if (source.kind != SolverSpec::Kind::kFile || std::ranges::none_of(files, is_named)) continue;
    ConventionChoice own = source.convention;
    if (own.only_n == 0) own.only_n = shared.only_n;
    if (own.encoding.empty()) own.encoding = shared.encoding;
    return own;
  }
  return shared;
}

// Puts every student on the roster, and those who have a program among the entrants.
void enrol(const Arguments& arguments, Config& config) {
  const fs::path root = arguments.required(
      "DIR", "`qbench grade DIR` with a file or a folder for each student in DIR");
  const ConventionChoice convention = read_convention_options(arguments);
  open_for_reading(root);
  const std::vector<Submission> submissions =
      arguments.has("--gradescope") || !fs::is_directory(root)
          ? std::vector{one_submission(root, config.languages, convention.encoding)}
          : submissions_in(root, arguments.text("--out").value_or(config.reports_folder),
                           config.languages, convention.encoding);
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
                                 .convention = convention_for(files, convention, config.solvers),
                                 .own_files = files,
                                 .is_submission = true});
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

int grade(const Arguments& arguments) {
  const BenchmarkConfig benchmark{.place = "--n",
                                  .task = arguments.parsed("--task", parse_task),
                                  .settings = {.repetitions = 1, .min_time = 0}};
  std::vector<std::uint64_t> sizes = read_sizes(arguments, benchmark.task.value_or(Task::kCount));
  if (sizes.empty()) add_sizes("1..10", Task::kCount, sizes);
  Request request{.config = {.name = "grade", .benchmarks = {benchmark}},
                  .arrange = [&](const Lineup& whole) { return by_task(whole, sizes); },
                  .purpose = Purpose::kGrade};
  if (const auto file = arguments.text("--config")) {
    const Config config = read_config(*file, true);
    request.config.solvers = config.solvers;
    request.config.languages = config.languages;
  }
  request.config.confinement = Confinement::kFull;
  request.config.is_autograder = arguments.has("--gradescope");
  request.config.private_paths = {request.config.reports_folder};
  for (const char* name : {"DIR", "--config", "--out", "--gradescope"})
    std::ranges::copy(arguments.all(name), std::back_inserter(request.config.private_paths));
  read_request_options(arguments, request);
  enrol(arguments, request.config);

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
          {"DIR", "", "A folder with a file or a folder for each student"},
          {"--config", "FILE", "A config whose `sources` say how to read some students' programs"},
          {"--n", "SIZES", "Exactly these sizes; 1..10 by default", true},
          {"--task", "TASK", "count, find or enumerate; by default the one that each program does"},
          {"--gradescope", "FILE",
           "Take DIR as one submission, and write Gradescope's results.json here"},
      })),
      grade};
}

}  // namespace qb
