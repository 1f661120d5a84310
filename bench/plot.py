"""Draws peers.svg and scaling.svg from the CSV files that the benchmarks leave in a folder: plot.py FOLDER."""

import csv
import sys
from collections import defaultdict
from pathlib import Path

import matplotlib.style
from matplotlib.figure import Figure
from matplotlib.ticker import EngFormatter, LogLocator

BACKGROUND = "#10141c"
COLORS = ("#45cb96", "#f2b84b", "#f08a5d", "#6aa9ff", "#c792ea")
TITLES = {
    "peers": "Frames per second on one core, at area fraction 0.1",
    "scaling": "Collisions per second, by the share of the area that discs cover",
}


def read_curves(path: Path) -> dict[str, list[tuple[float, float]]]:
    curves = defaultdict(list)
    with path.open(newline="") as file:
        for row in csv.DictReader(file):
            curves[row["curve"]].append((float(row["discs"]), float(row["rate"])))
    return curves


def draw(path: Path, title: str) -> None:
    """Curves named "0.4 covered, 1 thread" and "0.4 covered, all cores" share a colour, and the first is dashed."""
    figure = Figure(figsize=(7.6, 3.8), layout="constrained")
    axes = figure.subplots()
    colors: dict[str, str] = {}
    for name, points in read_curves(path).items():
        family = name.partition(" covered")[0]
        color = colors.setdefault(family, COLORS[len(colors) % len(COLORS)])
        dashes = "--" if name.endswith("1 thread") else "-"
        axes.loglog(*zip(*points, strict=True), dashes, color=color, linewidth=2, label=name)
    axes.set_title(title, loc="left")
    axes.set_xlabel("discs")
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(EngFormatter(sep=""))
    low, high = axes.get_ylim()
    if high < 100 * low:
        axes.yaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    axes.minorticks_off()
    axes.grid(color="#263040")
    figure.legend(loc="outside right center", frameon=False, labelcolor="linecolor")
    figure.savefig(path.with_suffix(".svg"), metadata={"Date": None})


def main(folder: Path) -> None:
    looks = {"axes.facecolor": BACKGROUND, "savefig.facecolor": BACKGROUND, "axes.edgecolor": "#263040"}
    with matplotlib.style.context(["dark_background", looks]):
        for name, title in TITLES.items():
            draw(folder / f"{name}.csv", title)


if __name__ == "__main__":
    main(Path(sys.argv[1]))
