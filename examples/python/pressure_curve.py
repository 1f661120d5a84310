"""The pressure of a dense mixture of two sizes. Interrupt it and run it again: finished points are kept."""

import math
from typing import Any

import carom


def mixture(area_fraction: float) -> dict[str, Any]:
    radii, count = (0.5, 0.7), 100
    side = math.sqrt(sum(count * math.pi * radius**2 for radius in radii) / area_fraction)
    return {
        "box": {"width": side, "height": side, "boundary": "periodic"},
        "fill": [{"count": count, "radius": radius, "temperature": 1} for radius in radii],
    }


if __name__ == "__main__":
    fractions = [0.5, 0.6, 0.7, 0.78]
    table = carom.sweep(mixture, {"area_fraction": fractions}, seeds=range(4), warm_up=10, until=40, keep="points")
    for fraction in fractions:
        z = table["compressibility"][table["area_fraction"] == fraction]
        print(f"area fraction {fraction:.2f}: Z = {z.mean():.2f} +/- {z.std(ddof=1) / math.sqrt(len(z)):.2f}")
