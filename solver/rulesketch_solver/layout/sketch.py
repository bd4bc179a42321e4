"""A first guess that looks good: where the linear programs start, and what they stay close to."""

import math
from collections.abc import Sequence
from graphlib import TopologicalSorter
from random import Random
from typing import NamedTuple

import numpy as np

from ..regions import Region
from .bodies import Bodies, Floats
from .conditions import Conditions
from .placing import Placer

_UNIT = 34.0
_PLAINLY_BIGGER = 1.55
_WIDEST_SPREAD = 6
_BOX_ASPECT = 1.25


class Scale(NamedTuple):
    unit: float
    """The size of an element that nothing constrains."""
    step: float
    """The ratio of sizes that shows `bigger`, which is less where the chains are long."""


def sketch(
    bodies: Bodies,
    conditions: Conditions,
    anchors: Sequence[Region | None],
    random: Random,
    looseness: float,
) -> Scale:
    """Sizes and places the bodies. An anchor is kept; `looseness` is how much chance decides."""
    scale, roots = _sizes(bodies, conditions, random, looseness)
    aspects = np.array([_BOX_ASPECT * 2 ** (looseness * random.uniform(-1, 1)) for _ in roots])
    for a, b in conditions.superimposed:
        if bodies.stretches[a] and aspects[a] == aspects[b]:
            aspects[b] = 1 / aspects[a]  # Boxes that are alike would share edges.
    for place, anchor in enumerate(anchors):
        if anchor is not None:
            bodies.centres[place] = complex(anchor.x, anchor.y)
            # What was a point and is now free would stay a speck.
            if anchor.w > 1 or roots[place] < 2:
                fill = bodies.roots[place] ** 2 / (4 * bodies.half_w * bodies.half_h)[place]
                roots[place] = math.sqrt(anchor.w * anchor.h * fill)
                aspects[place] = anchor.w / anchor.h
    bodies.reshape(roots, aspects)
    placed = [place for place, anchor in enumerate(anchors) if anchor is not None]
    if len(placed) < conditions.count:
        Placer(bodies, conditions, scale.unit).place_all(placed, random, looseness)
    return scale


def _sizes(
    bodies: Bodies, conditions: Conditions, random: Random, looseness: float
) -> tuple[Scale, Floats]:
    ranked = conditions.bigger + [(outer, inner) for inner, outer in conditions.inside]
    share = min(1, math.log(_WIDEST_SPREAD, _PLAINLY_BIGGER) / _longest_chain(ranked))
    step = max(_PLAINLY_BIGGER**share, 1.07)
    loads = [0] * conditions.count
    for _, outer in conditions.inside:
        loads[outer] += 1
    gaps = [(a, b, math.log(step)) for a, b in conditions.bigger]
    gaps += [(b, a, share * math.log(1.1 + loads[b] ** 0.7)) for a, b in conditions.inside]
    gaps += [(a, b, share * math.log(2.2)) for a, b in conditions.near if (b, a) in conditions.far]
    gaps += [gap for a, b in conditions.samesize for gap in ((a, b, 0.0), (b, a, 0.0))]

    free, fixed = bodies.resizes.tolist(), np.log(bodies.roots).tolist()
    jitter = [0.4 * looseness * random.uniform(-1, 1) for _ in free]

    def around(unit: float) -> list[float]:
        wanted = zip(free, jitter, fixed, strict=True)
        return _spread([math.log(unit) + j if f else log for f, j, log in wanted], free, gaps)

    unit = _UNIT
    logs = around(unit)
    # What is tied to a point's size would be a speck beside the rest, so the rest shrink too.
    least = math.exp(min((log for log, f in zip(logs, free, strict=True) if f), default=9))
    if least < unit / 8:
        largest_fixed = max((log for log, f in zip(logs, free, strict=True) if not f), default=0)
        unit = max(2.4 * least, math.exp(largest_fixed) / 3)
        logs = around(unit)
    return Scale(unit, step), np.exp(logs)


def _longest_chain(ranked: list[tuple[int, int]]) -> int:
    if len(ranked) < 4:
        return 1
    below: dict[int, list[int]] = {}
    for upper, lower in ranked:
        below.setdefault(upper, []).append(lower)
    depth: dict[int, int] = {}
    for body in TopologicalSorter(below).static_order():
        depth[body] = max((depth[lower] + 1 for lower in below.get(body, ())), default=0)
    return max(depth.values())


def _spread(logs: list[float], free: list[bool], gaps: list[tuple[int, int, float]]) -> list[float]:
    """Pushes pairs of log sizes apart, in turn, until each has about its gap."""
    for sweep in range(20):
        # At first, growing is safer than shrinking, which makes specks. Later it would never end.
        share = 0.5 if sweep else 0.7
        worst = 0.0
        for upper, lower, gap in gaps:
            lack = gap - logs[upper] + logs[lower]
            if lack > 0 and (free[upper] or free[lower]):
                up = free[upper] * (share if free[lower] else 1)
                logs[upper] += lack * up
                logs[lower] -= lack * (1 - up)
                worst = max(worst, lack)
        if worst < 0.01:
            break
    return logs
