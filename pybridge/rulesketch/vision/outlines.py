"""Outlined figures, also those with gaps or crossed by other lines.

Enclosed paper, strokes and whole components each propose their convex hull. A proposal stands if
ink runs along nearly all of it, and no better figure has claimed that ink.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from .closed import Fit, figure_mark, fitted
from .drawing import Drawing
from .gaps import bridged
from .geometry import (
    Points,
    Raster,
    area,
    as_contour,
    as_points,
    draw,
    evenly,
    grown,
    hull,
    insets,
    outward,
    ramp,
)
from .ink import Ink, sample
from .marks import Mark
from .rings import completed

_SAMPLES = 48
_LEAST_INKED = 0.74
_WIDE_GAP = bytes(_SAMPLES // 6)
_MOST_PAIRED = 6
# Too weak to be a line of its own, but enough to carry an outline on.
_FAINT = 55


class Proposal(NamedTuple):
    """The ink lies outside the hull if `side` is 1, inside if it is −1, and on it if it is 0."""

    hull: Points
    side: int


class Outline(NamedTuple):
    """`ring` is the centre line. `inked` of it has ink close by, and `exact` of it is on ink."""

    ring: Points
    width: float
    inked: float
    exact: float
    fit: Fit

    @property
    def merit(self) -> float:
        faithful = (self.inked * (1 + self.exact)) ** 3 * (1 - 3.5 * self.fit.misfit)
        return float(area(self.ring) ** 0.25 * faithful)


def find_outlines(drawing: Drawing, claimed: Raster, curved: Raster) -> Iterator[Mark]:
    """Paints the ink of each figure on `claimed`, and that of round ones on `curved` too.

    The paint is the figure's `Ink.percent`.
    """
    ink = drawing.ink
    outlines = [outline for p in _distinct(drawing) if (outline := _followed(p, ink))]
    outlines += _from_arcs(drawing, outlines)
    for ring, width, inked, exact, fit in sorted(outlines, key=lambda outline: -outline.merit):
        fresh = (inked + exact) / 2 - _share(claimed, ring)
        if fresh < min(0.12 + 6 * fit.misfit + 0.4 * (fit.curved or len(fit.points) > 4), 0.5):
            continue
        if not fit.curved and fit.misfit > 0.02 and _share(curved, ring) > 0.3:
            continue  # A piece of a round figure, cut off by other lines.
        if mark := figure_mark(fit, ring[::6], ink.scale, fit.curved * width / 2):
            across = area(ring) ** 0.5
            band, doubled = _band(ring, ink)
            for raster in (claimed, curved)[: 1 + fit.curved]:
                draw(
                    raster,
                    ring,
                    ink.percent(across),
                    max(width, band) + 2,
                    closed=True,
                )
            mark.confidence = min(ramp(inked, _LEAST_INKED, 0.92), ramp(fit.misfit, 0.2, 0.1))
            heavy = band > 0.095 * across
            mark.attributes = {
                "fill": "outlined",
                "pen": "thick" if heavy else "thin",
                "rim": "double" if doubled else "single",
                "interior": _interior(ring, width, ink),
            }

            yield mark


def _interior(ring: Points, width: float, ink: Ink) -> str:
    """Whether there is ink well within a figure."""
    centre = ring.mean()
    spokes = ring - centre
    spokes *= np.maximum(1 - width / (np.abs(spokes) + 1e-6), 0)
    inner = centre + spokes * np.array([[0.15], [0.3], [0.45], [0.6]])
    return "marked" if _share(ink.mask, inner.ravel()) > 0.05 else "empty"


def _band(ring: Points, ink: Ink) -> tuple[float, bool]:
    """An outline's breadth, with every pass of the pen, and whether a second runs beside it."""
    reach = int(0.22 * area(ring) ** 0.5) + 2
    steps = np.arange(-reach, reach + 1, dtype=np.float32)[:, None]
    profiles = sample(ink.mask, ring + steps * outward(ring))
    closed = cv2.morphologyEx(profiles, cv2.MORPH_CLOSE, np.ones((3, 1), np.uint8)) > 0
    halves = closed[reach:], closed[reach - 1 :: -1]
    breadths = np.sort(sum(np.logical_and.accumulate(half).sum(axis=0) for half in halves))
    onsets = profiles[1:] > profiles[:-1]
    doubled = np.count_nonzero(onsets.sum(axis=0) + (profiles[0] > 0) > 1) > 0.65 * _SAMPLES
    return float(breadths[_SAMPLES // 3 : -_SAMPLES // 6].mean()), bool(doubled)


def _share(raster: Raster, points: Points) -> float:
    return int(np.count_nonzero(sample(raster, points))) / len(points)


def _from_arcs(drawing: Drawing, outlines: list[Outline]) -> list[Outline]:
    """Round figures that complete the arcs which no good outline accounts for."""
    ink = drawing.ink
    arcs = [run for run in drawing.runs if not run.straight and len(run.points) > 0.22 * ink.size]
    found: list[Outline] = []
    known = np.zeros_like(ink.mask)
    for outline in outlines if arcs else []:
        if outline.exact > 0.85 and outline.fit.misfit < 0.07 * (1 if outline.fit.curved else 0.5):
            draw(known, outline.ring, 255, outline.width + 2, closed=True)
    for run in sorted(arcs, key=lambda run: -len(run.points)):
        if _share(known, run.points) < 0.7 and (ring := completed(run, ink)) is not None:
            draw(known, ring, 255, ink.pen, closed=True)
            whole = _followed(Proposal(hull(ring), 0), ink)
            if whole and whole.fit.curved and whole.exact > 0.7:
                found.append(whole)
    return found


def _distinct(drawing: Drawing) -> Iterator[Proposal]:
    """Most figures are proposed several times over."""
    pen = drawing.ink.pen
    seen: list[tuple[float, ...]] = []
    for proposal in _proposals(drawing):
        left, top, width, height = cv2.boundingRect(as_contour(proposal.hull))
        margin = proposal.side * (pen - 1) / 2
        across = (area(proposal.hull) + margin * (width + height) * 1.7 + 1e-9 + 0j) ** 0.5
        key = left - margin, top - margin, left + width + margin, top + height + margin, across.real
        if not any(all(abs(a - b) < 2.1 for a, b in zip(key, k, strict=True)) for k in seen[-40:]):
            seen.append(key)
            yield proposal


def _proposals(drawing: Drawing) -> Iterator[Proposal]:
    ink = drawing.ink
    for edge, faces in _components(bridged(drawing), (0.07 * ink.size) ** 2):
        if len(faces) > 1:
            yield Proposal(hull(np.concatenate(faces)), 1)
        largest = max(map(area, faces), default=0)
        if 1 < len(main := [face for face in faces if area(face) > 0.25 * largest]) < len(faces):
            yield Proposal(hull(np.concatenate(main)), 1)
        yield from (Proposal(face, 1) for face in faces if not _sliver(face, ink))
        if 2 < len(faces) < 20:
            inner = [face for face in faces if insets(face, edge).min() > ink.pen + 0.04 * ink.size]
            if len(inner) > 1:
                yield Proposal(hull(np.concatenate(inner)), 1)
        for one, other in combinations(faces if 2 < len(faces) <= _MOST_PAIRED else [], 2):
            both = hull(np.concatenate([one, other]))
            sizes = area(one), area(other)
            if max(sizes) * 1.08 < area(both) < 1.3 * sum(sizes):
                yield Proposal(both, 1)
        if sum(map(area, faces)) < 0.5 * area(edge):
            yield Proposal(edge, -1)
    if long := [run.points for run in drawing.runs if len(run.points) > 0.25 * ink.size]:
        yield Proposal(hull(np.concatenate(long)), 0)
    for stroke in drawing.strokes:
        if len(stroke.points) > 0.8 * ink.size and len(stroke.vertices) > 3:
            yield Proposal(hull(stroke.points), 0)


def _sliver(face: Points, ink: Ink) -> bool:
    """Paper between two passes of the pen."""
    breadth = 4 * area(face) / cv2.arcLength(as_contour(face), True)
    return breadth < 0.075 * ink.size and area(face) < 0.02 * ink.size**2


def _components(mask: Raster, least: float) -> Iterator[tuple[Points, list[Points]]]:
    """The hull of each component of ink, and those of the faces of paper that it encloses."""
    contours, tree = cv2.findContours(mask, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    links = tree[0].tolist() if contours else []
    for contour, (_, _, hole, parent) in zip(contours, links, strict=True):
        if parent < 0 and len(contour) > 3:
            faces = []
            while hole >= 0:
                if cv2.contourArea(contours[hole]) > least:
                    faces.append(as_points(cv2.convexHull(contours[hole])))
                hole = links[hole][0]
            edge = as_points(cv2.convexHull(contour))
            if faces or area(edge) > 25 * least:
                yield edge, faces


def _followed(proposal: Proposal, ink: Ink) -> Outline | None:
    ring = evenly(proposal.hull, _SAMPLES)
    normals = outward(ring) * (proposal.side or 1)
    across = area(ring) ** 0.5
    slack = int(0.035 * across + 1.5)
    steps = np.arange(-slack, max(0.25 * across, 2 * ink.pen) + slack, dtype=np.float32)
    rays = ring + steps[:, None] * normals
    hits = (sample(ink.strength, rays[: 2 * slack + 1]).max(axis=0) > _FAINT).tobytes()
    inked = hits.count(1) / _SAMPLES
    if inked < (_LEAST_INKED if proposal.side >= 0 else 0.85) or _WIDE_GAP in hits * 2:
        return None
    width = ink.pen
    if proposal.side:
        profiles = sample(ink.mask, rays) > 0
        ended = np.logical_or.accumulate(np.logical_or.accumulate(profiles) & ~profiles)
        widths = np.sort((profiles & ~ended).sum(axis=0))
        width = float(widths[_SAMPLES // 4 : _SAMPLES * 5 // 8].sum()) / (_SAMPLES * 3 // 8)
    if proposal.side <= 0:
        if 4 * across**2 / cv2.arcLength(as_contour(ring), True) < (2 - proposal.side) * ink.pen:
            return None
        inner = ring + normals * ((width + slack) * (-proposal.side or -1))
        if np.count_nonzero(sample(ink.mask, inner)) > 0.3 * _SAMPLES:
            return None
    fit = fitted(ring)
    if fit is None:
        return None
    if (
        not fit.curved
        and np.abs(fit.points - ring[:, None]).min(axis=0).max() > 0.4 * across + ink.pen
    ):
        return None  # A corner far from any ink.
    shift = (width - 1) / 2 * proposal.side
    centre_line = ring + normals * abs(shift)
    return Outline(
        centre_line,
        width,
        inked,
        _share(ink.mask, centre_line),
        fit._replace(points=grown(fit.points, shift)),
    )
