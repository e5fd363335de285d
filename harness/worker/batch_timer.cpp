#include "worker/batch_timer.hpp"

#include <benchmark/benchmark.h>

#include <vector>

namespace qb {
namespace {

class TimeCatcher : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    time = {runs.front().real_accumulated_time, runs.front().cpu_accumulated_time};
  }

  BatchTime time;
};

}  // namespace

BatchTime time_batch(Call& call, std::span<Call::Result> results, std::span<std::uint32_t> boards,
                     Pulse& pulse) {
  const std::size_t stride = boards.size() / results.size();
  const auto body = [&](benchmark::State& state) {
    Call::Result* result = results.data();
    std::uint32_t* board = boards.data();
    for ([[maybe_unused]] auto iteration : state) {
      pulse.beat();
      *result = call(board);
      if (!Call::is_answer(*result++)) {
        state.SkipWithError("no answer");
        break;
      }
      board += stride;
    }
  };
  // One repetition of a fixed length: the library's own search for a length would make calls that
  // nobody checks, and its repetitions cannot be interleaved with another process's.
  benchmark::RegisterBenchmark("batch", body)
      ->Iterations(static_cast<benchmark::IterationCount>(results.size()))
      ->UseRealTime()
      ->MeasureProcessCPUTime();
  TimeCatcher catcher;
  benchmark::RunSpecifiedBenchmarks(&catcher, ".");
  benchmark::ClearRegisteredBenchmarks();
  return catcher.time;
}

}  // namespace qb
