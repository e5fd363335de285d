// Baekjoon 3344: reads N, and prints the column of each row's queen.
#include <algorithm>
#include <iostream>
#include <vector>

int main() {
  int n = 0;
  std::cin >> n;
  std::vector<int> evens;
  std::vector<int> odds;
  for (int column = 1; column <= n; ++column) (column % 2 == 0 ? evens : odds).push_back(column);
  if (n == 2 || n == 3) {
    std::cout << "-1\n";
    return 0;
  }
  if (n % 6 == 2) {
    std::swap(odds[0], odds[1]);
    std::rotate(odds.begin() + 2, odds.begin() + 3, odds.end());
  } else if (n % 6 == 3) {
    std::rotate(evens.begin(), evens.begin() + 1, evens.end());
    std::rotate(odds.begin(), odds.begin() + 2, odds.end());
  }
  for (const int column : evens) std::cout << column << '\n';
  for (const int column : odds) std::cout << column << '\n';
}
