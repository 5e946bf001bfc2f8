"""Grade the stored answers of the blind trial again, and print the tables of docs/scores.md.

Usage: python table.py RRBENCH DATA
"""

import json
import math
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

Query = dict[str, Any]
Graded = dict[str, dict[str, float]]

METHODS = ["none", "tagged", "search", "tracker", "full", "oracle", "tagged-4000", "search-4000", "tracker-4000"]
FAMILIES = {"Finding": "find", "Restore": "restore", "Routine": "routine", "Resume": "resume"}
FRAMES_A_DAY = 30 * 60 * 25
Z = 1.96


def grade(program: str, queries: Path, method: str) -> dict[str, float]:
    answers = Path(__file__).parent / "answers" / f"{method}.jsonl"
    lines = subprocess.check_output([program, "score", "--queries", queries, "--answers", answers]).splitlines()
    return {row["id"]: row["scores"]["correct"] for row in map(json.loads, lines)}


def wilson(scores: list[float]) -> str:
    """Takes queries to be independent, since two houses are too few to cluster by."""
    n, mean = len(scores), sum(scores) / len(scores)
    middle = (mean + Z**2 / (2 * n)) / (1 + Z**2 / n)
    reach = Z * math.sqrt(mean * (1 - mean) / n + Z**2 / (4 * n**2)) / (1 + Z**2 / n)
    return f"{mean:.2f} [{abs(middle - reach):.2f}, {middle + reach:.2f}]"


def mean_of(scores: list[float]) -> str:
    return f"{sum(scores) / len(scores):.2f}"


def show(graded: Graded, parts: dict[str, list[Query]], cell: Callable[[list[float]], str]) -> None:
    print("| method |", " | ".join(f"{name} ({len(part)})" for name, part in parts.items()), "|")
    print("|---" * (len(parts) + 1) + "|")
    for method, correct in graded.items():
        print(f"| `{method}` |", " | ".join(cell([correct[q["id"]] for q in part]) for part in parts.values()), "|")
    print()


def main(program: str, data: str) -> None:
    path = Path(data) / "queries.jsonl"
    graded = {method: grade(program, path, method) for method in METHODS}
    asked = [q for q in map(json.loads, path.read_text().splitlines()) if q["id"] in graded["none"]]
    by_family = {title: [q for q in asked if q["family"] == name] for title, name in FAMILIES.items()}
    show(graded, {"all": asked} | by_family, wilson)

    contexts = sorted({q["context"] for q in asked})
    parts = {context: [q for q in asked if q["context"] == context] for context in contexts}
    for first, last in [(1, 4), (5, 6), (7, 7)]:
        title = f"day {last}" if first == last else f"days {first} to {last}"
        parts[title] = [q for q in asked if first <= q["frame"] // FRAMES_A_DAY + 1 <= last]
    parts["named"] = [q for q in asked if "joined" not in q.get("tags", [])]
    parts["chained"] = [q for q in asked if "chained" in q.get("tags", [])]
    show(graded, parts, mean_of)


if __name__ == "__main__":
    main(*sys.argv[1:])
