"""Measured values beside published ones."""

import math
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike

from carom import Estimate


@dataclass(frozen=True)
class Point:
    at: float
    measured: Estimate
    expected: Estimate

    @property
    def deviation(self) -> float:
        """In standard errors, of both values together."""
        return (self.measured.value - self.expected.value) / math.hypot(self.measured.error, self.expected.error)


@dataclass(frozen=True)
class Comparison:
    name: str  # Of its plot, and of its table in docs/validation.md.
    across: str
    quantity: str
    source: str
    points: list[Point]
    remark: str = ""
    curve: list[tuple[float, float]] = field(default_factory=list)

    def table(self) -> str:
        rows = [f"| {self.across} | {self.quantity} | {self.source} | Deviation |", "|---|---|---|---|"]
        rows += [
            f"| {point.at:g} | {_written(point.measured)} | {_written(point.expected)} | {point.deviation:+.1f} |"
            for point in self.points
        ]
        return "\n".join(rows)


def mean_of(samples: ArrayLike) -> Estimate:
    """The samples must be independent."""
    values = np.asarray(samples, dtype=float)
    return Estimate(float(values.mean()), float(values.std(ddof=1)) / math.sqrt(values.size))


def _written(estimate: Estimate) -> str:
    """As in 2.15144(31)."""
    if estimate.error == 0:
        return f"{estimate.value:.6g}"
    decimals = max(1 - math.floor(math.log10(estimate.error)), 0)
    return f"{estimate.value:.{decimals}f}({round(estimate.error * 10**decimals)})"
