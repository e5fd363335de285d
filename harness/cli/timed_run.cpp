#include "cli/timed_run.hpp"

#include <csignal>

#include "bench/preparation.hpp"
#include "bench/profiles.hpp"
#include "cli/publish.hpp"
#include "config/planner.hpp"
#include "report/editable_files.hpp"
#include "source/commits.hpp"
#include "util/format.hpp"
#include "util/log.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

void print_cases(const Plan& plan) {
  Table table{{{"benchmark"}, {"task"}, {"solver"}, {"board"}, {"threads"}, {"seed"}, {"params"}}};
  for (const Case& each : plan.cases) {
    const Problem& problem = each.problem;
    table.rows.push_back({{plan.benchmarks[each.benchmark].name},
                          {name_of(problem.task)},
                          {each.label},
                          {describe_board(each)},
                          {std::to_string(problem.threads)},
                          {each.draws_seeds ? "each round's" : std::to_string(problem.seed)},
                          {describe(problem.parameters)}});
  }
  Document document;
  document.add(std::move(table));
  print_document(document);
  for (const std::string& warning : plan.warnings) log_warning(warning);
  log_info(plural(plan.cases.size(), "case") + "; nothing was run");
}

}  // namespace

fs::path choose_folder(const Destination& destination, const fs::path& runs,
                       const std::vector<fs::path>& outputs) {
  if (!destination.out) return folder_among(runs, destination.existing);
  if (destination.existing != ExistingRun::kReplace && !outputs.empty() &&
      !holds_a_run(*destination.out))
    throw UserError(
        "{} belongs to no run, and the reports would replace it; choose another --out, or add "
        "--force",
        outputs.front().string());
  return *destination.out;
}

void refuse_other_run(const RunFolder& folder) {
  throw UserError(
      "{} holds a run of another name, {}; resume it with its own config, or choose another --out",
      folder.path.string(), quote(folder.earlier()->header.plan.name));
}

std::optional<Interrupted> keeping_progress(const Plan& plan, RunFolder& folder,
                                            const std::function<void()>& work) {
  log_info(
      fmt::format("running {} into {}", plural(plan.cases.size(), "case"), folder.path.string()));
  // No file may be left that the journal will contradict, even if this run is killed.
  if (fs::exists(folder.path / EditableFiles::kManifest)) EditableFiles(folder.path).clear();
  if (folder.earlier() == nullptr) {
    std::error_code gone;
    for (const fs::path& file : reports_in(folder.path)) fs::remove(file, gone);
  }
  std::optional<Interrupted> interruption;
  try {
    work();
  } catch (const Interrupted& caught) {
    log_warning("interrupted; everything finished so far is saved, and --resume continues it");
    if (folder.journal.size() == 0) throw;
    interruption = caught;
  } catch (const MachineFault& fault) {
    throw MachineFault("{}. Then --resume continues the run", fault.what());
  }
  folder.journal.sync();
  return interruption;
}

TimedRun::TimedRun(const Arguments& arguments, Config config, Selection selection)
    : arguments_(arguments),
      config_(std::move(config)),
      destination_(arguments),
      formats_(read_formats(arguments, config_.formats)) {
  const bool is_dry = arguments.has("--dry-run");
  read_run_options(arguments, config_);
  read_build_options(arguments, config_);
  config_.profiles |= arguments.has("--profile");
  selection.baseline = arguments.parsed("--baseline", composed);
  selection.benchmarks = names_in(arguments.all("--benchmark"), composed);
  if (destination_.out == kStandardOutput) require_one_format(formats_);
  if (!is_dry) fit_to_machine(config_);
  defer_interrupts();
  const std::vector<SolverChoice> entrants =
      solvers_.emplace(executor_, config_, is_dry).declare_all();
  lineups = line_up(config_, entrants, solvers_->registry(), selection);
  if (is_dry) return;

  const fs::path runs = config_.reports_folder / file_name_for(config_.name);
  folder_.emplace(destination_.out == kStandardOutput
                      ? scratch_.emplace().path()
                      : choose_folder(destination_, runs,
                                      reports_in(destination_.out.value_or(runs), formats_)),
                  destination_.existing);
  if (folder_->earlier() != nullptr && folder_->earlier()->header.plan.name != config_.name)
    refuse_other_run(*folder_);
  std::signal(SIGPIPE, SIG_IGN);  // a closed log must not cost the run
  prepare_solvers();
}

void TimedRun::prepare_solvers() {
  const std::vector<Entrant> entrants = entrants_of(lineups);
  for (const Entrant& each : entrants) {
    Solver& solver = solvers_->registry().at(each.name);
    solver.info.commit = commit_of(executor_, solver);
  }
  prepare(*solvers_, entrants);
  for (const Entrant& each : entrants) {
    if (const Solver& solver = solvers_->registry().at(each.name); solver.is_program_file())
      log_info(introduction(solver));
  }
}

int TimedRun::finish() {
  RunHeader header = header_for(make_plan(config_, lineups), config_, *solvers_);
  if (!folder_) {
    print_cases(header.plan);
    return kSuccess;
  }
  header.plan.formats = formats_;
  header.retry = destination_.retry;
  const auto work = [&] {
    const Run run = execute(header, {}, *solvers_, *folder_);
    if (config_.profiles) profile_solvers(run, *solvers_, *folder_);
  };
  if (scratch_) {
    work();
    const Run run = folder_->read();
    // A reader that has gone ends this process, which must leave nothing behind.
    solvers_.reset();
    scratch_.reset();
    return publish(run, kStandardOutput, false);
  }
  const auto interruption = keeping_progress(header.plan, *folder_, work);
  const int exit_code = publish(folder_->read(), folder_->path, arguments_.has("--details"));
  return interruption ? interruption->exit_code() : exit_code;
}

}  // namespace qb
