#!/usr/bin/env python3
"""Writes small random instances of each kind. The same seed always gives the same files."""

import argparse
import random
from pathlib import Path

Pair = tuple[int, int]


def shuffled(pairs: list[Pair], source: random.Random) -> list[Pair]:
    # Of Python's generator, only random() is promised to stay the same in every version.
    return sorted(pairs, key=lambda _: source.random())


def squares(n: int, source: random.Random) -> list[Pair]:
    return shuffled([(row, column) for row in range(n) for column in range(n)], source)


def listed(pairs: list[Pair]) -> str:
    return str([list(pair) for pair in pairs])


def completion(n: int, source: random.Random) -> str:
    queens: list[Pair] = []
    for row, column in squares(n, source):
        if all(row != r and column != c and abs(row - r) != abs(column - c) for r, c in queens):
            queens.append((row, column))
    return f"letting n = {n}\nletting init = {listed(sorted(queens[:n // 2]))}\n"


def blocked(n: int, source: random.Random) -> str:
    blocks = [(row + 1, column + 1) for row, column in squares(n, source)[:n * n * 3 // 5]]
    return f"letting n = {n}\nletting blocks = {listed(sorted(blocks))}\n"


def diagonals(n: int, source: random.Random) -> str:
    chosen = shuffled([(number, kind) for number in range(2 * n - 1) for kind in (0, 1)], source)[:n * 3 // 4]
    return f"n = {n}\nnumdiags = {len(chosen)}\ndiags = {listed(chosen)}\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--sizes", type=int, nargs="+", default=[12, 14, 16])
    arguments = parser.parse_args()
    source = random.Random(arguments.seed)
    arguments.folder.mkdir(parents=True, exist_ok=True)
    for n in arguments.sizes:
        for make in (completion, blocked, diagonals):
            (arguments.folder / f"{make.__name__}-{n}.param").write_text(make(n, source))


if __name__ == "__main__":
    main()
