// The real planner, runner and analysis, with solvers whose times a test chooses.
#pragma once

#include "bench/journal.hpp"
#include "bench/runner.hpp"
#include "config/planner.hpp"
#include "queens/references.hpp"

namespace qb {

// A counter that is always right, unless it crashes or passes its time limit.
struct FakeSolver {
  static constexpr double kCrashes = -1;

  std::string name;
  std::function<double(const Problem&)> seconds;
  bool is_program = false;
  bool is_randomised = false;
};

class FakeExecutor : public Executor {
 public:
  explicit FakeExecutor(std::vector<FakeSolver> solvers) : solvers_(std::move(solvers)) {}

  // `benchmark` is the keys of one benchmark, in YAML.
  qb::Run run_benchmark(const std::string& benchmark, Procedure procedure = {},
                        std::uint64_t seed = 1) {
    static const ScratchFolder empty;
    Registry registry;
    for (const FakeSolver& each : solvers_) {
      Solver solver{each.name,
                    {.counts = true, .randomised = each.is_randomised},
                    Plugin{each.name, "absent"}};
      if (each.is_program) solver.code = Program{.placeholders = {{"build", empty.path()}}};
      registry.add(solver);
    }
    SolverFiles files(*this);
    for (const Solver& solver : registry.all()) files.observe(solver);
    const Config config = parse_config("benchmarks: [{" + benchmark + "}]", "fake.yaml");
    const RunHeader header{.plan = make_plan(config, line_up(config, {}, registry))};
    std::string journal = record_of(header);
    procedure.seed_of_the_order = seed;
    run_cases(History(header).run, procedure,
              {*this, registry, files, [&](const std::string& record) { journal += record; }});
    const Descriptor file = memory_file(journal);
    return read_whole_run(fmt::format("/proc/self/fd/{}", file.get()));
  }

  JobResult run(const Job& job) override {
    const double seconds =
        std::ranges::find(solvers_, job.solver.name, &FakeSolver::name)->seconds(job.problem);
    if (seconds == FakeSolver::kCrashes) return {Failure{Status::kCrashed, "it crashed"}};
    clock_ += std::min(seconds, job.settings.timeout);
    if (seconds > job.settings.timeout) return {Failure{Status::kTimeout, "no answer"}};
    return {.measured = {{.wall_ns = seconds * 1e9,
                          .cpu_ns = seconds * 1e9,
                          .calls = 1,
                          .calibration_ns = 1}},
            .answers = {{AnswerKind::kCount, reference_for(job.problem.n)->total}}};
  }

  double working_seconds() const override { return clock_; }

  FilesUsed trace(const Job& /*job*/) override { return {}; }
  PluginListing list(const std::string& /*library*/,
                     const std::optional<Sandbox>& /*sandbox*/) override {
    return {};
  }
  BuildLog build(const Solver& /*solver*/, double /*timeout*/) override { return {}; }
  void side_by_side(const Pieces& pieces, std::size_t /*at_once*/) override {
    for (std::size_t piece = 0; piece < pieces.count; ++piece)
      pieces.done(piece, pieces.work(piece));
  }

 private:
  std::vector<FakeSolver> solvers_;
  double clock_ = 0;
};

}  // namespace qb
