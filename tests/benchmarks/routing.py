"""Prints the confusion table of `route` on files of model-labelled requests, and each miss.

python tests/benchmarks/routing.py tests/benchmarks/requests-held-out.tsv
"""

import sys
from collections import Counter
from pathlib import Path

from openharness.governance.routing.route import route
from openharness.governance.routing.rules import load_rules


def judged(path):
    """Each request's label, the level that it gets, its text and the first reason."""
    rules = load_rules(str(Path(__file__).parent), "")
    for line in Path(path).read_text(encoding="utf-8").splitlines():
        label, text = line.split("\t")
        result = route(text, rules, {})
        yield int(label[1]), result.level, text, result.reasons[0]


if __name__ == "__main__":
    rows = [row for path in sys.argv[1:] for row in judged(path)]
    counts = Counter(row[:2] for row in rows)
    print("| Label | L0 | L1 | L2 | L3 | L4 |\n| --- | --- | --- | --- | --- | --- |")
    for label in range(5):
        print(f"| L{label} |", " | ".join(str(counts[label, level]) for level in range(5)), "|")
    print(f"{sum(counts[level, level] for level in range(5))} of {len(rows)} as labelled")
    for label, level, text, reason in rows:
        if label != level:
            print(f"L{label} as L{level}: {text}  [{reason}]")
