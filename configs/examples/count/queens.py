"""Baekjoon 9663: reads N, and prints the number of solutions."""


def completions(columns: int, left: int, right: int) -> int:
    free = columns & ~(left | right)
    total = 0
    while free:
        queen = free & -free
        free ^= queen
        rest = columns ^ queen
        total += completions(rest, (left | queen) << 1, (right | queen) >> 1) if rest else 1
    return total


def count(n: int) -> int:
    """Searches half of the first row, since the other half is its mirror image."""
    if n == 1:
        return 1
    total = 0
    for column in range((n + 1) // 2):
        queen = 1 << column
        copies = 1 if 2 * column + 1 == n else 2
        total += copies * completions((1 << n) - 1 - queen, queen << 1, queen >> 1)
    return total


print(count(int(input())))
