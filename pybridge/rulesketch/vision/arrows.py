"""Arrowheads on straight lines: solid, hollow or open.

The ink beside each line is folded about it, which keeps only what lies on both sides, and is
matched with heads of many sizes: ink along the flank, and paper outside it and behind the barb.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import cache

import cv2
import numpy as np

from .geometry import (
    Points,
    Raster,
    as_contour,
    as_points,
    bounds,
    close_pairs,
    holes_of,
    ramp,
    unit,
)
from .ink import Ink, depth_of, sample
from .marks import Mark
from .strokes import Run

# Lengths are in cells, of which a symbol is this many across.
_CELLS = 56
_ROWS, _BEHIND, _AHEAD = 12, 4, 22
_SPARE = _BEHIND + _AHEAD
_HEADS = [
    (barb, barb * slope)
    for barb in (1.6, 2.3, 3.2, 4.4, 6, 8.5)
    for slope in (1.1, 1.7, 2.5, 3.6)
    if 3 < barb * slope <= _AHEAD
]
_BARBS = np.array(_HEADS)[:, 0]
_LEAST_SCORE = 0.36
# Where the shaft must be, behind a head.
_TAIL = (np.arange(1, 5) + np.array([[-0.6j], [0], [0.6j]])).astype(np.complex64)
_RAYS = np.exp(np.arange(72) * (2j * np.pi / 72)).astype(np.complex64)


@cache
def _templates() -> Raster:
    """For each head, the weights that score the rear and the front half of its flank."""
    fine = 4
    x, y = (np.mgrid[-_BEHIND * fine : _AHEAD * fine, : _ROWS * fine] + 0.5) / fine

    def mean(zone: Raster, both: float, either: float) -> Raster:
        cells = zone.reshape(_SPARE, fine, _ROWS, fine).sum(axis=(1, 3)) / zone.sum() / 255
        return np.hstack([both * cells, either * cells]).ravel()

    templates = []
    for barb, length in _HEADS:
        beyond = y - barb * (1 - x / length)
        flank = (x > 0) & (x < length) & (beyond < 0) & (beyond > -1.8)
        outside = (x > 0) & (x < 0.85 * length) & (beyond > 0.7) & (beyond < 2.7)
        behind = (x < -0.8) & (x > -3) & (y < barb + 0.5)
        crossing = (x > -2.5) & (x < 0.45 * length) & (y > barb + 1) & (y < barb + 4)
        paper = mean(outside, 0.7, 0.3) + mean(behind, 0.7, 0.3) + mean(crossing, 0, 0.5)
        templates.append(mean(flank & (x < 0.5 * length), 0.8, 0.2) - paper)
        templates.append(mean(flank & (x > 0.4 * length), 0.7, 0.3) - paper)
    return np.array(templates, np.float32).T


def find_arrows(runs: Sequence[Run], blots: Sequence[Mark], ink: Ink) -> Iterator[Mark]:
    """Looks along each line, and along the line that leaves each of the small `blots`."""
    ink, hollows = _filled_in(ink)
    blots = [*blots, *hollows]
    shafts = [
        np.linspace(run.start, run.end, 16, dtype=np.complex64)
        for run in runs
        if run.straight and abs(run.chord) > 0.14 * ink.size
    ]
    found: list[tuple[float, Mark]] = []
    for blot in blots:
        if len(shaft := _leaving(blot, ink)):
            shafts.append(shaft)
            found += _triangle_head(blot, shaft, ink) if blot.kind == "triangle" else []
    found += [head for shaft in shafts for head in _heads(shaft, ink)]
    found.sort(key=lambda head: -head[0])
    centres = [sum(mark.points) / 3 for _, mark in found]
    beaten = {worse for _, worse in close_pairs(centres, 0.2 * ink.size)}
    for place, (score, mark) in enumerate(found):
        if place not in beaten:
            mark.confidence = ramp(score, _LEAST_SCORE - 0.06, 0.6)
            yield mark


def _filled_in(ink: Ink) -> tuple[Ink, list[Mark]]:
    """The ink with its small triangles of paper filled, and those: hollow heads become solid."""
    holes = [
        hole
        for hole in holes_of(ink.mask)
        if 0 < (size := cv2.contourArea(hole)) < (0.2 * ink.size) ** 2
        and cv2.minEnclosingTriangle(hole.astype(np.float32))[0] < 1.4 * size
    ]
    if not holes:
        return ink, []
    strength, mask = ink.strength.copy(), ink.mask.copy()
    for raster in strength, mask:
        cv2.drawContours(raster, holes, -1, 255, cv2.FILLED)
    marks = [Mark("hole", bounds(as_points(hole).tolist()), []) for hole in holes]
    return replace(ink, strength=strength, mask=mask, depth=depth_of(mask)), marks


def _leaving(blot: Mark, ink: Ink) -> Points:
    """From the middle of a blot, the ray that stays on ink the most. A head bends a skeleton."""
    centre = sum(blot.points) / len(blot.points)
    if max(abs(point - centre) for point in blot.points) > 0.27 * ink.size:
        return np.empty(0, np.complex64)
    rays = centre + _RAYS[:, None] * np.arange(-2, 0.3 * ink.size, dtype=np.float32)
    inked = np.minimum(sample(ink.depth, rays), ink.pen / 2).sum(axis=1)
    ray: Points = rays[inked.argmax()]
    return ray


def _triangle_head(triangle: Mark, ray: Points, ink: Ink) -> Iterator[tuple[float, Mark]]:
    """A small triangle with a line along its axis, and leaving its base."""
    centre, along = sum(triangle.points) / 3, complex(ray[-1] - ray[0])
    tip = min(triangle.points, key=lambda at: abs((unit(at - centre) / along).imag))
    heading, base = unit(tip - centre), centre - (tip - centre) / 2
    tail = base - heading * ink.size * np.linspace(0, 0.1, 6, dtype=np.complex64)
    if abs((heading / unit(along)).imag) < 0.35 and sample(ink.mask, tail).all():
        yield 0.6, Mark("arrow", triangle.points, triangle.probes, heading=heading)


def _heads(points: Points, ink: Ink) -> Iterator[tuple[float, Mark]]:
    """The best head that points each way along a line, with its score."""
    start, chord = complex(points[0]), complex(points[-1] - points[0])
    along = unit(chord) * ink.size / _CELLS
    depths = np.sort(sample(ink.depth, points))
    shaft = max(float(depths[len(depths) // 4]), 0.4 * ink.pen) / abs(along)
    count = int(abs(chord / along)) + 2 * _SPARE
    first = start - along * _SPARE
    folded = _folded(first, along, count, shaft, ink)
    for origin, step, strip in (
        (first, along, folded),
        (first + along * (count - 1), -along, folded[::-1]),
    ):
        score, place, (barb, length) = _best_head(strip, shaft)
        base = origin + step * (place - 0.5)
        if score > _LEAST_SCORE and sample(ink.mask, base - step * _TAIL).any(axis=0).all():
            wing, tip = 1j * step * (barb + shaft), base + step * length * (1 + 0.6 * shaft / barb)
            corners = [base + wing, tip, base - wing]
            yield score, Mark("arrow", corners, [base + step, base + 3 * step], heading=step)


def _folded(first: complex, along: complex, count: int, shaft: float, ink: Ink) -> Raster:
    """At each step along a line and away from its edge, the ink on both sides and on either."""
    sides = []
    for across in 1j * along, -1j * along:
        to_ink = as_contour([across, along, first + across * (shaft + 0.3)]).T
        flags = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
        sides.append(cv2.warpAffine(ink.strength, to_ink, (_ROWS, count), flags=flags))
    return cv2.hconcat([cv2.min(*sides), cv2.max(*sides)])


def _best_head(strip: Raster, shaft: float) -> tuple[float, int, tuple[float, float]]:
    """Its score, place and size. Only places where ink sets in abruptly are tried."""
    breadth = strip[_SPARE - 6 : 2 - _AHEAD, :5].sum(axis=1, dtype=np.int16)
    onsets = breadth[3:] - breadth[:-3]
    places = [_SPARE - 4 + at for at in onsets.argsort()[-6:].tolist() if onsets[at] > 200]
    if not places:
        return 0, 0, _HEADS[0]
    windows = np.array([strip[at - _BEHIND : at + _AHEAD].ravel() for at in places], np.float32)
    rear, front = (windows @ _templates()).reshape(len(places), -1, 2).T
    # A small template fits many blots by chance, and a barb is not much finer than its shaft.
    scores = np.minimum(rear, front + 0.1).T + 0.12 * np.log(_BARBS / 3) - (0.7 * shaft > _BARBS)
    place, head = divmod(int(scores.argmax()), len(_HEADS))
    return float(scores[place, head]), places[place], _HEADS[head]
