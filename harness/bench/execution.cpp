#include "bench/execution.hpp"

#include <set>

#include "bench/fingerprints.hpp"
#include "bench/runner.hpp"
#include "exec/machine.hpp"
#include "trial/callgrind.hpp"
#include "util/format.hpp"
#include "util/log.hpp"

namespace qb {
namespace {

void run_side_by_side(const Run& run, const Procedure& procedure, Solvers& solvers,
                      AppendFile& journal) {
  const std::vector<Case>& cases = run.header.plan.cases;
  std::set<std::string> unfinished;
  for (std::size_t index = 0; index < cases.size(); ++index) {
    if (!run.records[index].outcome) unfinished.insert(cases[index].solver);
  }
  const std::vector<std::string> names(unfinished.begin(), unfinished.end());
  const auto work = [&](std::size_t index) {
    std::string records;
    const Bench bench{solvers.executor(), solvers.registry(), solvers.files(),
                      [&](const std::string& record) { records += record; }};
    // Samples that share a round's number would be taken for a pair.
    run_quick_cases(run, names[index], index * cases.size(), procedure, bench);
    return records;
  };
  const auto done = [&](std::size_t, const std::string& records) { journal.append(records); };
  solvers.executor().side_by_side({"checking", names.size(), work, done}, procedure.side_by_side);
}

// Counts how often each file has set the run back, so that one which never rests ends it.
class Setbacks {
 public:
  void note(const TouchedFile& file, bool made_progress, std::vector<std::string>& warnings) {
    constexpr int kMaxSetbacks = 10;
    // A file that is only touched costs one sample.
    if (made_progress && !file.has_changed) return;
    if (++counts_[file.name] > kMaxSetbacks)
      throw MachineFault(
          "{} keeps changing, and has set the run back {} times; stop what writes to it, or give "
          "the solver a copy",
          file.name, kMaxSetbacks);
    if (!file.has_changed) return;
    log_info(file.name + " has changed, so its cases start again");
    const std::string warning =
        file.name +
        " changed during the run, so the cases that it had finished were stale and ran again.";
    if (std::ranges::count(warnings, warning) == 0) warnings.push_back(warning);
  }

 private:
  std::map<std::string, int> counts_;
};

}  // namespace

void fit_to_machine(Config& config, std::uint64_t memory) {
  for (BenchmarkConfig& each : config.benchmarks) {
    Settings& settings = each.settings;
    if (settings.metric == Metric::kInstructions) require_valgrind("counting instructions");
    // In a small container, the kernel would otherwise end qbench before qbench ends the solver.
    if (!settings.memory) settings.memory = std::min(settings.memory_limit(), memory / 4 * 3);
  }
  if (config.profiles) require_valgrind("a profile");
}

RunHeader header_for(Plan plan, const Config& config, const Solvers& solvers) {
  plan.confinement = solvers.confinement();
  return {utc_now("%Y-%m-%dT%H:%M:%SZ"), config.text, this_machine(), this_build(),
          std::move(plan)};
}

Run execute(RunHeader header, const Procedure& procedure, Solvers& solvers, RunFolder& folder) {
  Plan& plan = header.plan;
  for (const Case& each : plan.cases)
    solvers.files().trace(solvers.registry().at(each.solver), each.problem,
                          plan.benchmarks[each.benchmark].settings);
  // No journal holds a board's constraints.
  const auto run_so_far = [&] {
    Run run = folder.read();
    for (std::size_t index = 0; index < plan.cases.size(); ++index)
      run.header.plan.cases[index].problem.constraints = plan.cases[index].problem.constraints;
    return run;
  };
  const Bench bench{solvers.executor(), solvers.registry(), solvers.files(),
                    [&](const std::string& record) { folder.journal.append(record); }};
  // After an edit the run resumes itself, so that no result of the old version stays.
  for (Setbacks setbacks;; header.retry.clear()) {
    add_fingerprints(plan, solvers.registry(), solvers.files());
    Run run = folder.begin(header);
    const std::uint64_t begun = folder.journal.size();
    if (procedure.side_by_side > 0) {
      run_side_by_side(run, procedure, solvers, folder.journal);
      run = run_so_far();
    }
    if (run_cases(std::move(run), procedure, bench)) return run_so_far();
    for (const TouchedFile& file : solvers.files().refresh())
      setbacks.note(file, folder.journal.size() > begun, plan.warnings);
  }
}

}  // namespace qb
