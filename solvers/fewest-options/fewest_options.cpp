// The tasks of the search in search.hpp. A count shares the top of its tree among threads.

#include <qbench/open_board.hpp>
#include <qbench/parallel.hpp>

#include <algorithm>
#include <atomic>
#include <chrono>
#include <cstddef>
#include <cstdint>
#include <random>
#include <vector>

#include "puzzle.hpp"
#include "search.hpp"

namespace fewest_options {
namespace {

template <class Goal>
struct FewestOptions {
  FewestOptions(const qbench::OpenBoard& open_board, Goal& own_goal)
      : board(open_board), goal(own_goal) {}

  bool run() {
    return with_puzzle(board, [&](const auto& puzzle) {
      return puzzle.root && Search(puzzle, goal).run(*puzzle.root);
    });
  }

  const qbench::OpenBoard& board;
  Goal& goal;
};

template <class Puzzle>
std::vector<typename Puzzle::Node> top_of(const Puzzle& puzzle) {
  std::vector<typename Puzzle::Node> nodes;
  if (puzzle.root) nodes.push_back(*puzzle.root);
  return nodes;
}

template <class Search>
void go_one_level_down(Search& search, std::vector<typename Search::Node>& nodes) {
  std::vector<typename Search::Node> children;
  children.reserve(3 * nodes.size());
  for (const auto& node : nodes) search.expand(node, children);
  nodes = std::move(children);
}

std::uint64_t count(const qbench::Problem& problem) {
  // Enough for even shares, and for a smooth progress.
  const std::size_t jobs = std::size_t{256} * problem.threads();
  const qbench::OpenBoard board(problem, kMostOpenRows);
  if (!board.possible()) return 0;
  qbench::CountSolutions near_the_top;
  return with_puzzle(board, [&](const auto& puzzle) {
    Search search(puzzle, near_the_top);
    auto nodes = top_of(puzzle);
    while (!nodes.empty() && nodes.size() < jobs) go_one_level_down(search, nodes);
    std::atomic<std::uint64_t> total = near_the_top.solutions;
    std::atomic<std::size_t> done = 0;
    qbench::share_jobs(nodes.size(), problem.threads(), [&](qbench::JobQueue& queue) {
      qbench::CountSolutions goal;
      Search own(puzzle, goal);
      while (const auto job = queue.next()) {
        own.run(nodes[*job]);
        problem.report_progress(static_cast<double>(++done) / static_cast<double>(nodes.size()));
      }
      total += goal.solutions;
    });
    return total.load();
  });
}

// Follows a random sample of each level of the tree, and scales its time up to the whole level.
double estimate(const qbench::Problem& problem, double /*enough*/) {
  constexpr std::size_t kSample = 600;
  const qbench::OpenBoard board(problem, kMostOpenRows);
  qbench::CountSolutions goal;
  return with_puzzle(board, [&](const auto& puzzle) {
    using Clock = std::chrono::steady_clock;
    std::minstd_rand random;
    double weight = 1;
    double seconds = 0;
    Search search(puzzle, goal);
    auto nodes = top_of(puzzle);
    for (decltype(nodes) children(4 * kSample); !nodes.empty();) {
      children.clear();
      const Clock::time_point start = Clock::now();
      for (const auto& node : nodes) search.expand(node, children);
      seconds += weight * std::chrono::duration<double>(Clock::now() - start).count();
      nodes.clear();
      std::ranges::sample(children, std::back_inserter(nodes), kSample, random);
      weight *= std::max(1.0, static_cast<double>(children.size()) / kSample);
    }
    return seconds;
  });
}

qbench::Solver solver() {
  qbench::Solver all = qbench::completer<FewestOptions, kMostOpenRows>(
      "fewest-options",
      "Bitboards, branching on the line with the fewest free squares; up to 64 open rows");
  all.count = count;
  all.threaded = true;
  all.estimate = estimate;
  return all;
}

}  // namespace
}  // namespace fewest_options

QBENCH_PLUGIN(fewest_options::solver())
