// Baekjoon 9663 as it is usually submitted: reads N, and prints the number of solutions.
#include <cstdint>
#include <iostream>

namespace {

std::uint64_t solutions = 0;

void place(unsigned columns, unsigned left, unsigned right) {
  if (columns == 0) ++solutions;
  for (unsigned free = columns & ~(left | right); free != 0; free &= free - 1) {
    const unsigned queen = free & -free;
    place(columns ^ queen, (left | queen) << 1, (right | queen) >> 1);
  }
}

}  // namespace

int main() {
  int n = 0;
  std::cin >> n;
  place((1U << n) - 1, 0, 0);
  std::cout << solutions << '\n';
}
