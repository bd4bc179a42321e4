"""The regions being laid out, as support functions: how far each reaches in each direction."""

import math
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..regions import Point, Region

type Floats = NDArray[np.float64]
type Complexes = NDArray[np.complex128]
type Indices = NDArray[np.intp]
type Outline = tuple[Point, ...]

# Every table starts with this many evenly spaced directions, anticlockwise on the page from east.
EVEN = 64
COMPASS = slice(0, EVEN, EVEN // 8)
_EVEN_DIRECTIONS = np.exp(-2j * np.pi * np.arange(EVEN) / EVEN).round(14)
_DECIMALS = 4
_BORDER = 10


class Form(NamedTuple):
    """What a region may be: a disc, or else one of `outlines`, where None is a box.

    An outline is convex, with its points in order, and keeps its proportions. The first is tried
    first. `size` fixes the width and the height.
    """

    disc: bool = False
    outlines: Sequence[Outline | None] = (None,)
    size: tuple[float, float] | None = None


class Bodies:
    """Each body has a centre and half its width and height. Only a free box changes proportion."""

    def __init__(self, forms: Sequence[Form], outlines: Sequence[Outline | None]) -> None:
        self.forms, self.outlines = forms, outlines
        self.directions = _directions(frozenset(filter(None, outlines)))
        across, down = np.abs(self.directions.real), np.abs(self.directions.imag)
        none, one = np.zeros_like(across), np.ones_like(across)
        tables, fills, self.aspects = [], [], []
        for form, outline in zip(forms, outlines, strict=True):
            if outline:
                points = _unit_points(outline)
                reach = (points[:, None] * self.directions.conj()).real
                aspect = 1 / float(points.imag.max())
                tables.append((reach.max(axis=0), -reach.min(axis=0), none))
                fills.append(abs((points.conj() * np.roll(points, 1)).imag.sum()) / 2 * aspect)
            else:
                aspect = 1
                tables.append((one, one, none) if form.disc else (across, across, down))
                fills.append(math.pi if form.disc else 4)
            self.aspects.append(aspect)
        self._ahead, self._behind, self._down = np.array(tables).transpose(1, 0, 2)
        self._fill = np.array(fills)
        self.resizes = np.array([form.size is None for form in forms])
        self.is_box = [not (f.disc or o) for f, o in zip(forms, outlines, strict=True)]
        self.stretches = self.resizes & self.is_box
        self.centres: Complexes = np.zeros(len(forms), dtype=complex)
        sizes = [form.size or (1, 1) for form in forms]
        self.resize(*(np.array(sizes, dtype=float).T / 2))

    def resize(self, half_w: Floats, half_h: Floats) -> None:
        self.half_w, self.half_h = half_w, half_h
        self.roots: Floats = np.sqrt(self._fill * half_w * half_h)
        """The square root of each area."""
        wide, tall = half_w[:, None] * self._ahead, half_h[:, None] * self._down
        self.ahead: Floats = wide + tall
        self.behind: Floats = half_w[:, None] * self._behind + tall
        self.stretch: Floats = wide - tall
        """What a box's reach gains as it grows wider and, by the same share, lower."""

    def reshape(self, roots: Floats, aspects: Floats) -> None:
        """Gives each free body this root of its area, and each free box this aspect."""
        aspects = np.where(self.stretches, aspects, self.aspects)
        half_w = roots * np.sqrt(aspects / self._fill)
        self.resize(
            np.where(self.resizes, half_w, self.half_w),
            np.where(self.resizes, half_w / aspects, self.half_h),
        )

    def normals(self, index: int) -> Indices:
        """Places in `directions` whose half-planes bound a body well."""
        outline = self.outlines[index]
        if outline is None:
            return np.arange(0, EVEN, EVEN // (4 if self.is_box[index] else 8))
        own = _normals(outline)[:: math.ceil(len(outline) / 10)]
        places: Indices = np.abs(own[:, None] - self.directions).argmin(axis=1)
        return places

    def extent(self) -> float:
        x, y = self.centres.real, self.centres.imag
        width = (x + self.half_w).max() - (x - self.half_w).min()
        return float(max(width, (y + self.half_h).max() - (y - self.half_h).min()))

    def regions(self, shifted: bool) -> list[Region]:
        """As they are written out. If `shifted`, the whole starts near the origin."""
        x, y = self.centres.real, self.centres.imag
        if shifted:
            x, y = x + _BORDER - (x - self.half_w).min(), y + _BORDER - (y - self.half_h).min()
        table = np.array([x, y, 2 * self.half_w, 2 * self.half_h]).round(_DECIMALS) + 0.0
        return [
            _region(box, form.disc, outline)
            for box, form, outline in zip(table.T.tolist(), self.forms, self.outlines, strict=True)
        ]


def _region(box: list[float], disc: bool, outline: Outline | None) -> Region:
    x, y, w, h = box
    if outline is None:
        return Region(x, y, w, h, disc)
    points = (_unit_points(outline) * w / 2 + complex(x, y)).round(_DECIMALS).tolist()
    return Region(x, y, w, h, False, tuple((point.real, point.imag) for point in points))


@lru_cache(256)
def _unit_points(outline: Outline) -> Complexes:
    """About the centre of its box, which is 2 wide."""
    x, y, w, *_ = Region.around(outline)
    return (np.array([complex(*point) for point in outline]) - complex(x, y)) * 2 / w


def _normals(outline: Outline) -> Complexes:
    points = _unit_points(outline)
    sides = np.roll(points, -1) - points
    normals = 1j * sides / np.abs(sides)
    outward: Complexes = normals * np.sign(((points - points.mean()) * normals.conj()).real)
    return outward


@lru_cache(256)
def _directions(outlines: frozenset[Outline]) -> Complexes:
    """Even ones, then the outlines' normals, where a flat side makes the nearest even one poor."""
    normals = [sign * _normals(outline) for outline in sorted(outlines) for sign in (1, -1)]
    distinct = dict.fromkeys(np.concatenate([_EVEN_DIRECTIONS, *normals]).round(12).tolist())
    return np.array(list(distinct))
