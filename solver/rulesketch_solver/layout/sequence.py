"""From a sketch to a true layout: linearise, solve, and again; and start afresh if that stalls."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from ..regions import Region
from .bodies import Bodies, Form
from .conditions import Conditions, Relation
from .glop import minimise
from .rows import Linearised, Rows
from .sketch import Scale, sketch

_MOST_PROGRAMS = 14
_SMALLEST_SHARE = 1 / 23
_MOST_SWELLING = 1.7
# Of each body's eight changes (x, y, growth and stretch, each up and then down), which of a row's
# six slopes it takes as the row's first body and as its second, and with which sign.
_SLOPES = [0, 0, 1, 1, 2, 2, 3, 3, 0, 0, 1, 1, 4, 4, 5, 5]
_SIGNS = np.array([-1, 1, -1, 1, 1, -1, 1, -1] + [1, -1] * 4)


def lay_out(
    forms: Sequence[Form],
    relations: Sequence[Relation],
    seed: int = 0,
    anchors: Sequence[Region | None] = (),
    starts: int = 12,
) -> list[Region] | None:
    """Regions that should meet the relations, or None if no start leads to any.

    The relations must have no cycle of sizes. Each region stays as close as it can to its anchor.
    """
    if not forms:
        return []
    asked = Conditions(len(forms), relations)
    random = Random(seed)
    # Looking for a fairer picture is worth a few more starts only while it is small.
    patience = (
        0 if len(forms) > 6 or any(anchors) else 2 if asked.inside or asked.superimposed else 3
    )
    best: tuple[float, list[Region]] | None = None
    for start in range(starts):
        adoptions = asked.adoptions() if start == 1 and best else []
        conditions = Conditions(len(forms), [*relations, *adoptions]) if adoptions else asked
        outlines = [
            form.outlines[0] if start < 3 else random.choice(form.outlines) for form in forms
        ]
        bodies = Bodies(forms, outlines)
        kept = anchors if start < 3 else ()
        looseness = min(start / 2, 1) if start and not adoptions else 0.15 * bool(seed)
        scale = sketch(bodies, conditions, kept, random, looseness)
        for flaws in _true_layouts(bodies, conditions, scale, random):
            if best is None or flaws < best[0]:
                best = flaws, bodies.regions(shifted=not any(kept))
            if not flaws:
                return best[1]
        patience -= best is not None
        if patience < 0:
            break
    return best[1] if best else None


def _true_layouts(
    bodies: Bodies, conditions: Conditions, scale: Scale, random: Random
) -> Iterator[float]:
    """Moves the bodies, and each time that the relations hold, tells how flawed the picture is."""
    linearised = Linearised(bodies, conditions, scale)
    rows, verdict = linearised.at_layout(None)
    sketched = bodies.roots
    least_untrue, stalls, polishes = np.inf, 0, 0
    for _ in range(_MOST_PROGRAMS + conditions.count // 4):
        if not _move(bodies, rows, scale.unit):
            return
        rows, verdict = linearised.at_layout(random if stalls or polishes else None)
        if verdict.untrue:
            stalls = 0 if verdict.untrue < 0.7 * least_untrue else stalls + 1
            least_untrue = min(least_untrue, verdict.untrue)
            if stalls > 5 + conditions.count // 8:
                return
        else:
            # A container that swells to keep others out dwarfs them all.
            swelling = float((bodies.roots / sketched).max()) if conditions.inside else 1
            yield verdict.flaws + _speck(bodies) + max(0, swelling - _MOST_SWELLING)
            polishes += 1
        if polishes and (not verdict.flaws or polishes + stalls > 1):
            return


def _speck(bodies: Bodies) -> float:
    """Under 1, and zero if every body but a point is large enough to see."""
    sizes = 2 * np.minimum(bodies.half_w, bodies.half_h)
    shown = sizes[bodies.resizes | (sizes > 1)]
    if len(shown) > 5 or not len(shown):
        return 0
    return max(0, 1 - float(shown.min()) / bodies.extent() / _SMALLEST_SHARE)


def _move(bodies: Bodies, rows: Rows, unit: float) -> bool:
    """One linear program: the least change that meets the rows, or the least costly miss."""
    count, height = len(bodies.forms), len(rows.value)
    changes = np.zeros((count, 8, 3))
    changes[..., 0] = [1 / unit] * 4 + [1.2, 3, 5, 5]
    changes[:, :4, 2] = np.inf
    # A box's √area is linear only while its proportions change little.
    changes[:, 4:6, 2] = bodies.resizes[:, None] * [1.5, 0.45]
    changes[:, 6:, 2] = bodies.stretches[:, None] * 0.2
    slacks = np.zeros((height, 2, 3))
    slacks[:, 0, 0], slacks[:, 0, 2] = rows.wish, rows.comfort - rows.floor
    slacks[:, 1, 0], slacks[:, 1, 2] = rows.penalty, np.inf

    places = np.empty((height, 18), dtype=np.intp)
    places[:, :8] = 8 * rows.first[:, None] + np.arange(8)
    places[:, 8:16] = 8 * rows.second[:, None] + np.arange(8)
    places[:, 16:] = 8 * count + np.arange(2 * height).reshape(-1, 2)
    coefficients = np.ones((height, 18))
    coefficients[:, :16] = rows.slopes[:, _SLOPES] * _SIGNS
    coefficients[np.abs(coefficients) < 1e-9] = 0  # GLOP can hang on a cosine of 90°.
    solution = minimise(
        changes.reshape(-1, 3).tolist() + slacks.reshape(-1, 3).tolist(),
        zip(
            places.tolist(),
            coefficients.tolist(),
            (rows.comfort - rows.value).tolist(),
            strict=True,
        ),
    )
    if solution is None:
        return False
    up, down = np.array(solution[: 8 * count]).reshape(count, 4, 2).T
    x, y, growth, stretch = up - down
    bodies.centres += x + 1j * y
    bodies.resize(bodies.half_w * (1 + growth + stretch), bodies.half_h * (1 + growth - stretch))
    return True
