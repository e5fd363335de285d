// What a run is going to do.
#pragma once

#include <span>

#include "model/problem.hpp"
#include "model/settings.hpp"
#include "model/solver.hpp"

namespace qb {

constexpr std::size_t kMaxCases = 100'000;

// Throws a UserError if `place` has brought the run to more cases than that.
void check_case_limit(std::size_t cases, const std::string& place);

struct Benchmark {
  std::string name;
  Task task = Task::kCount;
  std::string baseline;  // a label; empty if each solver is timed apart from the others
  Settings settings;
  // An assignment's keys, which the engine only carries.
  std::optional<double> points = {};
  bool is_hidden = false;
};

// Why a time is shown, but kept out of ranks, charts and speed-ups.
enum class Exclusion { kUnverified, kFixedSize, kLookedUp, kRemembered, kStored };

struct Case {
  std::size_t benchmark = 0;
  std::string label = {};
  std::string solver = {};
  Problem problem;
  std::optional<std::size_t> baseline = {};  // the case to compare with, maybe itself
  bool is_command = false;
  std::string fingerprint = {};  // of all that its result depends on
  std::string instance = {};     // its file, from the config's folder; empty for a plain N
  std::optional<std::uint64_t> diagonals = {};
  std::string constraints_checksum = {};
  ExpectedAnswer published = {};  // by the benchmark's answers file
  std::string sweep = {};         // what its label starts with, if it is one variant of several
  bool is_pinned = false;         // to as many cores as it has threads
  bool is_randomised = false;
  bool draws_seeds = false;      // a new one in each round, in place of the problem's
  bool is_only_checked = false;  // and so has no samples and no baseline
  std::optional<Exclusion> exclusion =
      {};  // that cases outside an excerpt have shown; not in a journal
};

// What the reports say about a solver, apart from its results.
struct SolverRecord : SolverInfo {
  std::string name = {};
  std::optional<Convention> convention = {};
  std::uint32_t max_n = kMaxN;
  Allowance allowance = {};
};

// The cases are in running order, and those that share a benchmark and a board are neighbours.
struct Plan {
  std::string name = {};
  std::vector<std::string> formats = {};  // of its reports, by name
  std::vector<Benchmark> benchmarks = {};
  std::vector<Case> cases = {};
  std::vector<std::string> warnings = {};  // about the config, for the reports
  std::vector<SolverRecord> solvers = {};
  std::map<std::string, std::string> files = {};  // checksums of those that the solvers depend on
  std::optional<Confinement> confinement = {};    // of its sources and executables
  // What a command keeps in the journal for itself, as JSON text by its key in the plan.
  std::map<std::string, std::string> attachments = {};
};

// Neighbouring cases that share a benchmark and a board, by their indices.
struct Group {
  std::size_t first = 0;
  std::size_t end = 0;

  std::size_t size() const { return end - first; }
};

std::vector<Group> groups_of(const Plan& plan);

// Gives each case of one board the case of `label` with the same threads and seed, or the nearest,
// as its baseline. The cases start at `first`, and one of them must have that label.
void link_to_baseline(std::span<Case> cases, std::size_t first, const std::string& label);

// Whether two cases of one board differ in their seeds alone.
inline bool differ_only_in_seed(const Case& one, const Case& other) {
  return one.label == other.label && one.problem.threads == other.problem.threads;
}

// What makes a case of one run the same case as in another.
std::string identity_of(const Plan& plan, const Case& each);

// "N = 8", or "boards/a.param, 19 diagonals"
std::string describe_board(const Case& each);

// "counting: bitmask, N = 8, 2 threads"
std::string describe(const Benchmark& benchmark, const Case& each);
std::string describe(const Plan& plan, const Case& each);

}  // namespace qb
