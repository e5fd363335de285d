// Counts the solutions with a flag for each column and each diagonal.
#include <stdio.h>

static int n;
static int taken[32], rising[64], falling[64];

static long count(int row) {
  if (row == n) return 1;
  long total = 0;
  for (int column = 0; column < n; ++column) {
    if (taken[column] || rising[row + column] || falling[n + row - column]) continue;
    taken[column] = rising[row + column] = falling[n + row - column] = 1;
    total += count(row + 1);
    taken[column] = rising[row + column] = falling[n + row - column] = 0;
  }
  return total;
}

int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  printf("%ld\n", count(0));
}
