// Registers C++ functions as solvers:
//
//   std::uint64_t count(const qbench::Problem& problem) { ... }
//   QBENCH_PLUGIN({.name = "mine", .description = "My method", .count = count})
//
// A solver is called many times in one process, so it must not keep state between calls.
#pragma once

#include <qbench/plugin.h>
#include <qbench/problem.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <exception>
#include <initializer_list>
#include <limits>
#include <new>
#include <string>
#include <vector>

namespace qbench {

struct Parameter {
  const char* name = nullptr;
  std::uint32_t type = QBENCH_INTEGER;
  const char* default_value = nullptr;
  const char* description = nullptr;
  const char* choices = nullptr;
};

// As qbench_units, with a cost for each unit.
struct Units {
  std::string scheme;
  std::uint32_t divisor = 1;
  std::vector<std::uint64_t> costs;
};

// The fields mean what they do in qbench_solver. Give them in this order, and skip any.
struct Solver {
  const char* name = nullptr;
  const char* description = nullptr;
  std::uint64_t (*count)(const Problem&) = nullptr;
  bool (*find)(const Problem&, Columns) = nullptr;  // false: there is no solution
  std::uint64_t (*count_nodes)(const Problem&) = nullptr;
  std::uint32_t min_n = 0;
  std::uint32_t max_n = 0;
  bool threaded = false;
  bool randomised = false;
  std::vector<Parameter> parameters = {};
  Units (*list_units)(const Problem&) = nullptr;
  std::uint64_t (*count_unit)(const Problem&) = nullptr;
  bool takes_queens = false;
  bool takes_blocks = false;
  bool takes_diagonals = false;
  void (*enumerate)(const Problem&) = nullptr;  // calls visit() for each solution
  bool (*find_nodes)(const Problem&, Columns) = nullptr;
  double (*estimate)(const Problem&, double enough) = nullptr;
};

// Hidden, so that plugins built against different releases never share these symbols.
#pragma GCC visibility push(hidden)
namespace detail {

// Runs `body` for the solver that `problem` addresses, and turns its exceptions into outcomes.
template <class Body>
qbench_outcome guarded(const qbench_problem* problem, qbench_answer* answer, Body body) {
  const auto fail = [answer](qbench_outcome outcome, const char* message) {
    copy_text(message, answer->message);
    return outcome;
  };
  try {
    return body(*static_cast<const Solver*>(problem->solver_context), Problem(*problem, *answer));
  } catch (const GaveUp& error) {
    return fail(QBENCH_GAVE_UP, error.what());
  } catch (const Unsupported& error) {
    return fail(QBENCH_UNSUPPORTED, error.what());
  } catch (const TooLarge& error) {
    return fail(QBENCH_TOO_LARGE, error.what());
  } catch (const std::bad_alloc&) {
    return fail(QBENCH_OUT_OF_MEMORY, "an allocation failed");
  } catch (const std::exception& error) {
    return fail(QBENCH_ERROR, error.what());
  } catch (...) {
    return fail(QBENCH_ERROR, "threw something that is not a std::exception");
  }
}

template <auto Function>
qbench_outcome call_count(const qbench_problem* problem, qbench_answer* answer) {
  return guarded(problem, answer, [answer](const Solver& solver, const Problem& asked) {
    answer->count = (solver.*Function)(asked);
    return QBENCH_ANSWERED;
  });
}

template <auto Function>
qbench_outcome call_find(const qbench_problem* problem, qbench_answer* answer) {
  return guarded(problem, answer, [answer](const Solver& solver, const Problem& asked) {
    return (solver.*Function)(asked, {answer->columns, asked.n()}) ? QBENCH_ANSWERED
                                                                   : QBENCH_NO_SOLUTION;
  });
}

inline qbench_outcome call_enumerate(const qbench_problem* problem, qbench_answer* answer) {
  return guarded(problem, answer, [](const Solver& solver, const Problem& asked) {
    solver.enumerate(asked);
    return QBENCH_ANSWERED;
  });
}

inline qbench_outcome call_list_units(const qbench_problem* problem, qbench_units* units,
                                      qbench_answer* answer) {
  return guarded(problem, answer, [units](const Solver& solver, const Problem& asked) {
    const Units listed = solver.list_units(asked);
    if (units->costs != nullptr)
      std::copy_n(listed.costs.begin(), std::min<std::uint64_t>(units->count, listed.costs.size()),
                  units->costs);
    units->divisor = listed.divisor;
    units->count = listed.costs.size();
    copy_text(listed.scheme, units->scheme);
    return QBENCH_ANSWERED;
  });
}

// A problem that it cannot estimate is one that it should not be given.
inline double call_estimate(const qbench_problem* problem, double enough) {
  qbench_answer unused{};
  double seconds = std::numeric_limits<double>::infinity();
  guarded(problem, &unused, [&](const Solver& solver, const Problem& asked) {
    seconds = solver.estimate(asked, enough);
    return QBENCH_ANSWERED;
  });
  return seconds;
}

inline qbench_solver describe(const Solver& solver) {
  static_assert(sizeof(Parameter) == sizeof(qbench_parameter) &&
                offsetof(Parameter, choices) == offsetof(qbench_parameter, choices));
  qbench_solver described{};
  described.size = sizeof(described);
  if (solver.threaded) described.flags |= QBENCH_THREADED;
  if (solver.randomised) described.flags |= QBENCH_RANDOMISED;
  if (solver.takes_queens) described.flags |= QBENCH_TAKES_QUEENS;
  if (solver.takes_blocks) described.flags |= QBENCH_TAKES_BLOCKS;
  if (solver.takes_diagonals) described.flags |= QBENCH_TAKES_DIAGONALS;
  described.name = solver.name;
  described.description = solver.description;
  if (solver.count != nullptr) described.count = call_count<&Solver::count>;
  if (solver.find != nullptr) described.find = call_find<&Solver::find>;
  if (solver.count_nodes != nullptr) described.count_nodes = call_count<&Solver::count_nodes>;
  described.min_n = solver.min_n;
  described.max_n = solver.max_n;
  described.parameters = reinterpret_cast<const qbench_parameter*>(solver.parameters.data());
  described.parameter_count = solver.parameters.size();
  described.context = &solver;
  if (solver.list_units != nullptr) described.list_units = call_list_units;
  if (solver.count_unit != nullptr) described.count_unit = call_count<&Solver::count_unit>;
  if (solver.enumerate != nullptr) described.enumerate = call_enumerate;
  if (solver.find_nodes != nullptr) described.find_nodes = call_find<&Solver::find_nodes>;
  if (solver.estimate != nullptr) described.estimate = call_estimate;
  return described;
}

// Owns the C structs that describe the solvers, which must outlive it.
template <std::size_t kCount>
class Plugin {
 public:
  explicit Plugin(const Solver (&solvers)[kCount]) {
    for (std::size_t index = 0; index < kCount; ++index)
      pointers_[index] = &(described_[index] = describe(solvers[index]));
  }
  Plugin(const Plugin&) = delete;
  Plugin& operator=(const Plugin&) = delete;

  const qbench_plugin* get() const { return &plugin_; }

 private:
  qbench_solver described_[kCount];
  const qbench_solver* pointers_[kCount];
  qbench_plugin plugin_{sizeof(qbench_plugin), QBENCH_API_VERSION, pointers_, kCount};
};

}  // namespace detail
#pragma GCC visibility pop
}  // namespace qbench

// Defines the plugin's entry point from one or more qbench::Solver values. Use it once in a plugin.
#define QBENCH_PLUGIN(...)                                             \
  extern "C" const qbench_plugin* QBENCH_ENTRY() {                     \
    static const qbench::Solver qbench_listed[]{__VA_ARGS__};          \
    static const qbench::detail::Plugin qbench_solvers(qbench_listed); \
    return qbench_solvers.get();                                       \
  }
