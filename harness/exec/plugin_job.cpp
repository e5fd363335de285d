#include <benchmark/benchmark.h>

#include <cmath>
#include <new>

#include "exec/counter_log.hpp"
#include "exec/plugin.hpp"
#include "exec/plugin_listing.hpp"
#include "exec/sampling.hpp"
#include "process/resources.hpp"
#include "util/error.hpp"

// Callgrind counts from the first of these to the second. It finds them by name.
extern "C" [[gnu::noinline]] void qbench_start_counting() { asm volatile("nop" ::: "memory"); }
extern "C" [[gnu::noinline]] void qbench_stop_counting() { asm volatile("nop; nop" ::: "memory"); }

namespace qb {
namespace {

// Times calls with Google Benchmark, which no other file includes.
struct BatchTime {
  double wall_seconds = 0;
  double cpu_seconds = 0;  // of all threads
};

class TimeCatcher : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }
  void ReportRuns(const std::vector<Run>& runs) override {
    time = {runs.front().real_accumulated_time, runs.front().cpu_accumulated_time};
  }

  BatchTime time;
};

BatchTime run_registered_benchmark() {
  TimeCatcher catcher;
  benchmark::RunSpecifiedBenchmarks(&catcher, ".");
  benchmark::ClearRegisteredBenchmarks();
  return catcher.time;
}

