// What the commands that keep a run in a folder do around the engine.
#pragma once

#include "bench/execution.hpp"
#include "cli/run_options.hpp"
#include "exec/process_executor.hpp"
#include "process/process.hpp"

namespace qb {

// Takes --out, or else a folder in `runs`. Throws a UserError if one of `outputs` is there, and
// belongs to no run.
fs::path choose_folder(const Destination& destination, const fs::path& runs,
                       const std::vector<fs::path>& outputs);

[[noreturn]] void refuse_other_run(const RunFolder& folder);

// Does the work that fills the journal. Returns the interruption that ended it early, if one did.
std::optional<Interrupted> keeping_progress(const Plan& plan, RunFolder& folder,
                                            const std::function<void()>& work);

// `run` and `race`.
class TimedRun {
 public:
  // Declares the solvers and, unless this is a dry run, prepares them.
  TimedRun(const Arguments& arguments, Config config, Selection selection = {});

  // Plans, executes and publishes the lineups, or lists their cases. Returns the exit code.
  int finish();

  std::vector<Lineup> lineups;

 private:
  void prepare_solvers();

  const Arguments& arguments_;
  Config config_;
  Destination destination_;
  std::vector<std::string> formats_;
  ProcessExecutor executor_;
  std::optional<Solvers> solvers_;
  std::optional<ScratchFolder> scratch_;  // holds a run whose report is only printed
  std::optional<RunFolder> folder_;
};

}  // namespace qb
