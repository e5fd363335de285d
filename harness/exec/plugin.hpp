// The harness's side of the C plugin interface. Everything here runs solver code.
#pragma once

#include <qbench/plugin.h>

#include <cmath>
#include <functional>

#include "exec/counter_log.hpp"
#include "model/solver.hpp"
#include "model/status.hpp"

namespace qb {

struct PluginSolver {
  Solver declared;
  qbench_solver entry{};  // with zeros for the fields that are newer than the plugin
};

// The solvers of a shared library, or the built-in ones if `library` is empty.
std::vector<PluginSolver> load_solvers(const std::string& library);

PluginSolver load_solver(const Plugin& plugin);

// A problem in the C interface's form, ready to be put to a solver many times.
class Call {
 public:
  struct Result {
    qbench_outcome outcome = QBENCH_ERROR;
    std::uint64_t count = 0;
  };

  // `problem` must outlive the call.
  Call(const PluginSolver& solver, const Problem& problem);
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;

  void count_nodes_too() {
    function_ = task_ == Task::kFind ? solver_.entry.find_nodes : solver_.entry.count_nodes;
  }
  void count_only_unit(std::uint64_t unit) {
    function_ = solver_.entry.count_unit;
    problem_.unit = unit;
  }

  Result list_units(qbench_units& units) {
    return {solver_.entry.list_units(&problem_, &units, &answer_)};
  }

  // Infinite for a solver that makes no estimate.
  double estimate(double enough) const {
    return solver_.entry.estimate != nullptr ? solver_.entry.estimate(&problem_, enough) : HUGE_VAL;
  }

  // `listener` may be called from several threads at once.
  void on_progress(std::function<void(double)> listener);
  // For the task `enumerate`, whose result then counts the boards.
  void on_board(std::function<void(std::span<const std::uint32_t>)> listener);

  // Null ends that.
  void report_counters_to(CounterLog* counters);

  // This is what is timed. `columns` is null for a count.
  Result operator()(std::uint32_t* columns) {
    answer_.count = boards_ = 0;
    answer_.columns = columns;
    const qbench_outcome outcome = function_(&problem_, &answer_);
    return {outcome, task_ == Task::kEnumerate ? boards_ : answer_.count};
  }

  static bool is_answer(const Result& result) {
    return result.outcome == QBENCH_ANSWERED || result.outcome == QBENCH_NO_SOLUTION;
  }
  Answer answer_from(const Result& result, std::span<const std::uint32_t> columns) const;
  // Only for the latest result.
  Failure failure_from(const Result& result) const;

  std::string note() const;
  std::uint64_t nodes() const { return answer_.nodes; }

 private:
  PluginSolver solver_;
  Task task_;
  qbench_function function_;
  std::vector<qbench_value> values_;
  std::function<void(double)> progress_;
  std::function<void(std::span<const std::uint32_t>)> visit_;
  std::uint64_t boards_ = 0;
  qbench_constraints constraints_{};
  qbench_problem problem_{};
  qbench_answer answer_{};
};

}  // namespace qb
