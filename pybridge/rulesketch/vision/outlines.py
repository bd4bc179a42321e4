"""Outlined figures, also those with gaps or crossed by other lines.

A proposal stands if ink runs along nearly all of it, and no better figure has claimed that ink.
"""

from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from .closed import Fit, figure_mark, fitted
from .drawing import Drawing
from .geometry import (
    Points,
    Raster,
    area,
    breadth,
    draw,
    evenly,
    grown,
    hull,
    outward,
    perimeter,
    ramp,
)
from .ink import Ink, sample, share
from .marks import Mark
from .proposals import Proposal, propose
from .rings import completed
from .traits import band_of, traits

_SAMPLES = 48
_LEAST_INKED = 0.74
_WIDE_GAP = bytes(_SAMPLES // 6)

# Too weak to be a line of its own, but enough to carry an outline on.
_FAINT = 55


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
    """Paints each figure's `Ink.percent` along it on `claimed`, and on `curved` if it is round."""
    ink = drawing.ink
    outlines = [outline for each in propose(drawing) if (outline := _followed(each, ink))]
    outlines += _from_arcs(drawing, outlines)
    found = []
    for ring, width, inked, exact, fit in sorted(outlines, key=lambda outline: -outline.merit):
        # Only exact triangles and quadrilaterals may share most of their ink, as in a table.
        fresh = (inked + exact) / 2 - share(claimed, ring)
        if fresh < min(0.12 + 6 * fit.misfit + 0.4 * (fit.curved or len(fit.points) > 4), 0.5):
            continue
        if fit.misfit > (0.09 if fit.curved else 0.02) and share(curved, ring) > 0.3:
            continue  # A piece of a round figure, cut off by other lines.
        if mark := figure_mark(fit, ring[::6], ink.scale, fit.curved * width / 2):
            across = area(ring) ** 0.5
            band = band_of(ring, ink)
            for raster in (claimed, curved) if fit.curved else (claimed,):
                draw(raster, ring, ink.percent(across), max(width, band) + 2, closed=True)
            mark.confidence = min(ramp(inked, _LEAST_INKED, 0.92), ramp(fit.misfit, 0.2, 0.1))
            found.append((mark, ring, fit, band))
    angular = claimed * (curved == 0)
    for mark, ring, fit, band in found:
        corners, unlike = (ring, angular) if fit.curved else (fit.points, curved)
        mark.attributes = traits(ring, corners, band, unlike, ink)
        yield mark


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
        if share(known, run.points) < 0.7 and (ring := completed(run, ink)) is not None:
            draw(known, ring, 255, ink.pen, closed=True)
            whole = _followed(Proposal(hull(ring), 0), ink)
            if whole and whole.fit.curved and whole.exact > 0.7:
                found.append(whole)
    return found


def _followed(proposal: Proposal, ink: Ink) -> Outline | None:
    """Looks for the ink along short rays across a hull, which a crossing line hardly helps."""
    ring = evenly(proposal.hull, _SAMPLES)
    normals = outward(ring) * (proposal.side or 1)
    across = area(ring) ** 0.5
    slack = int(0.035 * across + 1.5)
    sag = slack + int(0.04 * across) * (proposal.side > 0)  # Sides drawn by hand curve inwards.
    steps = np.arange(-sag, max(0.25 * across, 2 * ink.pen) + slack, dtype=np.float32)
    rays = ring + steps[:, None] * normals
    hits = (sample(ink.strength, rays[: sag + slack + 1]).max(axis=0) > _FAINT).tobytes()
    inked = hits.count(1) / _SAMPLES
    if inked < (_LEAST_INKED if proposal.side >= 0 else 0.85) or _WIDE_GAP in hits * 2:
        return None
    width = ink.pen
    if proposal.side:
        profiles = sample(ink.mask, rays) > 0
        ended = np.logical_or.accumulate(np.logical_or.accumulate(profiles) & ~profiles)
        widths = np.sort((profiles & ~ended).sum(axis=0))
        width = float(widths[_SAMPLES // 4 : _SAMPLES * 5 // 8].sum()) / (_SAMPLES * 3 // 8)
    if proposal.side <= 0:  # No enclosed paper vouches that it is hollow.
        if breadth(ring) < (2 - proposal.side) * ink.pen:
            return None
        inner = ring + normals * ((width + slack) * (-proposal.side or -1))
        if np.count_nonzero(sample(ink.mask, inner)) > 0.3 * _SAMPLES:
            return None
    fit = fitted(ring)
    if fit is None:
        return None
    overshoot = np.abs(fit.points - ring[:, None]).min(axis=0).max()
    if overshoot > 0.11 * perimeter(ring) + ink.pen:
        return None
    if not fit.curved and not _sides_inked(fit.points, ring, sag, ink):
        return None
    shift = (width - 1) / 2 * proposal.side
    centre_line = ring + normals * abs(shift)
    return Outline(
        centre_line,
        width,
        inked,
        share(ink.mask, centre_line),
        fit._replace(points=grown(fit.points, shift)),
    )


def _sides_inked(corners: Points, ring: Points, slack: int, ink: Ink) -> bool:
    """The ends of two bars do not make a side between them."""
    fine = evenly(ring, 3 * _SAMPLES)
    rays = fine + np.arange(-slack, slack + 1, dtype=np.float32)[:, None] * outward(fine)
    hits = sample(ink.strength, rays).max(axis=0) > _FAINT
    places = np.sort(np.abs(corners - fine[:, None]).argmin(axis=0)).tolist()
    blot = round(0.7 * ink.pen / perimeter(ring) * len(fine))
    hits, places = np.tile(hits, 2), [*places, places[0] + len(fine)]
    sides = (hits[a + blot : max(b - blot, 0)] for a, b in pairwise(places))
    return all(2 * np.count_nonzero(side) >= len(side) for side in sides)
