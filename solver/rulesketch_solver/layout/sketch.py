"""A first guess that looks good: where the linear programs start, and what they stay close to."""

import math
from collections.abc import Sequence
from graphlib import TopologicalSorter
from random import Random
from typing import NamedTuple

import numpy as np

from ..regions import Region
from .bodies import COMPASS, Bodies, Floats
from .conditions import Conditions

_UNIT = 34.0
_PLAINLY_BIGGER = 1.55
_WIDEST_SPREAD = 6
_BOX_ASPECT = 1.25
# Extra distance from a neighbour, in units, and a slight taste for rows over columns.
_STEPS = np.array([-9, 0, 0.4, 1.1, 2.2])
_TASTE = np.repeat([0, 0.13, 0.1, 0.14, 0.02, 0.135, 0.09, 0.125], len(_STEPS))
_CORNERWISE = np.repeat([0.3, 0.02, 0.3, 0.03, 0.3, 0.01, 0.3, 0], len(_STEPS))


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
        _Placer(bodies, conditions, scale.unit).place_all(placed, random, looseness)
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


class _Placer:
    """Puts one body at a time at the best of some spots round the bodies that it is related to."""

    def __init__(self, bodies: Bodies, conditions: Conditions, unit: float) -> None:
        self._bodies, self._unit = bodies, unit
        self._overlaps = not conditions.touching
        count, roots = conditions.count, bodies.roots.tolist()
        # For each pair: the least and the greatest gap wanted, and the direction, if any.
        self._gaps = np.empty((count, count, 2))
        self._gaps[:] = 0.75 * unit, np.inf
        self._axes = np.zeros((count, count), dtype=complex)
        self._links: list[dict[int, None]] = [{} for _ in roots]
        self._compass = bodies.directions[COMPASS]
        for a, b in conditions.meeting:
            self._gaps[a, b, 0] = -np.inf
        for (a, b), sector in conditions.sectors.items():
            self._axes[a, b], self._axes[b, a] = self._compass[sector], -self._compass[sector]
            self._links[a][b] = self._links[b][a] = None
        for a, b in set(conditions.linked) - conditions.meeting:
            self._want(a, b, 1.1 * unit, 1.6 * unit)
        for a, b in conditions.far:
            self._want(a, b, max(0.85 * roots[a] + 0.5 * unit, self._gaps[a, b, 0]), np.inf)
        for a, b in conditions.near:
            if (a, b) not in conditions.meeting:
                reach = min(roots[a], roots[b]) if (b, a) in conditions.near else roots[a]
                self._want(a, b, 0.34 * reach, 0.37 * reach)
        for a, b in conditions.superimposed:
            depth = (0.05 if (a, b) in conditions.touching else 0.45) * min(roots[a], roots[b])
            self._want(a, b, -depth, -depth)
        for a, b in conditions.inside:
            self._want(a, b, -np.inf, -1.25 * roots[a] - 0.2 * unit)
        for a, b in conditions.concentric:
            self._want(a, b, -np.inf, -roots[a] - roots[b])

    def _want(self, a: int, b: int, least: float, most: float) -> None:
        self._gaps[a, b] = self._gaps[b, a] = least, most
        self._links[a][b] = self._links[b][a] = None

    def place_all(self, placed: list[int], random: Random, looseness: float) -> None:
        done = set(placed)
        urgency = {
            body: len(links.keys() & done) + len(links) / 100 + looseness * random.random()
            for body, links in enumerate(self._links)
            if body not in done
        }
        while urgency:
            body = max(urgency, key=urgency.__getitem__)
            if placed:
                around = [other for other in self._links[body] if other in done]
                around.sort(key=lambda other: self._gaps[body, other, 1])
                self._place(body, placed, around[:3] or placed[-4:], random, looseness)
            del urgency[body]
            placed.append(body)
            done.add(body)
            for other in self._links[body].keys() & urgency.keys():
                urgency[other] += 1

    def _place(
        self, body: int, placed: list[int], around: list[int], random: Random, looseness: float
    ) -> None:
        bodies, unit, compass = self._bodies, self._unit, self._compass
        touching = bodies.ahead[:, COMPASS] + bodies.behind[body, COMPASS]
        least, most = self._gaps[body].T
        wanted = np.where(least > -np.inf, least, np.minimum(most, 0))[around, None]
        distances = np.maximum((touching[around] + wanted)[..., None] + unit * _STEPS, 0)
        spots = (bodies.centres[around, None, None] + distances * compass[:, None]).ravel()

        others = np.array(placed)
        offsets = spots[:, None] - bodies.centres[others]
        gaps = ((offsets[..., None] * compass.conj()).real - touching[others]).max(axis=2)
        misfit = np.maximum(np.maximum(least[others] - gaps, gaps - most[others]), 0)
        axes = self._axes[others, body]
        lengths = np.abs(offsets)
        turn = np.where(lengths > 0, np.abs(np.angle(offsets * axes.conj())), 1) * (axes != 0)
        cost = (misfit * (3 / unit) + 4 * turn).sum(axis=1) + lengths.mean(axis=1) * (0.25 / unit)
        # Boxes that overlap along an axis share edges, which hides that there are two.
        taste = np.where((most == least)[around, None] & self._overlaps, _CORNERWISE, _TASTE)
        cost = cost.reshape(len(around), -1) + taste * (distances.reshape(len(around), -1) > 0)
        if looseness:
            noise = np.frombuffer(random.randbytes(cost.size), dtype=np.uint8)
            cost += noise.reshape(cost.shape) * (looseness / 200)
        bodies.centres[body] = spots[cost.argmin()]
