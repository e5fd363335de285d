// The one way in which a run starts a solver, a compiler or a tool.
#pragma once

#include "model/run.hpp"
#include "process/side_by_side.hpp"
#include "process/trace.hpp"
#include "util/error.hpp"

namespace qb {

// Seconds in which a plugin must load and describe itself.
constexpr double kLoadingTimeout = 5;

// One sample of a solver on one board.
struct Job {
  enum class Kind { kSample, kCountNodes, kCountInstructions };

  Solver solver = {};
  Problem problem = {};
  Settings settings = {};
  Kind kind = Kind::kSample;
  std::uint64_t min_calls = 1;  // in one process; a program gets a new one for each call
  CommandLine wrapper = {};     // goes before the solver's process, such as Valgrind
  bool watches_input = false;   // offers N on standard input and in input.txt, and sees who reads
  std::optional<std::string> input = {};  // on standard input, in place of what the convention has
  std::vector<std::uint32_t> cores = {};  // that a program may use; none: all
};

// Of a program's last call.
struct ProgramOutput {
  std::optional<int> exit_code = {};
  std::string printed = {};  // the start of its output
  std::string errors = {};   // the end of its standard error
  bool read_standard_input = false;
  bool opened_input_file = false;
  bool wrote_output_file = false;
};

struct Measurement {
  Sample sample = {};
  std::string note = {};
  ProgramOutput output = {};
};

struct JobResult {
  std::optional<Failure> failure = {};
  Measurement measured = {};
  double seconds = 0;                // that the job took, without any pause
  std::vector<Answer> answers = {};  // also those given before a failure
  std::unique_ptr<Mapping> answer_storage = {};
};

struct PluginListing {
  std::optional<Failure> failure;
  std::vector<Solver> solvers;
};

struct BuildLog {
  std::optional<Failure> failure;
  std::string text;  // the start of what the last step printed
};

// The keeper could not do its part, such as setting up a sandbox.
struct KeeperFault : MachineFault {
  explicit KeeperFault(const std::string& why)
      : MachineFault("a worker failed: {}", why), cause(why) {}

  std::string cause;
};

// Each function may throw Interrupted and MachineFault.
class Executor {
 public:
  virtual ~Executor() = default;

  virtual JobResult run(const Job& job) = 0;
  // Makes one call of a program. The result is empty if the system forbids tracing.
  virtual FilesUsed trace(const Job& job) = 0;
  // An empty `library` stands for the built-in solvers.
  virtual PluginListing list(const std::string& library, const std::optional<Sandbox>& sandbox) = 0;
  virtual BuildLog build(const Solver& solver, double timeout) = 0;
  // Each piece may use this executor.
  virtual void side_by_side(const Pieces& pieces, std::size_t at_once) = 0;

  // A clock for budgets. It runs only during work, so that a pause costs nothing.
  virtual double working_seconds() const = 0;
};

// Runs a program that is no solver, such as git, once.
inline JobResult run_tool(Executor& executor, const CommandLine& line,
                          const std::optional<Sandbox>& sandbox) {
  return executor.run({.solver = {.code = Program{line}, .sandbox = sandbox},
                       .settings = {.timeout = 60, .min_time = 0}});
}

}  // namespace qb
