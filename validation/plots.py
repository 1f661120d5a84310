from pathlib import Path

from matplotlib.figure import Figure

from .comparison import Comparison

OURS = "#c2410c"
THEIRS = "#475569"


def plot(comparison: Comparison, path: Path) -> None:
    """The values above, and their deviations below."""
    figure = Figure(figsize=(6.4, 4.6), layout="constrained")
    above, below = figure.subplots(2, sharex=True, height_ratios=(5, 2))
    at = [point.at for point in comparison.points]
    values, errors = zip(*(point.measured for point in comparison.points), strict=True)
    deviations = [point.deviation for point in comparison.points]

    above.plot(*zip(*comparison.curve, strict=True), color=THEIRS, linewidth=1, label=comparison.source)
    above.errorbar(at, values, errors, fmt="o", color=OURS, markersize=3.5, capsize=2.5, linewidth=1, label="Carom")
    above.set_ylabel(comparison.quantity)
    above.ticklabel_format(useOffset=False)
    figure.legend(loc="outside upper center", ncols=2, frameon=False)

    for errors_wide in (1, 3):
        below.axhspan(-errors_wide, errors_wide, color=THEIRS, alpha=0.12, linewidth=0)
    below.plot(at, deviations, "o", color=OURS, markersize=3.5)
    reach = max(3.5, *(1.1 * abs(deviation) for deviation in deviations))
    below.set(xlabel=comparison.across, ylabel="Deviation /\nstandard error", ylim=(-reach, reach), yticks=(-3, 0, 3))
    figure.savefig(path, dpi=110)
