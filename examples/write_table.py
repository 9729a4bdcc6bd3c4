"""Writes a strategy as a decision table, which midnight-sim plays at full speed.

    python3 examples/write_table.py > fives.csv
    midnight-sim compare chase fives.csv
"""

import csv
import sys
from itertools import combinations_with_replacement

DICE = 6


def choose(kept: str, roll: str) -> str:
    """Keeps missing qualifiers and, once qualified, every five and six."""
    keep = [face for face in "14" if face in roll and face not in kept]
    if {"1", "4"} <= {*kept, *keep}:
        keep += [face for face in roll if face in "56"]
    return "".join(sorted(keep)) or max(roll)


def sets(size: int) -> list[str]:
    return ["".join(dice) for dice in combinations_with_replacement("123456", size)]


def main() -> None:
    table = csv.writer(sys.stdout, lineterminator="\n")
    table.writerow(["kept", "roll", "target", "after", "keep"])
    for size in range(DICE):
        for kept in sets(size):
            for roll in sets(DICE - size):
                # An empty target and after stand for any situation.
                table.writerow([kept, roll, "", "", choose(kept, roll)])


if __name__ == "__main__":
    main()
