"""Runs the benchmarks named on the command line, or all of them, and prints Markdown tables."""

import os
import sys
from importlib import import_module

from benchmarks.report import Row

SUITES = ("startup", "widgets", "painting", "cells", "build", "check", "solver")


def line(row: Row) -> str:
    def amount(value: float) -> str:
        return f"{value:,.0f} {row.unit}" if value >= 100 else f"{value:.3g} {row.unit}"

    if not row.baseline:
        return f"| {row.measure} | {amount(row.ours)} | | |"
    baseline = f"{amount(row.baseline)} ({row.baseline_name})"
    return f"| {row.measure} | {amount(row.ours)} | {baseline} | {row.ours / row.baseline:.2f} |"


def main() -> None:
    names = sys.argv[1:] or SUITES
    if unknown := set(names) - set(SUITES):
        sys.exit(f"There is no benchmark {', '.join(unknown)}. Choose from {', '.join(SUITES)}.")
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores")
    for name in names:
        print(f"\n## {name}\n\n| Measure | Ours | Baseline | Ours / baseline |\n|---|--:|--:|--:|")
        for row in import_module(f"benchmarks.{name}").run():
            print(line(row), flush=True)


main()
