// Knuth's Algorithm X on doubly linked lists ("Dancing Links", 2000).
//
// A square is an option that covers four items. Its row and column are primary: each must be
// covered exactly once. Its diagonals are secondary: at most once. The search always branches on
// the primary item with the fewest options left.

#include <qbench/open_board.hpp>

#include <array>
#include <cstdint>
#include <map>
#include <vector>

namespace {

using Index = std::uint32_t;

class Matrix {
 public:
  explicit Matrix(const qbench::OpenBoard& board) {
    const auto lines = static_cast<Index>(board.rows().size());
    std::vector<std::array<Index, 4>> options;
    std::map<std::size_t, Index> diagonals;
    const auto diagonal = [&](std::size_t key) {
      return diagonals.try_emplace(key, 1 + 2 * lines + diagonals.size()).first->second;
    };
    // Ties go to the earlier item, so the most constraining lines, in the middle, come first.
    const auto from_middle = [lines](Index line) {
      return 2 * line < lines ? lines - 1 - 2 * line : 2 * line - lines;
    };
    for (Index i = 0; i < lines; ++i) {
      for (Index j = 0; j < lines; ++j) {
        const qbench_square square{board.rows()[i], board.columns()[j]};
        if (!board.is_free(square.row, square.column)) continue;
        squares_.push_back(square);
        options.push_back(
            {1 + 2 * from_middle(i), 2 + 2 * from_middle(j), diagonal(square.row + square.column),
             diagonal(board.diagonals() + board.difference(square.row, square.column))});
      }
    }
    add_items(1 + 2 * lines, static_cast<Index>(diagonals.size()));
    for (const auto& option : options) {
      for (const Index item : option) add_node(item);
    }
  }

  template <class Goal>
  bool search(Goal& goal) {
    Index item = items_[kRoot].next;
    if (item == kRoot) return goal.solved();
    for (Index other = item; other != kRoot; other = items_[other].next) {
      if (items_[other].options < items_[item].options) item = other;
    }
    cover(item);
    for (Index node = nodes_[item].down; node != item; node = nodes_[node].down) {
      const qbench_square square = squares_[(node - items_.size()) / 4];
      goal.placed(square.row, square.column);
      for (const Index other : {1U, 2U, 3U}) cover(nodes_[node ^ other].item);
      if (search(goal)) return true;
      for (const Index other : {3U, 2U, 1U}) uncover(nodes_[node ^ other].item);
    }
    uncover(item);
    return false;
  }

 private:
  static constexpr Index kRoot = 0;

  struct Item {
    Index previous, next, options;
  };

  // Each item's list has a head with the item's own index. After the heads, each option has four
  // nodes from a multiple of four, so flipping the low bits of one gives the others.
  struct Node {
    Index up, down, item;
  };

  void add_items(Index primary, Index secondary) {
    for (Index item = 0; item < primary + secondary || item % 4 != 0; ++item) {
      items_.push_back(item < primary
                           ? Item{(item + primary - 1) % primary, (item + 1) % primary, 0}
                           : Item{item, item, 0});
      nodes_.push_back({item, item, item});
    }
  }

  void add_node(Index item) {
    nodes_.push_back({nodes_[item].up, item, item});
    relink(static_cast<Index>(nodes_.size() - 1));
  }

  void unlink(Index index) {
    const Node node = nodes_[index];
    nodes_[node.up].down = node.down;
    nodes_[node.down].up = node.up;
    --items_[node.item].options;
  }

  // An unlinked node still knows its neighbours, which is all that undoing needs.
  void relink(Index index) {
    const Node node = nodes_[index];
    nodes_[node.up].down = nodes_[node.down].up = index;
    ++items_[node.item].options;
  }

  void cover(Index item) {
    items_[items_[item].previous].next = items_[item].next;
    items_[items_[item].next].previous = items_[item].previous;
    for (Index node = nodes_[item].down; node != item; node = nodes_[node].down) {
      for (const Index other : {1U, 2U, 3U}) unlink(node ^ other);
    }
  }

  void uncover(Index item) {
    for (Index node = nodes_[item].up; node != item; node = nodes_[node].up) {
      for (const Index other : {3U, 2U, 1U}) relink(node ^ other);
    }
    items_[items_[item].previous].next = items_[items_[item].next].previous = item;
  }

  std::vector<qbench_square> squares_;
  std::vector<Item> items_;
  std::vector<Node> nodes_;
};

template <class Goal>
struct DancingLinks {
  DancingLinks(const qbench::OpenBoard& board, Goal& own_goal) : matrix(board), goal(own_goal) {}
  bool run() { return matrix.search(goal); }

  Matrix matrix;
  Goal& goal;
};

}  // namespace

QBENCH_PLUGIN(qbench::completer<DancingLinks, 1024>(
    "dancing-links",
    "Knuth's Algorithm X, with the diagonals as secondary items; up to 1,024 open rows"))
