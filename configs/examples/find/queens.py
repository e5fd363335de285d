"""Baekjoon 3344: reads N, and prints the column of each row's queen."""


def columns(n: int) -> list[int]:
    if n in (2, 3):
        return [-1]
    evens, odds = list(range(2, n + 1, 2)), list(range(1, n + 1, 2))
    if n % 6 == 2:
        return evens + [3, 1] + odds[3:] + [5]
    if n % 6 == 3:
        return evens[1:] + [2] + odds[2:] + [1, 3]
    return evens + odds


print("\n".join(map(str, columns(int(input())))))
