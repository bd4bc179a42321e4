"""How often each criterion names the figure that was meant.

python benchmarks/figures_accuracy.py [FLOWCHART_QUADS.jsonl DRAWN_SHAPES.jsonl]
"""

import json
import sys
import zlib
from pathlib import Path

import numpy as np

from rulesketch import regularise
from rulesketch_solver.figures import as_xy, classes_including, classify_strokes
from timing import print_table

CLASSES = ("quadrilateral", "trapezoid", "parallelogram", "rectangle", "rhombus", "square")
COUNT = 20_000
# The answers that count as right for each label. Any other label is of no quadrilateral.
FLOWCHARTS = {
    "rectangle": {"rectangle", "square"},
    "rhombus": {"rhombus", "square"},
    "parallelogram": {"parallelogram"},
}
DRAWN = {"rectangle": {"rectangle"}, "square": {"square"}, "diamond": {"rhombus", "square"}}


def members(name, rng):
    def uniform(low, high):
        return rng.uniform(low, high, COUNT)

    height, slant = uniform(0.3, 1.2), np.exp(1j * np.radians(uniform(40, 90)))
    if name == "quadrilateral":
        return [p + uniform(-0.3, 0.3) + 1j * uniform(-0.3, 0.3) for p in (0, 1, 1 + 1j, 1j)]
    if name == "trapezoid":
        return [0, 1, uniform(0.55, 1.2) + 1j * height, uniform(-0.2, 0.45) + 1j * height]
    side = {"parallelogram": height * slant, "rectangle": height * 1j, "rhombus": slant}
    return [0, 1, 1 + side.get(name, 1j), side.get(name, 1j)]


def clear_members(name, margin, rng):
    """Turned at random, with a longer diagonal of 1, and `margin` from every stronger class."""
    turn = np.exp(1j * rng.uniform(0, 2 * np.pi, COUNT))
    a, b, c, d = points = np.array([point * turn for point in members(name, rng)])
    figures = as_xy((points / np.maximum(abs(a - c), abs(b - d))).T)
    residuals = regularise(figures).residuals
    clear = np.ones(COUNT, dtype=bool)
    for other in CLASSES:
        if name in classes_including(other)[1:]:
            clear &= residuals[other] > margin**2
    return figures[clear]


def synthetic_rows():
    rng = np.random.default_rng(2024)
    for margin in (0.1, 0.07, 0.05):
        exact = {name: clear_members(name, margin, rng) for name in CLASSES}
        for sigma in (0, 0.005, 0.02):
            noisy = {name: each + rng.normal(0, sigma, each.shape) for name, each in exact.items()}
            known = max(sigma, 1e-6)
            criteria = {}, {"sigma": known}, {"criterion": "aic", "sigma": known}
            shares = [
                np.mean([(regularise(noisy[n], **options).classes == n).mean() for n in CLASSES])
                for options in (*criteria, {"criterion": "paper"})
            ]
            yield f"{margin:.0%}", f"{sigma:.1%}", *(f"{share:.2%}" for share in shares)


def tally(hits):
    return f"{np.mean(hits):.1%} ({sum(hits)}/{len(hits)})"


def stroke_rows(path, right):
    records = [json.loads(line) for line in Path(path).read_text().splitlines()]
    for half, title in enumerate(("tuning", "held out")):
        # By writer where there is one, so that no hand is in both halves.
        chosen = [r for r in records if zlib.crc32((r["writer"] or r["id"]).encode()) % 2 == half]
        quadrilaterals = [r for r in chosen if r["label"] in right]
        others = [classify_strokes(r["strokes"]) for r in chosen if r["label"] not in right]
        default, paper = (
            [
                classify_strokes(r["strokes"], criterion=criterion).name in right[r["label"]]
                for r in quadrilaterals
            ]
            for criterion in ("mdl", "paper")
        )
        rejected = ["quadrilateral" not in figure.residuals for figure in others]
        yield Path(path).parent.name, title, tally(default), tally(paper), tally(rejected)


if __name__ == "__main__":
    print_table(
        ("margin", "σ", "default", "mdl, σ given", "aic, σ given", "paper"), synthetic_rows()
    )
    sets = zip(sys.argv[1:], (FLOWCHARTS, DRAWN), strict=False)
    header = "set", "half", "default", "paper", "others not called quadrilaterals"
    print_table(header, (row for path, right in sets for row in stroke_rows(path, right)))
