// Counts the solutions by comparing each new queen with every earlier one.
#include <stdio.h>
#include <stdlib.h>

static int n;
static int columns[32];

static int is_safe(int row, int column) {
  for (int above = 0; above < row; ++above) {
    if (columns[above] == column || abs(columns[above] - column) == row - above) return 0;
  }
  return 1;
}

static long count(int row) {
  if (row == n) return 1;
  long total = 0;
  for (int column = 0; column < n; ++column) {
    if (!is_safe(row, column)) continue;
    columns[row] = column;
    total += count(row + 1);
  }
  return total;
}

int main(void) {
  if (scanf("%d", &n) != 1) return 1;
  printf("%ld\n", count(0));
}
