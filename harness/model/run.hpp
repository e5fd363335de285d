// What a run has done: the content of its journal.
#pragma once

#include <algorithm>

#include "model/mistake.hpp"
#include "model/plan.hpp"

namespace qb {

constexpr std::string_view kJournalName = "journal.jsonl";

constexpr std::string_view kJournalSignature = R"({"type":"header")";

// Raise it only for a change that an older reader would misread; new keys need no new version.
constexpr int kJournalFormat = 1;

// The figures that a solver reports about one call, by their names.
using Counters = std::map<std::string, double>;

// One timing, all of whose answers were checked. The times are for one call.
struct Sample {
  std::uint64_t round = 0;  // samples of one round were taken back to back, and form pairs
  double wall_ns = 0;
  double cpu_ns = 0;
  std::uint64_t calls = 0;
  std::uint64_t peak_memory = 0;
  double first_call_ns = 0;   // of a plugin, in its fresh process
  double calibration_ns = 0;  // of a fixed load beside it, which shows the machine's speed
  double other_load = 0;      // the share of the machine that other programs used
  double first_call_cpu_ns = 0;
  bool shared_the_machine = false;         // with other solvers of this run
  std::optional<std::uint64_t> seed = {};  // of a randomised solver
  std::uint64_t call_memory = 0;  // what a call needs beyond an idle worker; 0 if too little to see
  std::optional<std::uint64_t> nodes = {};
  Counters counters = {};
};

// A drawn seed with which the solver hit a limit or gave up. It counts as longer than any time.
struct FailedSeed {
  std::uint64_t round = 0;
  std::uint64_t seed = 0;
  Failure failure = {};
  double seconds = 0;  // that it took
};

constexpr std::uint32_t kMaxKeptBoard = 32;

// Of one call, under Callgrind.
struct InstructionCount {
  std::optional<std::uint64_t> instructions = {};
  std::uint64_t branch_misses = 0;  // simulated
  std::string problem = {};         // why there is no count
};

// What Callgrind counted in one line or function.
struct Cost {
  std::string place;      // file:line, or the function's name
  std::string text = {};  // of the line, or which system library has the function
  std::uint64_t instructions = 0;
  std::uint64_t branch_misses = 0;  // simulated
};

// Of one call.
struct Profile {
  std::string problem = {};  // why there is none
  std::string file = {};     // Callgrind's own, from the run's folder
  Cost total = {};
  std::vector<Cost> lines = {};  // the hottest first
  std::vector<Cost> functions = {};
};

struct Outcome {
  Status status = Status::kOk;
  AnswerValue answer = {};
  AnswerValue expected = {};
  std::string message = {};
  std::string hint = {};  // what probably went wrong
  std::string note = {};
  std::optional<std::uint64_t> nodes = {};
  std::uint64_t peak_memory = 0;
  std::vector<std::uint32_t> board = {};      // the columns of a small board, from 0
  std::vector<std::uint32_t> attackers = {};  // the rows of two queens that attack each other
  std::string printed = {};                   // the start of the output of a program that failed
  std::optional<InstructionCount> counted = {};
  std::vector<std::uint32_t> blocked = {};  // the forbidden squares of `board`, as row * N + column
  std::string remedy = {};                  // for whoever runs qbench, in terms of its flags
  std::optional<Profile> profile = {};
  std::optional<Mistake> mistake = {};     // that the hint names
  std::optional<std::uint64_t> seed = {};  // the drawn one that reproduces the failure

  void suspect(Mistake likely) { suspect(likely, describe(likely)); }
  void suspect(Mistake likely, std::string words) {
    mistake = likely;
    hint = std::move(words);
  }
};

inline std::string explanation(const Outcome& outcome) {
  return outcome.hint.empty() ? outcome.message : outcome.message + "; " + outcome.hint;
}

struct CaseRecord {
  std::vector<Sample> samples;
  std::optional<Outcome> outcome;  // none: the case did not finish
  std::vector<FailedSeed> failed_seeds = {};
};

struct Machine {
  std::string cpu = {};
  std::uint32_t cores = 0;
  std::uint64_t memory = 0;
  std::string system = {};
};

struct Build {
  std::string version = {};
  std::string compiler = {};
  std::string flags = {};
  bool optimised = true;
};

struct RunHeader {
  std::string started = {};  // ISO 8601, UTC
  std::string config = {};   // its text
  Machine machine = {};
  Build build = {};
  Plan plan;
  std::vector<Status> retry = {};  // earlier cases that ended so are run again
  // The flags that the command wants --resume to use again.
  std::map<std::string, std::vector<std::string>> flags = {};
};

struct Run {
  RunHeader header;
  std::vector<CaseRecord> records;  // one for each case of the plan
};

inline std::size_t finished_cases(const Run& run) {
  return static_cast<std::size_t>(std::ranges::count_if(
      run.records, [](const CaseRecord& each) { return each.outcome.has_value(); }));
}

}  // namespace qb