// Makes one call for each of `results`, and stops after one that gives no answer. Every call has
// its own share of `boards`, so that all can be checked once the clock has stopped.
BatchTime time_batch(Call& call, std::span<Call::Result> results, std::span<std::uint32_t> boards,
                     Heartbeat& heartbeat) {
  const std::size_t stride = boards.size() / results.size();
  const auto body = [&](benchmark::State& state) {
    Call::Result* result = results.data();
    std::uint32_t* board = boards.data();
    for ([[maybe_unused]] auto iteration : state) {
      heartbeat.beat();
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
  return run_registered_benchmark();
}

BatchTime count_call(Call& call, Call::Result& result, std::span<std::uint32_t> board) {
  qbench_start_counting();
  result = call(board.data());
  qbench_stop_counting();
  return {};
}

// What a batch writes stays within the processor's cache, and adds little to the peak memory.
constexpr std::size_t kBatchBytes = 256 << 10;
// A first call this long counts like any other, since its cold start is negligible.
constexpr double kMaxWarmUp = 0.002;
constexpr double kMaxPreemption = 0.1;

// After each board, to catch the usual slip of a solver whose rows count from 1.
constexpr std::size_t kGuardRows = 1;

class Sampler {
 public:
  Sampler(const Order& order, Call& call, AnswerLog& log, Heartbeat& heartbeat)
      : asked_(std::get<CallPlugin>(order.action)),
        timeout_(order.timeout),
        rows_(order.problem.task == Task::kFind ? order.problem.n : 0),
        call_(call),
        log_(log),
        heartbeat_(heartbeat) {
    if (order.problem.task != Task::kEnumerate) return;
    listed_rows_ = order.problem.n;
    call.on_board([this](std::span<const std::uint32_t> columns) {
      for (const std::uint32_t column : columns)
        listed_ += static_cast<char>(std::min(column, 0xFFU));
    });
  }

  Reply sample(std::uint64_t idle_memory) {
    // All calls of a sample do the same work, so the later ones need not pay for their counters.
    CounterLog counters;
    call_.report_counters_to(&counters);
    run_batch(1);
    call_.report_counters_to(nullptr);
    const double first_call = total_.wall_seconds;
    const double first_call_cpu = total_.cpu_seconds;

    // Processor time decides whether this was a warm-up, since a short call may have been
    // preempted.
    const double work =
        first_call < kMaxPreemption ? std::min(first_call, first_call_cpu) : first_call;
    if (work < std::min(kMaxWarmUp, asked_.min_time)) {
      total_ = {};
      timed_calls_ = 0;
    }
    while (!failure_ && (calls_missing() > 0 || all_calls_ < asked_.min_calls))
      run_batch(next_batch());
    if (failure_) return {.failure = failure_};
    const double scale = 1e9 / static_cast<double>(timed_calls_);
    Reply reply;
    Sample& sample = reply.get<Measurement>().sample;
    sample = {.wall_ns = total_.wall_seconds * scale,
              .cpu_ns = total_.cpu_seconds * scale,
              .calls = timed_calls_,
              .first_call_ns = first_call * 1e9,
              .first_call_cpu_ns = first_call_cpu * 1e9,
              .call_memory = std::max(busy_memory_, idle_memory) - idle_memory,
              .counters = counters.checked()};
    if (call_.nodes() > 0 || asked_.kind == Job::Kind::kCountNodes) sample.nodes = call_.nodes();
    reply.get<Measurement>().note = call_.note();
    return reply;
  }

 private:
  // The quickest batch sets the number, so that a preempted one does not end the sample early.
  double calls_missing() const {
    return std::ceil(asked_.min_time / std::max(quickest_call_, 1e-9)) -
           static_cast<double>(timed_calls_);
  }

  std::size_t next_batch() const {
    const std::size_t room = kBatchBytes / (sizeof(Call::Result) + rows_ * sizeof(std::uint32_t) +
                                            listed_.size() / results_.size());
    return static_cast<std::size_t>(
        std::max(1.0, std::min(calls_missing(), static_cast<double>(room))));
  }

  void run_batch(std::size_t calls) {
    results_.assign(calls, {});
    listed_.clear();
    const std::size_t stride = rows_ == 0 ? 0 : rows_ + kGuardRows;
    boards_.assign(calls * stride, kUnsetColumn);

    heartbeat_.allow(timeout_);
    const BatchTime time = asked_.kind == Job::Kind::kCountInstructions
                               ? count_call(call_, results_.front(), boards_)
                               : time_batch(call_, results_, boards_, heartbeat_);
    heartbeat_.allow(kForever);
    // The boards that a solver lists would count as its own memory.
    if (all_calls_ == 0 && listed_rows_ == 0)
      busy_memory_ = own_peak_memory() - boards_.size() * sizeof(std::uint32_t);
    total_.wall_seconds += time.wall_seconds;
    total_.cpu_seconds += time.cpu_seconds;
    timed_calls_ += calls;
    quickest_call_ = std::min(quickest_call_, time.wall_seconds / static_cast<double>(calls));
    std::string_view listed = listed_;
    for (std::size_t index = 0; index < calls; ++index) {
      if (!Call::is_answer(results_[index])) {
        failure_ = call_.failure_from(results_[index]);
        return;
      }
      if (rows_ != 0 && boards_[index * stride + rows_] != kUnsetColumn) {
        failure_ =
            Failure{Status::kCrashed, "wrote past the last row; a plugin's rows count from 0"};
        return;
      }
      Answer answer =
          call_.answer_from(results_[index], std::span(boards_).subspan(index * stride, rows_));
      if (listed_rows_ != 0) {
        answer = {.kind = AnswerKind::kBoards,
                  .text = listed.substr(0, results_[index].count * listed_rows_)};
        listed.remove_prefix(answer.text.size());
      }
      answer.call = all_calls_++;
      log_.add(answer);
    }
    // The watcher looks only now and then, and may miss a call that just passes the limit.
    if (time.wall_seconds > timeout_ * static_cast<double>(calls)) {
      failure_ = failure_of(timed_out(timeout_));
    }
  }

  const CallPlugin& asked_;
  double timeout_;
  std::size_t rows_;
  Call& call_;
  AnswerLog& log_;
  Heartbeat& heartbeat_;
  std::vector<Call::Result> results_;
  std::vector<std::uint32_t> boards_;
  std::size_t listed_rows_ = 0;
  std::string listed_;  // the boards of all calls of a batch that enumerates
  BatchTime total_;
  double quickest_call_ = kForever;
  std::uint64_t timed_calls_ = 0;
  std::uint64_t all_calls_ = 0;
  std::uint64_t busy_memory_ = 0;  // in the first call, without the room for its answer
  std::optional<Failure> failure_;
};

}  // namespace

void prepare_for_plugin_job() {
  benchmark::RegisterBenchmark("warm-up", [](benchmark::State& state) {
    while (state.KeepRunning()) {
    }
  })->Iterations(1);
  run_registered_benchmark();
}

Reply run_plugin_job(const Order& order, AnswerLog& log, Heartbeat& heartbeat) try {
  heartbeat.allow(order.wrapper.empty() ? kLoadingTimeout : order.timeout);
  if (const auto* list = std::get_if<ListPlugin>(&order.action)) return list_solvers(list->library);
  const auto& asked = std::get<CallPlugin>(order.action);
  const std::uint64_t idle_memory = own_peak_memory();  // before any global tables of the plugin
  Call call(load_solver(asked.plugin), order.problem);
  heartbeat.allow(kForever);
  if (asked.kind == Job::Kind::kCountNodes) call.count_nodes_too();
  return calibrated([&] { return Sampler(order, call, log, heartbeat).sample(idle_memory); });
} catch (const UserError& error) {
  return {.failure = Failure{Status::kCrashed, error.what()}};
} catch (const std::bad_alloc&) {
  return {.failure = Failure{Status::kOutOfMemory, "an allocation failed"}};
}

}  // namespace qb
