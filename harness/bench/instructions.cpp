#include "bench/instructions.hpp"

#include <cmath>
#include <sstream>

#include "exec/solver_files.hpp"
#include "util/error.hpp"
#include "util/format.hpp"
#include "util/regex.hpp"
#include "util/strings.hpp"
#include "util/text.hpp"

namespace qb {
namespace {

// Counts that differ by less than this share repeat, as when only a process number differs.
constexpr double kTolerance = 2e-4;

// The columns are those of --branch-sim: instructions, and then conditional and indirect branches,
// each followed by its misses.
void add_totals(const fs::path& file, InstructionCount& count) {
  static const Regex totals(R"((?m)^totals: (.*))");
  const Mapping profile(open_for_reading(file).get());
  std::istringstream numbers(std::string(totals.find_in(profile.bytes()).value_or("")));
  std::array<std::uint64_t, 5> columns{};
  for (std::uint64_t& column : columns) numbers >> column;
  // The program can write here too, and must not make the sum wrap around.
  count.instructions =
      std::max(count.instructions.value_or(0), count.instructions.value_or(0) + columns[0]);
  count.branch_misses += columns[2] + columns[4];
}

CountedTrial count_once(Job job, ReferenceOracle& oracle) {
  const ScratchFolder folder;
  if (job.solver.sandbox) {
    job.solver.sandbox->writable = {fs::canonical(folder.path())};
    fs::permissions(folder.path(), fs::perms::all);
  }
  const std::string path = replace_all(folder.path(), "%", "%%");
  // Python's hashes, and so its instructions, would otherwise differ from run to run.
  job.wrapper = {"env",
                 "PYTHONHASHSEED=0",
                 "valgrind",
                 "--command-line-only=yes",
                 "--tool=callgrind",
                 "--branch-sim=yes",
                 "--vgdb=no",
                 "--log-file=" + path + "/log.%p",
                 "--callgrind-out-file=" + path + "/profile.%p"};
  if (job.solver.program) {
    // A forked child would inherit the counts so far, and an exec would lose them.
    job.wrapper.insert(job.wrapper.end(),
                       {"--trace-children=yes", "--dump-before=fork", "--dump-before=vfork",
                        "--dump-before=posix_spawn*", "--dump-before=execve"});
  } else {
    job.wrapper.insert(job.wrapper.end(), {"--zero-before=qbench_start_counting",
                                           "--dump-before=qbench_stop_counting"});
  }
  const Outcome outcome = run_trial(job, oracle).outcome;
  if (outcome.status == Status::kWrong) return {{}, outcome};
  // The solver has just run without Valgrind, which lacks some instructions and is slow.
  if (!is_timed(outcome.status))
    return {{.problem = "it does not run under Valgrind (" + key_line(outcome.message) + ")"}};
  InstructionCount count;
  int processes = 0;
  for (const auto& entry : fs::directory_iterator(folder.path())) {
    const fs::path& file = entry.path();
    if (entry.is_symlink() || !entry.is_regular_file()) continue;
    if (file.stem() == "log") ++processes;
    const bool is_the_call = file.extension() == ".1" && file.stem().has_extension();
    if (file.filename().native().starts_with("profile") && (job.solver.program || is_the_call))
      add_totals(file, count);
  }
  if (!job.solver.program && processes > 1)
    return {{.problem = "it is a plugin that starts other processes"}};
  return {count.instructions > 0 ? count : InstructionCount{.problem = "Callgrind wrote no count"}};
}

}  // namespace

void require_valgrind(const Settings& settings) {
  if (settings.metric == Metric::kInstructions && !find_program("valgrind", "").has_parent_path())
    throw MachineFault(
        "counting instructions needs valgrind, which is not on PATH; install the package valgrind");
}

CountedTrial count_instructions(Job job, double seconds, ReferenceOracle& oracle) {
  job.kind = Job::Kind::kCountInstructions;
  job.settings.min_time = 0;
  job.settings.timeout = 120 + 1000 * seconds;
  job.settings.memory = 2 * job.settings.memory + (1 << 30);
  CountedTrial first = count_once(job, oracle);
  if (!first.count.instructions) return first;
  CountedTrial second = count_once(job, oracle);
  if (!second.count.instructions) return second;
  const double change = std::abs(static_cast<double>(*second.count.instructions) /
                                     static_cast<double>(*first.count.instructions) -
                                 1);
  if (change <= kTolerance) return first;
  return {{.problem = fmt::format("its count does not repeat, but differs by {}%",
                                  three_digits(change * 100))}};
}

}  // namespace qb
