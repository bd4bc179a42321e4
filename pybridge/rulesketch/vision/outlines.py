"""Outlined figures, also those with gaps or crossed by other lines.

Enclosed paper, strokes and whole components each propose their convex hull. A proposal stands if
ink runs along nearly all of it.
"""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

import cv2
import numpy as np

from .closed import figure_mark
from .drawing import Drawing
from .geometry import Points, Raster, area, as_points, evenly, hull, outward, ramp
from .ink import Ink, above, sample
from .marks import Mark

_SAMPLES = 48
_LEAST_INKED = 0.8
_MOST_PAIRED = 8


class Proposal(NamedTuple):
    """The ink is expected to start `gap` pixels beyond the hull: outwards if `side` is 1."""

    hull: Points
    side: int
    gap: float = 0


class Outline(NamedTuple):
    """`ring` is the centre line, and `inked` is the share of it that has ink."""

    ring: Points
    width: float
    inked: float
    box: tuple[int, int, int, int]


def find_outlines(drawing: Drawing) -> Iterator[Mark]:
    ink = drawing.ink
    kept: list[Outline] = []
    for proposal in _proposals(drawing):
        box = _box(proposal.hull, proposal.side * (proposal.gap + ink.pen / 2))
        if any(_alike(box, other) for other in kept[-60:]):
            continue
        outline = _followed(proposal, ink)
        if outline is None or any(_alike(outline.box, other) for other in kept):
            continue
        confidence = ramp(outline.inked, _LEAST_INKED, 0.95)
        if mark := figure_mark(outline.ring, outline.ring[::6], confidence, outline.width / 2):
            kept.append(outline)
            heavy = outline.width > 0.085 * area(outline.ring) ** 0.5
            mark.attributes = {"fill": "outlined", "pen": "thick" if heavy else "thin"}
            yield mark


def _box(points: Points, margin: float = 0) -> tuple[int, int, int, int]:
    left, top, width, height = cv2.boundingRect(points.view(np.float32).reshape(-1, 2))
    reach = round(margin)
    return left - reach, top - reach, left + width + reach, top + height + reach


def _alike(box: tuple[int, int, int, int], other: Outline) -> bool:
    left, top, right, bottom = other.box
    slack = 0.6 * other.width + 0.03 * (right - left + bottom - top) / 2 + 1
    return all(abs(a - b) <= slack for a, b in zip(box, other.box, strict=True))


def _proposals(drawing: Drawing) -> Iterator[Proposal]:
    ink = drawing.ink
    least = (0.07 * ink.size) ** 2
    components = list(_components(ink.mask, least))
    for _, faces in components:
        if len(faces) > 1:
            yield Proposal(hull(np.concatenate(faces)), 1)
        yield from (Proposal(face, 1) for face in faces)
    for stroke in drawing.strokes:
        if len(stroke.points) > 0.6 * ink.size and len(stroke.vertices) > 3:
            yield Proposal(hull(stroke.points), 0)
    for _, faces in components:
        if 2 < len(faces) <= _MOST_PAIRED:
            for one, other in combinations(faces, 2):
                both = hull(np.concatenate([one, other]))
                sizes = area(one), area(other)
                if max(sizes) * 1.15 < area(both) < 1.3 * sum(sizes):
                    yield Proposal(both, 1)
    gap = 0.06 * ink.size
    for _, faces in _components(~above(ink.distance, gap), least):
        yield from (Proposal(face, 1, gap) for face in faces)
    yield from (Proposal(edge, -1) for edge, _ in components)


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
            if faces or area(edge) > 12 * least:
                yield edge, faces


def _followed(proposal: Proposal, ink: Ink) -> Outline | None:
    ring = evenly(proposal.hull, _SAMPLES)
    normals = outward(ring)
    across = area(ring) ** 0.5
    width = ink.pen
    if proposal.side:
        normals *= proposal.side
        ring += normals * (proposal.gap - 0.5)
        steps = np.arange(0.5, max(0.3 * across, 2 * ink.pen), dtype=np.float32)
        inked = sample(ink.mask, ring + steps[:, None] * normals) > 0
        begun = np.logical_or.accumulate(inked)
        widths = np.sort((inked & ~np.logical_or.accumulate(begun & ~inked)).sum(axis=0))
        width = float(widths[_SAMPLES // 5 : _SAMPLES * 3 // 5].mean())
        if width >= len(steps) - 1:
            width = ink.pen
        ring += normals * (width / 2)
    slack = max(0.03 * across, 1)
    share = np.count_nonzero(sample(ink.distance, ring) <= slack) / _SAMPLES
    if share < _LEAST_INKED or not width:
        return None
    if proposal.side <= 0:
        centre = ring.mean()
        hollow = sample(ink.mask, centre + 0.4 * (ring - centre))
        if np.count_nonzero(hollow) > _SAMPLES // 2:
            return None
    return Outline(ring, width, share, _box(ring))
