"""From a sketch to a true layout: linearise, solve, and again; and start afresh if that stalls."""

from collections.abc import Iterator, Sequence
from random import Random

import numpy as np

from ..regions import Region
from .bodies import Bodies, Form
from .conditions import Conditions, Relation
from .program import move
from .rows import Linearised, Rows
from .sketch import Scale, sketch

_MOST_PROGRAMS = 14
_SMALLEST_SHARE = 1 / 23
_MOST_SWELLING = 1.7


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
        # Some rules leave almost no room, as `inside` with `samesize` does.
        caution = 1 if start < 4 else 0.15
        for flaws in _true_layouts(bodies, conditions, scale, caution, random):
            if best is None or flaws < best[0]:
                best = flaws, bodies.regions(shifted=not any(kept))
            if not flaws:
                return best[1]
        patience -= best is not None
        if patience < 0:
            break
    return best[1] if best else None


def _true_layouts(
    bodies: Bodies, conditions: Conditions, scale: Scale, caution: float, random: Random
) -> Iterator[float]:
    """Moves the bodies, and each time that the relations hold, tells how flawed the picture is."""
    linearised = Linearised(bodies, conditions, scale, caution)
    rows, verdict = linearised.at_layout(None)
    sketched = bodies.roots
    least_untrue, stalls, polishes = np.inf, 0, 0
    for step in range(_MOST_PROGRAMS + conditions.count // 4):
        if step or any(verdict) or (2 * rows.value < rows.floor + rows.comfort).any():
            # Most rows are far from binding, and stay so unless the bodies must move a long way.
            in_play = rows.value < rows.comfort + scale.unit * 0.25 * 3**step
            if not move(bodies, Rows(*(column[in_play] for column in rows)), scale.unit):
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
