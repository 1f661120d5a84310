"""Reruns the comparisons, and rewrites the plots and tables of docs/validation.md."""

import argparse
import re
import sys
from pathlib import Path

from . import driven, experiments
from .plots import plot

DOCS = Path(__file__).resolve().parents[1] / "docs"
MOST_ERRORS = 3
# Honest error bars cover 68%: from 15 to 25 of 30 runs, 97 times in 100.
HONEST_COVERAGE = range(15, 26)


def rewrite(page: str, name: str, text: str) -> str:
    return re.sub(f"(?s)(?<=<!-- {name} -->\n).*?(?=<!-- end -->)", lambda _: text.strip() + "\n", page, count=1)


def main() -> int:
    parser = argparse.ArgumentParser(prog="python -m validation", description=__doc__)
    parser.add_argument("--effort", type=float, default=1, help="multiplies the length of every run (default 1)")
    effort = parser.parse_args().effort
    if not 0.01 <= effort <= 1e6:
        parser.error("--effort must be from 0.01 to 1e6")

    comparisons = [*experiments.fluid(effort), *experiments.melting(effort), *experiments.mixture(effort)]
    coverage = experiments.coverage(effort)
    comparisons += [experiment(effort) for experiment in driven.EXPERIMENTS]

    path = DOCS / "validation.md"
    page = path.read_text(encoding="utf-8")
    for comparison in (*comparisons, coverage):
        plot(comparison, DOCS / f"images/validation-{comparison.name}.png")
        text = comparison.remark if comparison is coverage else f"{comparison.table()}\n\n{comparison.remark}"
        page = rewrite(page, comparison.name, text)
        print(f"\n{comparison.name}\n{text.strip()}")

    sizes = [abs(point.deviation) for comparison in comparisons for point in comparison.points]
    agreeing = sum(size <= MOST_ERRORS for size in sizes)
    verdict = (
        f"At an effort of {effort:g}, {agreeing} of {len(sizes)} points lie within {MOST_ERRORS} standard errors, "
        f"and {sum(size <= 1 for size in sizes)} within one. The largest deviation is {max(sizes):.1f}."
    )
    path.write_text(rewrite(page, "verdict", verdict), encoding="utf-8")
    print(f"\n{verdict}\nThe plots are in {path}")
    covered = sum(abs(point.deviation) <= 1 for point in coverage.points)
    return 0 if agreeing == len(sizes) and covered in HONEST_COVERAGE else 1


if __name__ == "__main__":
    sys.exit(main())
