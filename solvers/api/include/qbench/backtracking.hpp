// Lets one backtracking search count solutions, count nodes, find a board and list all boards.
//
// The search is a class template over a goal. It calls goal.placed(row, column) for each queen and
// goal.solved() for each full board, and stops when solved() returns true. The goal is a template
// argument so that a count pays nothing for what only a find or a node count needs.
#pragma once

#include <qbench/solver.hpp>

#include <cstdint>
#include <vector>

namespace qbench {

struct CountSolutions {
  std::uint64_t solutions = 0;

  void placed(std::uint32_t /*row*/, std::uint32_t /*column*/) {}
  bool solved() {
    ++solutions;
    return false;
  }
};

struct CountNodes : CountSolutions {
  std::uint64_t nodes = 0;

  void placed(std::uint32_t /*row*/, std::uint32_t /*column*/) { ++nodes; }
};

struct FindFirst {
  Columns columns;

  void placed(std::uint32_t row, std::uint32_t column) { columns[row] = column; }
  bool solved() { return true; }
};

struct FindFirstAndNodes : FindFirst {
  std::uint64_t nodes = 0;
  void placed(std::uint32_t row, std::uint32_t column) {
    FindFirst::placed(row, column);
    ++nodes;
  }
};

struct VisitAll : FindFirst {
  const Problem& problem;
  bool solved() {
    problem.visit(columns);
    return false;
  }
};

namespace detail {

// `Run()(problem, goal)` searches the board, and returns whether the goal stopped it.
template <class Run>
Solver with_tasks(Solver solver) {
  solver.count = [](const Problem& problem) {
    CountSolutions goal;
    Run()(problem, goal);
    return goal.solutions;
  };
  solver.find = [](const Problem& problem, Columns columns) {
    FindFirst goal{columns};
    return Run()(problem, goal);
  };
  solver.count_nodes = [](const Problem& problem) {
    CountNodes goal;
    Run()(problem, goal);
    problem.report_nodes(goal.nodes);
    return goal.solutions;
  };
  solver.enumerate = [](const Problem& problem) {
    std::vector<std::uint32_t> columns(problem.n());
    VisitAll goal{{columns}, problem};
    Run()(problem, goal);
  };
  solver.find_nodes = [](const Problem& problem, Columns columns) {
    FindFirstAndNodes goal{{columns}};
    const bool is_found = Run()(problem, goal);
    problem.report_nodes(goal.nodes);
    return is_found;
  };
  return solver;
}

}  // namespace detail

// `Search<Goal>(n, goal).run()` must search the board and return whether the goal stopped it.
// `max_n` also bounds the depth of a recursive search, and so protects the stack.
template <template <class> class Search>
Solver backtracker(const char* name, const char* description, std::uint32_t max_n) {
  const auto search = []<class Goal>(const Problem& problem, Goal& goal) {
    return Search<Goal>(problem.n(), goal).run();
  };
  return detail::with_tasks<decltype(search)>(
      {.name = name, .description = description, .max_n = max_n});
}

}  // namespace qbench
